"""One game in memory: a cache of its log that takes one command at a time."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate

from wuzi import rules
from wuzi.protocol.errors import Rejection
from wuzi.rules import SEATS, CallOff, Command, Ended, Event, Game, Refusal, Resume, Seat, Tick
from wuzi.services.node.bus import Bus
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.hub import Hub, game_topic, user_topic
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import Timer, TimeSource
from wuzi.services.play.views import event_messages
from wuzi.store.db.database import Conflict, Unavailable
from wuzi.store.endings import RatingChanges
from wuzi.store.event_log import EventLog, TaggedEvent
from wuzi.store.games import GameStore, Summary

_RETRY = 1000
_RAN_OUT = ("timeout", "left", "abandoned")


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What every live game shares."""

    time: TimeSource
    log: EventLog
    store: GameStore
    hub: Hub
    bus: Bus
    presence: Presence
    heartbeat: Heartbeat
    # Told of each game when it comes into memory, and after each change.
    observers: list[Callable[["LiveGame"], None]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Committed:
    """For other nodes: the events that follow the one numbered `after`."""

    game_id: str
    user_ids: tuple[int, int]
    after: int
    events: Sequence[TaggedEvent]
    changes: RatingChanges


class LiveGame:
    __slots__ = ("_around", "_due", "_in_doubt", "_lock", "_timer", "game", "id", "keeper", "user_ids")

    def __init__(self, summary: Summary, game: Game, around: Surroundings) -> None:
        self.id = summary.id
        self.user_ids = summary.user_ids
        self.keeper = summary.keeper
        self.game = game
        self._around = around
        self._lock = asyncio.Lock()
        self._timer: Timer | None = None
        self._due: int | None = None
        self._in_doubt = False

    @property
    def is_kept(self) -> bool:
        """Whether this node runs its timers and computer seats. Without a clock, any node may."""
        return self.keeper in (None, self._around.heartbeat.node)

    @property
    def is_idle(self) -> bool:
        """Whether nothing will happen here until somebody asks."""
        return self._timer is None and not self._lock.locked()

    def entrust(self, keeper: str | None) -> None:
        self.keeper = keeper
        self._changed()

    async def command(self, user_id: int, seat: Seat | None, command: Command, lag: int) -> int:
        """Carry out a player's command, and give the game's version after it."""
        self._around.heartbeat.check()
        async with self._lock:
            try:
                events = await self._obey(user_id, seat, command, lag)
            except Refusal as refusal:
                raise Rejection(refusal.code, str(refusal)) from None
            if events and isinstance(events[0], Ended) and events[0].result.reason in _RAN_OUT:
                raise Rejection("game_over", "Time ran out before that arrived.")
            return self.game.version

    async def call_off(self) -> None:
        """Raises `Refusal` if the game is over."""
        async with self._lock:
            await self._decide(None, CallOff())

    async def settle(self) -> None:
        """Take note of outages, of who has come or gone, and of time that has run out."""
        async with self._lock:
            await self._bring_up_to_date()
            await self._decide(None, Tick())
            self._set_timer()

    async def refresh(self) -> None:
        """Read what other nodes have added to the log."""
        async with self._lock:
            await self._catch_up()

    def hear(self, news: Committed) -> None:
        if news.after == self.game.seq and not self._lock.locked():
            self._advance(news.events, _states(self.game, news.events), news.changes)
        elif news.after + len(news.events) > self.game.seq:
            self._around.time.spawn(self.refresh)

    def seat_for(self, user_id: int, asked: Seat | None) -> Seat:
        seats = [seat for seat in SEATS if self.user_ids[seat] == user_id and asked in (None, seat)]
        if not seats:
            what = "a seat" if asked is None else f"seat {asked}"
            raise Rejection("not_a_player", f"You do not hold {what} in this game.")
        return seats[0] if len(seats) == 1 else self.game.to_move

    async def _obey(self, user_id: int, asked: Seat | None, command: Command, lag: int) -> Sequence[Event]:
        self.seat_for(user_id, asked)
        await self._bring_up_to_date()
        if not self._around.heartbeat.is_alone:
            # Memory may be behind the log. That shows if the command is committed, but not if it is refused.
            with suppress(Refusal):
                if events := await self._decide(self.seat_for(user_id, asked), command, lag):
                    return events
            await self._catch_up()
        return await self._decide(self.seat_for(user_id, asked), command, lag)

    async def _bring_up_to_date(self) -> None:
        around, presence = self._around, self._around.presence
        if self._in_doubt:
            await self._catch_up()
        if (since := around.heartbeat.outage_since(self.game.updated_at, self.keeper)) is not None:
            await self._decide(None, Resume(since))
        for seat in SEATS:
            # Nodes may disagree for a moment about who is online, so only the keeper goes by hearsay.
            user_id = self.user_ids[seat]
            if self.game.away_since[seat] is None:
                if presence.is_gone(user_id) and self.is_kept:
                    await self._decide(seat, rules.Presence(False))
            elif presence.is_online(user_id) if self.is_kept else presence.is_here(user_id):
                await self._decide(seat, rules.Presence(True))

    async def _decide(self, seat: Seat | None, command: Command, lag: int = 0) -> Sequence[Event]:
        around = self._around
        while events := rules.decide(self.game, seat, command, around.time.now(), lag=lag):
            states, after = _states(self.game, events), self.game.seq
            self._in_doubt = True  # and it stays so if this task is cancelled
            try:
                changes = await around.log.append(self.id, events, states[-1])
            except (Conflict, Unavailable) as error:
                if isinstance(error, Unavailable):
                    around.heartbeat.report_failure()
                # The log knows whether the commit landed, or whether somebody else's did.
                found = await self._catch_up()
                if not found:
                    raise
                if tuple(found[: len(events)]) != events:
                    continue
            else:
                self._in_doubt = False
                around.bus.send(Committed(self.id, self.user_ids, after, events, changes))
                self._advance(events, states, changes)
            break
        return events

    async def _catch_up(self) -> list[Event]:
        self._in_doubt = True
        try:
            events = await self._around.log.read(self.id, after=self.game.seq)
            summary = (
                await self._around.store.get(self.id) if events and isinstance(events[-1], Ended) else None
            )
            self._in_doubt = False
        finally:
            self._set_timer()
        if events:
            self._advance(events, _states(self.game, events), summary.rating_changes if summary else None)
        return events

    def _advance(self, events: Sequence[Event], states: list[Game], changes: RatingChanges) -> None:
        self.game = states[-1]
        topic = game_topic(self.id)
        for message in event_messages(self.id, events, states, changes):
            # Players hear of the end even on sockets that are not watching, which keeps their lobby true.
            players = map(user_topic, self.user_ids) if isinstance(message.event, Ended) else ()
            self._around.hub.publish([topic, *players], message)
        if self.game.result is not None:
            self._around.hub.close(topic)
        self._changed()

    def _changed(self) -> None:
        self._set_timer()
        for observer in self._around.observers:
            observer(self)

    def _set_timer(self) -> None:
        time = self._around.time
        due = time.now() + _RETRY if self._in_doubt else rules.deadline(self.game) if self.is_kept else None
        if self._timer and due is not None and self._due is not None and self._due <= due:
            return  # waking early is harmless, and cheaper than a new timer for every move
        self._wake_at(due)

    def _wake_at(self, due: int | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._due = None if due is None else self._around.time.call_at(due, self._wake), due

    async def _wake(self) -> None:
        self._timer = None
        try:
            self._around.heartbeat.check()
            await self.settle()
        except Unavailable:
            self._wake_at(self._around.time.now() + _RETRY)


def _states(game: Game, events: Sequence[Event]) -> list[Game]:
    return list(accumulate(events, rules.apply, initial=game))[1:]
