"""One game in memory: a cache of its log that takes one command at a time."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from wuzi import rules
from wuzi.protocol.errors import Rejection
from wuzi.rules import SEATS, Command, Ended, Event, Game, Refusal, Resume, Seat, Tick
from wuzi.services.heartbeat import Heartbeat
from wuzi.services.hub import Hub, game_topic, user_topic
from wuzi.services.presence import Presence
from wuzi.services.time_source import Timer, TimeSource
from wuzi.services.views import event_messages
from wuzi.store.database import Conflict, Unavailable
from wuzi.store.event_log import EventLog, RatingChanges
from wuzi.store.games import GameStore

_RETRY = 1000
_RAN_OUT = ("timeout", "left", "abandoned")


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What every live game shares."""

    time: TimeSource
    log: EventLog
    store: GameStore
    hub: Hub
    presence: Presence
    heartbeat: Heartbeat
    # Told of each game when it comes into memory, and after each change.
    observers: list[Callable[["LiveGame"], None]] = field(default_factory=list)


class LiveGame:
    def __init__(self, game_id: str, user_ids: tuple[int, int], game: Game, around: Surroundings) -> None:
        self.id = game_id
        self.user_ids = user_ids
        self.game = game
        self._around = around
        self._lock = asyncio.Lock()
        self._timer: Timer | None = None
        self._in_doubt = False
        self._set_timer(rules.deadline(game))
        self._tell_observers()

    @property
    def is_idle(self) -> bool:
        """Whether nothing will happen until somebody asks, so that the game can leave memory."""
        return self._timer is None and not self._lock.locked()

    async def command(self, user_id: int, seat: Seat | None, command: Command, lag: int) -> int:
        """Carry out a player's command, and give the game's version after it."""
        async with self._lock:
            seat = self.seat_for(user_id, seat)
            await self._bring_up_to_date()
            try:
                events = await self._decide(seat, command, lag)
            except Refusal as refusal:
                raise Rejection(refusal.code, str(refusal)) from None
            if events and isinstance(events[0], Ended) and events[0].result.reason in _RAN_OUT:
                raise Rejection("game_over", "Time ran out before that arrived.")
            return self.game.version

    async def settle(self) -> None:
        """Take note of outages, of who has come or gone, and of time that has run out."""
        async with self._lock:
            await self._bring_up_to_date()
            # The timer may have fired early, if the system clock was set back.
            self._set_timer(rules.deadline(self.game))

    def seat_for(self, user_id: int, asked: Seat | None) -> Seat:
        seats = [seat for seat in SEATS if self.user_ids[seat] == user_id and asked in (None, seat)]
        if not seats:
            what = "a seat" if asked is None else f"seat {asked}"
            raise Rejection("not_a_player", f"You do not hold {what} in this game.")
        return seats[0] if len(seats) == 1 else self.game.to_move

    async def _bring_up_to_date(self) -> None:
        around = self._around
        if self._in_doubt:
            await self._catch_up()
        if (since := around.heartbeat.outage_since(self.game.updated_at)) is not None:
            await self._decide(None, Resume(since))
        for seat, user_id in zip(SEATS, self.user_ids, strict=True):
            was_present = self.game.away_since[seat] is None
            if around.presence.is_gone(user_id) if was_present else around.presence.is_online(user_id):
                await self._decide(seat, rules.Presence(not was_present))
        await self._decide(None, Tick())

    async def _decide(self, seat: Seat | None, command: Command, lag: int = 0) -> Sequence[Event]:
        while events := rules.decide(self.game, seat, command, self._around.time.now(), lag=lag):
            states = _states(self.game, events)
            try:
                changes = await self._around.log.append(self.id, events, states[-1])
            except (Conflict, Unavailable):
                # The log knows whether the commit landed, or whether somebody else's did.
                found = await self._catch_up()
                if not found:
                    raise
                if tuple(found[: len(events)]) != events:
                    continue
            else:
                self._advance(events, states, changes)
            break
        return events

    async def _catch_up(self) -> list[Event]:
        self._in_doubt = True
        self._set_timer(self._around.time.now() + _RETRY)
        events = await self._around.log.read(self.id, after=self.game.seq)
        if events:
            summary = await self._around.store.get(self.id)
            self._advance(events, _states(self.game, events), summary.rating_changes if summary else None)
        self._in_doubt = False
        return events

    def _advance(self, events: Sequence[Event], states: list[Game], changes: RatingChanges) -> None:
        self.game = states[-1]
        self._set_timer(rules.deadline(self.game))
        topic = game_topic(self.id)
        for message in event_messages(self.id, events, states, changes):
            # Players hear of the end even on sockets that are not watching, which keeps their lobby true.
            players = map(user_topic, self.user_ids) if isinstance(message.event, Ended) else ()
            self._around.hub.publish([topic, *players], message)
        if self.game.result is not None:
            self._around.hub.close(topic)
        self._tell_observers()

    def _tell_observers(self) -> None:
        for observer in self._around.observers:
            observer(self)

    def _set_timer(self, when: int | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None if when is None else self._around.time.call_at(when, self.settle)


def _states(game: Game, events: Sequence[Event]) -> list[Game]:
    return list(accumulate(events, rules.apply, initial=game))[1:]
