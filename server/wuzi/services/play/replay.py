"""Turning a log into the game, without holding the event loop for a long one."""

import asyncio
from collections.abc import Sequence
from functools import reduce
from itertools import accumulate

from wuzi import rules
from wuzi.rules import Event, Game

_SLICE = 200
# Showing a game costs one more request or message for each so many events, since undos can make thousands.
EVENTS_PER_CHARGE = 100


async def replay(events: Sequence[Event]) -> Game:
    game = rules.replay(events[:_SLICE])
    for start in range(_SLICE, len(events), _SLICE):
        await asyncio.sleep(0)
        game = reduce(rules.apply, events[start : start + _SLICE], game)
    return game


def states_after(game: Game, events: Sequence[Event]) -> list[Game]:
    """The game after each of the events."""
    return list(accumulate(events, rules.apply, initial=game))[1:]
