"""One game in memory: a cache of its log that takes one command at a time."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import accumulate

from wuzi import rules
from wuzi.protocol.errors import Rejection
from wuzi.rules import SEATS, CallOff, Command, Ended, Event, Game, Refusal, Resume, Seat, Tick
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.listeners import notify
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import Timer, TimeSource
from wuzi.services.play.feed import Committed, GameFeed
from wuzi.store.db.database import Conflict, Unavailable
from wuzi.store.event_log import EventLog
from wuzi.store.games import Summary

# Called with a game when it comes into memory, after each change, and when it is dropped from memory.
Observer = Callable[["LiveGame"], None]

_RETRY = 1000
_RAN_OUT = ("timeout", "left", "abandoned")


class LiveGame:
    def __init__(
        self,
        summary: Summary,
        game: Game,
        *,
        log: EventLog,
        feed: GameFeed,
        presence: Presence,
        heartbeat: Heartbeat,
        time: TimeSource,
        observers: Sequence[Observer],
    ) -> None:
        self.id = summary.id
        self.user_ids = summary.user_ids
        self.keeper = summary.keeper
        self.game = game
        self._log = log
        self._feed = feed
        self._presence = presence
        self._heartbeat = heartbeat
        self._time = time
        self._observers = observers
        self._lock = asyncio.Lock()
        self._timer: Timer | None = None
        self._due: int | None = None
        # Set while the log may hold events that `game` lacks, as after a commit whose answer was lost.
        self._in_doubt = False
        self._is_evicted = False

    @property
    def is_kept(self) -> bool:
        """Whether this node runs its timers and computer seats. Without a clock, any node may."""
        return not self._is_evicted and self.keeper in (None, self._heartbeat.node)

    @property
    def is_idle(self) -> bool:
        """Whether nothing will happen here until somebody asks."""
        return self._timer is None and not self._lock.locked()

    def set_keeper(self, keeper: str | None) -> None:
        self.keeper = keeper
        self._changed()

    def evict(self) -> None:
        """The cache has dropped this object, so observers must stop acting through it."""
        self._is_evicted = True
        self._changed()

    async def command(self, user_id: int, seat: Seat | None, command: Command, lag: int = 0) -> int:
        """Carry out a player's command, and give the game's version after it."""
        self._heartbeat.check()
        async with self._lock:
            try:
                events = await self._carry_out(user_id, seat, command, lag)
            except Refusal as refusal:
                raise Rejection(refusal.code, str(refusal)) from None
            if events and isinstance(events[0], Ended) and events[0].result.reason in _RAN_OUT:
                raise Rejection("game_over", "Time ran out before that arrived.")
            return self.game.version

    async def give_up(self, user_id: int, seat: Seat | None = None) -> None:
        """Abort the game if that is still allowed, or else resign."""
        await self.command(user_id, seat, rules.Abort() if self.game.can_abort else rules.Resign())

    async def call_off(self) -> None:
        """Raises `Refusal` if the game is over."""
        async with self._lock:
            await self._decide(None, CallOff())

    async def tick(self) -> None:
        """Record outages, who has left or returned, and time that has run out."""
        async with self._lock:
            await self._bring_up_to_date()
            await self._decide(None, Tick())
            self._set_timer()

    async def refresh(self) -> None:
        """Read what other nodes have added to the log."""
        async with self._lock:
            await self._catch_up()

    def receive(self, committed: Committed) -> None:
        """Take events that another node has committed. If some are missing before them, read the log."""
        if committed.after == self.game.seq and not self._lock.locked():
            self._advance(committed, states_after(self.game, committed.events))
        elif committed.after + len(committed.events) > self.game.seq:
            self._time.spawn(self.refresh)

    def seat_for(self, user_id: int, asked: Seat | None) -> Seat:
        seats = [seat for seat in SEATS if self.user_ids[seat] == user_id and asked in (None, seat)]
        if not seats:
            what = "a seat" if asked is None else f"seat {asked}"
            raise Rejection("not_a_player", f"You do not hold {what} in this game.")
        return seats[0] if len(seats) == 1 else self.game.to_move

    async def _carry_out(
        self, user_id: int, asked: Seat | None, command: Command, lag: int
    ) -> Sequence[Event]:
        self.seat_for(user_id, asked)
        await self._bring_up_to_date()
        if not self._heartbeat.is_alone:
            # Memory may be behind the log. A commit would find that out, but a refusal would not.
            with suppress(Refusal):
                if events := await self._decide(self.seat_for(user_id, asked), command, lag):
                    return events
            await self._catch_up()
        return await self._decide(self.seat_for(user_id, asked), command, lag)

    async def _bring_up_to_date(self) -> None:
        presence = self._presence
        if self._in_doubt:
            await self._catch_up()
        if (since := self._heartbeat.outage_since(self.game.updated_at, self.keeper)) is not None:
            await self._decide(None, Resume(since))
        for seat in SEATS:
            # Nodes may disagree for a moment about who is online. So only the node that runs this game's
            # clock acts on presence reported by other nodes.
            user_id = self.user_ids[seat]
            if self.game.away_since[seat] is None:
                if presence.is_gone(user_id) and self.is_kept:
                    await self._decide(seat, rules.Presence(False))
            elif presence.is_online(user_id) if self.is_kept else presence.is_here(user_id):
                await self._decide(seat, rules.Presence(True))

    async def _decide(self, seat: Seat | None, command: Command, lag: int = 0) -> Sequence[Event]:
        while events := rules.decide(self.game, seat, command, self._time.now(), lag=lag):
            states, after = states_after(self.game, events), self.game.seq
            self._in_doubt = True  # and it stays so if this task is cancelled
            try:
                changes = await self._log.append(self.id, events, states[-1])
            except (Conflict, Unavailable) as error:
                if isinstance(error, Unavailable):
                    self._heartbeat.report_failure()
                # The log knows whether the commit landed, or whether somebody else's did.
                found = await self._catch_up()
                if not found:
                    raise
                if tuple(found[: len(events)]) != events:
                    continue
            else:
                self._in_doubt = False
                committed = Committed(self.id, self.user_ids, after, events, changes)
                self._feed.tell_nodes(committed)
                self._advance(committed, states)
            break
        return events

    async def _catch_up(self) -> list[Event]:
        self._in_doubt = True
        try:
            events = await self._log.read(self.id, after=self.game.seq)
            has_ended = events and isinstance(events[-1], Ended)
            changes = await self._log.rating_changes(self.id) if has_ended else None
            self._in_doubt = False
        finally:
            self._set_timer()
        if events:
            committed = Committed(self.id, self.user_ids, self.game.seq, events, changes)
            self._advance(committed, states_after(self.game, events))
        return events

    def _advance(self, committed: Committed, states: list[Game]) -> None:
        """These events are stored, so nothing that goes wrong from here on may fail their command."""
        self.game = states[-1]
        notify((self._feed.publish,), committed, states)
        self._changed()

    def _changed(self) -> None:
        self._set_timer()
        notify(self._observers, self)

    def _set_timer(self) -> None:
        due = (
            self._time.now() + _RETRY
            if self._in_doubt
            else rules.deadline(self.game)
            if self.is_kept
            else None
        )
        if self._timer and due is not None and self._due is not None and self._due <= due:
            return  # waking early is harmless, and cheaper than a new timer for every move
        self._wake_at(due)

    def _wake_at(self, due: int | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._due = None if due is None else self._time.call_at(due, self._wake), due

    async def _wake(self) -> None:
        self._timer = None
        try:
            self._heartbeat.check()
            await self.tick()
        except Unavailable:
            self._wake_at(self._time.now() + _RETRY)


def states_after(game: Game, events: Sequence[Event]) -> list[Game]:
    """The game after each of the events."""
    return list(accumulate(events, rules.apply, initial=game))[1:]
