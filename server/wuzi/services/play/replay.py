"""Turning a log into the game, without holding the event loop for a long one."""

from collections.abc import Sequence

from wuzi import rules
from wuzi.rules import Event, Game
from wuzi.system.pacing import paced

# Showing a game costs one more request or message for each so many events, since undos can make thousands.
EVENTS_PER_CHARGE = 100


async def replay(events: Sequence[Event]) -> Game:
    game = rules.replay(events[:1])
    async for event in paced(events[1:]):
        game = rules.apply(game, event)
    return game


def states_after(game: Game, events: Sequence[Event]) -> list[Game]:
    """The game after each of the events."""
    return [game := rules.apply(game, event) for event in events]
