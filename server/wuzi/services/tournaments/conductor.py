"""What tournaments do by themselves. The leading node sees to it, and each job is safe to do twice."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import cast, get_args

from wuzi.protocol.errors import Rejection
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.time_source import TimeSource
from wuzi.services.tournaments.edit import Edit
from wuzi.services.tournaments.game_sweep import GameSweep
from wuzi.services.tournaments.progress import COUNTDOWN, finish
from wuzi.services.tournaments.rounds import Rounds
from wuzi.services.tournaments.snapshot import Snapshot
from wuzi.services.tournaments.states import TournamentStates
from wuzi.store.tournaments.lists import TournamentLists
from wuzi.store.tournaments.state import TournamentStore
from wuzi.store.tournaments.values import Head, Obstacle

_POLL = 1000
# A round that is this late was missed in an outage, and its players need time to come back.
_OVERDUE = 10_000
# How often the stored standings of a large tournament are brought up to date while a round runs.
_RANK_EVERY = 30_000


@dataclass(kw_only=True)
class Conductor:
    states: TournamentStates
    store: TournamentStore
    lists: TournamentLists
    rounds: Rounds
    sweep: GameSweep
    heartbeat: Heartbeat
    time: TimeSource
    _busy: set[str] = field(default_factory=set, init=False)
    _behind_since: dict[str, int] = field(default_factory=dict, init=False)
    _is_woken: bool = field(default=False, init=False)

    def start(self) -> None:
        self.time.every(_POLL, partial(self._look, ranks=True))
        self.states.listen(self._wake)

    def _wake(self, _id: str) -> None:
        """With no pause, a round follows the last result at once."""
        if self.heartbeat.is_leader and not self._is_woken:
            self._is_woken = True
            self.time.spawn(partial(self._look, ranks=False))

    async def _look(self, *, ranks: bool) -> None:
        self._is_woken = False
        if self.heartbeat.is_leader:
            for id, is_due in (await self.lists.needing_work(self.time.now())).items():
                if id not in self._busy and (is_due or ranks):
                    self._busy.add(id)
                    self.time.spawn(partial(self._attend, id, is_due))

    async def _attend(self, id: str, is_due: bool) -> None:
        try:
            snapshot = await self.states.current(id)
            if is_due:
                await self._go_on(snapshot.tournament.head)
            else:
                await self._rank(snapshot)
        finally:
            self._busy.discard(id)

    async def _rank(self, snapshot: Snapshot) -> None:
        head, now = snapshot.tournament.head, self.time.now()
        if head.playing and now < self._behind_since.setdefault(head.id, now) + _RANK_EVERY:
            return
        await self.store.save_standings(snapshot.tournament, await snapshot.places())
        self._behind_since.pop(head.id, None)

    async def _go_on(self, head: Head) -> None:
        now = self.time.now()
        if head.due_at is None or head.due_at > now:
            return
        if head.plan.is_slow and head.round:
            await self.sweep.call_off_closed(head.id)
            await self.store.clear_due(head)
        elif head.next_round_at is None:
            await self.states.change(head.id, partial(_give_up, head))
        elif now > head.next_round_at + _OVERDUE:
            await self.states.change(head.id, partial(_put_off, head))
        else:
            try:
                await self.rounds.start_when_due(head.id, head.round + 1, head.next_round_at)
            except Rejection as refusal:
                if refusal.code in get_args(Obstacle):
                    await self.states.change(head.id, partial(_stall, head, cast(Obstacle, refusal.code)))


def _give_up(seen: Head, edit: Edit) -> None:
    if edit.head.version != seen.version:
        return
    if seen.status == "open" and seen.obstacle:
        # Left to its director, or it would start whenever a second player happened to join.
        edit.set(plan=replace(seen.plan, starts_at=None), obstacle=None)
        edit.note("edited", text="starts_at")
    else:
        finish(edit)
        edit.note("ended", text=seen.obstacle)


def _put_off(seen: Head, edit: Edit) -> None:
    if edit.head.next_round_at == seen.next_round_at:
        edit.set(next_round_at=edit.now + COUNTDOWN)


def _stall(seen: Head, obstacle: Obstacle, edit: Edit) -> None:
    if edit.head.version == seen.version:
        edit.set(obstacle=obstacle)
        edit.note("stalled", round=seen.round + 1, text=obstacle)
