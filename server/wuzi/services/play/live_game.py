"""One game in memory: a cache of its log that takes one command at a time."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from wuzi import rules
from wuzi.protocol.errors import Rejection
from wuzi.rules import SEATS, CallOff, Command, Ended, Event, Game, Refusal, Resume, Seat, Tick
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.listeners import notify
from wuzi.services.node.time_source import Timer, TimeSource
from wuzi.services.node.unanswered import Unanswered
from wuzi.services.play.absences import Absences, hold_ends
from wuzi.services.play.fair_time import FairTime
from wuzi.services.play.feed import Committed, GameFeed
from wuzi.services.play.replay import states_after
from wuzi.store.db.database import Conflict, Unavailable
from wuzi.store.event_log import EventLog
from wuzi.store.games import Summary

# Called with a game when it comes into memory, after each change, and when it is dropped from memory.
Observer = Callable[["LiveGame"], None]

_RETRY = 1000
# How soon to look again at a flag that has not fallen because a request is still unanswered.
_LOOK_AGAIN = 100
_RAN_OUT = ("timeout", "left", "abandoned")


class LiveGame:
    def __init__(
        self,
        summary: Summary,
        game: Game,
        *,
        log: EventLog,
        feed: GameFeed,
        absences: Absences,
        unanswered: Unanswered,
        heartbeat: Heartbeat,
        time: TimeSource,
        observers: Sequence[Observer],
    ) -> None:
        self.id = summary.id
        self.user_ids = summary.user_ids
        self.keeper = summary.keeper
        self.game = game
        # Since when a commit has been under way.
        self.saving_since: int | None = None
        # Whether that commit ends the turn. The clock runs on through any other, such as an offer's.
        self.is_saving_turn = False
        # Whether this node committed its end.
        self.ended_here = False
        self._summary = summary
        self._log = log
        self._feed = feed
        self._absences = absences
        self._unanswered = unanswered
        self._heartbeat = heartbeat
        self._time = time
        self._observers = observers
        self._fair_time = FairTime()
        self._lock = asyncio.Lock()
        self._timer: Timer | None = None
        self._due: int | None = None
        # Set while the log may hold events that `game` lacks, as after a commit whose answer was lost.
        self._in_doubt = False
        self._is_evicted = False

    @property
    def ratings(self) -> list[int | None]:
        """The players' ratings when the game began."""
        return [player.rating for player in self._summary.players]

    @property
    def is_kept(self) -> bool:
        """Whether this node runs its timers and computer seats. Unless it is live, any node may."""
        return not self._is_evicted and self.keeper in (None, self._heartbeat.node)

    @property
    def is_idle(self) -> bool:
        """Whether nothing will happen here until somebody asks."""
        return self._timer is None and not self._lock.locked()

    def set_keeper(self, keeper: str | None) -> None:
        self.keeper = keeper
        self._changed()

    def reseat(self, summary: Summary) -> None:
        """A guest's seat has gone to the account that they signed in to."""
        self.user_ids, self._summary = summary.user_ids, summary
        self.check_presence()

    def evict(self) -> None:
        """The cache has dropped this object, so observers must stop acting through it."""
        self._is_evicted = True
        self._changed()

    def note_start_shown(self) -> None:
        self._fair_time.turn_shown(self.game, self._time.now())
        self._log_delay_soon()

    def check_presence(self) -> None:
        if any(self._absences.news(self._summary, self.game, is_kept=self.is_kept)):
            self._time.spawn(self.tick)

    async def command(
        self, user_id: int, seat: Seat | None, command: Command, lag: int = 0, arrived: int | None = None
    ) -> int:
        """Carry out a player's command as of when it `arrived`, and give the game's version after it."""
        is_mover = self.seat_for(user_id, seat) == self.game.to_move
        arrived = self._fair_time.first_arrival(user_id, command, arrived or self._time.now())
        try:
            self._heartbeat.check()
            async with self._lock:
                events = await self._carry_out(user_id, seat, command, lag, arrived)
                version = self.game.version
        except Refusal as refusal:
            raise Rejection(refusal.code, str(refusal)) from None
        except Unavailable:
            if is_mover:
                self._fair_time.note_failure(user_id, command, arrived)
            raise
        if _ran_out(events):
            raise Rejection("game_over", "Time ran out before that arrived.")
        return version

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
            await self._note_presence()
            await self._decide(None, Tick())
            self._set_timer()

    async def refund_outages(self) -> None:
        """So that a slow game is shown with its true deadline. A live game's keeper sees to its refunds."""
        if self.game.is_slow:
            with suppress(Unavailable):  # it can still be looked at, and gets its refund later
                self._heartbeat.check()
                async with self._lock:
                    await self._refund_downtime()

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
        if asked is None and self.user_ids[self.game.to_move] == user_id:
            return self.game.to_move
        seats = seats_of(self.user_ids, user_id, asked)
        return seats[0] if len(seats) == 1 else self.game.to_move

    async def _carry_out(
        self, user_id: int, asked: Seat | None, command: Command, lag: int, arrived: int
    ) -> Sequence[Event]:
        await self._bring_up_to_date()
        if any(self.game.away_since) or any(self.game.awaited_since):
            await self._note_presence()  # a return comes before what the player does next
        if not self._heartbeat.is_alone:
            # Memory may be behind the log. A commit would find that out, but a refusal would not.
            with suppress(Refusal):
                if events := await self._decide(self.seat_for(user_id, asked), command, lag, arrived):
                    return events
            await self._catch_up()
        return await self._decide(self.seat_for(user_id, asked), command, lag, arrived)

    async def _bring_up_to_date(self) -> None:
        fair_time = self._fair_time
        if self._in_doubt:
            await self._catch_up()
        if self.game.is_slow:
            await self._refund_downtime()
            return
        if fair_time.must_log_delay:
            began = self.game.turn_began
            # Not before the last event, since a countdown for leaving would then start over from that time.
            shown_at = max(began + fair_time.delay, self.game.updated_at)
            await self._decide(None, Resume(began), arrived=shown_at)
            fair_time.must_log_delay = False
        if (since := self._heartbeat.outage_since(self.game.updated_at, self.keeper)) is not None:
            heard_until = self._unanswered.heard_until([self.user_ids[self.game.to_move]])
            since = fair_time.no_later_than_failure(min(since, heard_until))
            await self._decide(None, Resume(since, self._absences.to_await(self._summary)))

    async def _refund_downtime(self) -> None:
        """A slow game is owed every outage since its last event, which another node may just have added."""
        while self.game.result is None:
            until, owed = await self._heartbeat.downtime_since(self.game.updated_at)
            now = max(self._time.now(), until)  # nodes' clocks differ a little
            if not owed or await self._commit(rules.decide(self.game, None, Resume(now - owed), now)):
                return

    async def _note_presence(self) -> None:
        for seat, is_present in self._absences.news(self._summary, self.game, is_kept=self.is_kept):
            await self._decide(seat, rules.Presence(is_present))

    def _judge(self, seat: Seat | None, command: Command, lag: int, arrived: int | None) -> Sequence[Event]:
        # A refund is worked out from the log's own times.
        game = self.game if isinstance(command, Resume) else self._fair_time.as_shown(self.game)
        now = self._fair_time.counts_from(arrived or self._time.now())
        events = rules.decide(game, seat, command, now, lag=lag)
        if _ran_out(events) and not (arrived and seat == game.to_move):
            # A move that was in time may still be waiting to be judged, here or on another node.
            heard_until = self._fair_time.counts_from(self._unanswered.heard_until(self.user_ids))
            return rules.decide(game, seat, command, min(now, heard_until), lag=lag)
        return events

    async def _decide(
        self, seat: Seat | None, command: Command, lag: int = 0, arrived: int | None = None
    ) -> Sequence[Event]:
        while events := self._judge(seat, command, lag, arrived):
            began = self.game.turn_began
            if await self._commit(events):
                if self.game.turn_began != began:
                    self._log_delay_soon()
                break
        return events

    def _log_delay_soon(self) -> None:
        if self._fair_time.committed_here():
            self._set_timer()

    async def _commit(self, events: Sequence[Event]) -> bool:
        """False if other events got into the log first. The game then has those instead."""
        states, after = states_after(self.game, events), self.game.seq
        self._in_doubt = True  # and it stays so if this task is cancelled
        self.saving_since, self.is_saving_turn = self._time.now(), states[-1].version != self.game.version
        try:
            changes = await self._log.append(self.id, events, states[-1])
        except (Conflict, Unavailable) as error:
            if isinstance(error, Unavailable):
                self._heartbeat.report_failure()
            # The log knows whether the commit landed, or whether somebody else's did.
            if not (found := await self._catch_up()):
                raise
            return found[: len(events)] == list(events)
        finally:
            self.saving_since = None
        self._in_doubt, self.ended_here = False, states[-1].result is not None
        committed = Committed(self.id, self.user_ids, after, events, changes)
        self._feed.tell_nodes(committed)
        before = self.game
        self._advance(committed, states)
        if not before.is_live:
            notify((self._feed.announce_turn,), committed, before, self.game)
        return True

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
        for state in states:
            self._fair_time.advance(self.game, state, self._time.now())
            self.game = state
        notify((self._feed.publish,), committed, states)
        self._changed()

    def _changed(self) -> None:
        self._set_timer()
        if any(self.game.awaited_since):
            self.check_presence()
        notify(self._observers, self)

    def _next_due(self) -> int | None:
        now = self._time.now()
        if self._in_doubt:
            return now + _RETRY
        if self._fair_time.must_log_delay:
            return now
        if not self.is_kept or self.game.is_slow:
            return None
        deadline = rules.deadline(self.game)
        due = min(
            filter(None, (deadline and deadline + self._fair_time.delay, hold_ends(self.game))), default=None
        )
        return due if due is None or due > now else now + _LOOK_AGAIN

    def _set_timer(self) -> None:
        due = self._next_due()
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


def seats_of(user_ids: tuple[int, int], user_id: int, asked: Seat | None) -> list[Seat]:
    seats = [seat for seat in SEATS if user_ids[seat] == user_id and asked in (None, seat)]
    if not seats:
        what = "a seat" if asked is None else f"seat {asked}"
        raise Rejection("not_a_player", f"You do not hold {what} in this game.")
    return seats


def _ran_out(events: Sequence[Event]) -> bool:
    return bool(events) and isinstance(events[0], Ended) and events[0].result.reason in _RAN_OUT
