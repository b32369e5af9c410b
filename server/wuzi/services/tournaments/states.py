"""This node's copies of tournaments, and the one way in which a tournament changes.

A copy is used only after the database has confirmed its version, so nothing here depends on the bus.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from wuzi.protocol.errors import Rejection
from wuzi.protocol.tournaments import TournamentCall
from wuzi.services.node.bus import Bus
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.hub import Hub, user_topic
from wuzi.services.node.inbox_changes import tell_of_inbox
from wuzi.services.node.listeners import notify
from wuzi.services.node.time_source import TimeSource
from wuzi.services.tournaments.edit import Edit, check_director
from wuzi.services.tournaments.progress import settle
from wuzi.services.tournaments.snapshot import Snapshot, is_small
from wuzi.services.tournaments.views import Computers
from wuzi.store.db.database import Step
from wuzi.store.db.rows import User
from wuzi.store.notices import GameNotice
from wuzi.store.tournaments.state import Revision, TournamentStore, revising
from wuzi.store.tournaments.values import Tournament

# It may raise `Rejection`, and then nothing changes.
Act = Callable[[Edit], None]

_MAX_COPIES = 100
# Changes to users are kept for a minute, so a copy that is older than that could have missed a new name.
_NAMES_GOOD_FOR = 50_000


def revisions_topic(id: str) -> str:
    return f"revisions:{id}"


@dataclass(frozen=True, slots=True)
class TournamentRevised:
    """For the nodes that show it and the one that leads, so that they need not wait for their next poll."""

    id: str


class _Copy(NamedTuple):
    snapshot: Snapshot
    user_change: int | None
    read_at: int


class TournamentStates:
    def __init__(
        self,
        *,
        store: TournamentStore,
        computers: Computers,
        hub: Hub,
        bus: Bus,
        heartbeat: Heartbeat,
        time: TimeSource,
    ) -> None:
        self._store = store
        self._computers = computers
        self._hub = hub
        self._bus = bus
        self._heartbeat = heartbeat
        self._time = time
        self._copies = OrderedDict[str, _Copy]()
        self._reading = WeakValueDictionary[str, asyncio.Lock]()
        self._changing = WeakValueDictionary[str, asyncio.Lock]()
        self._listeners: list[Callable[[str], None]] = []
        bus.listen(TournamentRevised, lambda revised, _node: notify(self._listeners, revised.id))

    def listen(self, listener: Callable[[str], None]) -> None:
        """`listener` gets the id of a tournament that has changed. It may miss another node's change."""
        self._listeners.append(listener)

    async def current(self, id: str) -> Snapshot:
        if (stamp := await self._store.stamp(id)) is None:
            raise _not_found()
        async with self._reading.setdefault(id, asyncio.Lock()):
            copy, now = self._copies.get(id), self._time.now()
            known = copy.snapshot.tournament if copy else None
            if not (
                copy
                and copy.snapshot.tournament.head.version >= stamp.version
                and copy.user_change == stamp.user_change
                and now < copy.read_at + _NAMES_GOOD_FOR
            ):
                if (found := await self._store.load(id, known)) is None:
                    raise _not_found()
                snapshot = copy.snapshot if copy and found == known else Snapshot(found, self._computers)
                copy = _Copy(snapshot, stamp.user_change, now)
            self._keep(copy)
            return copy.snapshot

    async def create(self, edit: Edit, most_unfinished: int) -> Snapshot:
        """Raises `Conflict` if the director has too many."""
        settle(edit)
        await self._store.create(Revision(edit.tournament, edit.log, None), most_unfinished)
        notify(self._listeners, edit.head.id)
        return Snapshot(edit.tournament, self._computers)

    async def change(
        self, id: str, act: Act, *, by: User | None = None, notices: Sequence[GameNotice] = ()
    ) -> Snapshot:
        """`by` must be a director. The `notices` are used up in the same transaction."""
        async with self.turn(id):
            run = partial(self._store.run, notices=notices)
            return await self.commit(await self.current(id), act, run, by)

    def turn(self, id: str) -> asyncio.Lock:
        """This node's changes queue here, and not in the database, where each would hold a connection."""
        return self._changing.setdefault(id, asyncio.Lock())

    async def commit(
        self, known: Snapshot, act: Act, run: Callable[[Step[None]], Awaitable[None]], by: User | None
    ) -> Snapshot:
        """Make a change in the transaction that `run` provides. `act` gets the state as it is by then."""
        result, made = known, None

        async def revise(before: Tournament) -> Revision | None:
            nonlocal result, made
            if by:
                check_director(before, by)
            edit = Edit(before, self._time.now(), by)
            act(edit)
            if edit.tournament is before:
                result = known if before is known.tournament else Snapshot(before, self._computers)
                return None
            settle(edit)
            result, made, head = Snapshot(edit.tournament, self._computers), edit, edit.head
            # A large tournament's standings are counted later, outside any lock and once for many results.
            ranks_now = head.round and is_small(edit.tournament)
            return Revision(edit.tournament, edit.log, await result.places() if ranks_now else None)

        await run(revising(known.tournament, revise))
        if made:
            self._tell(made, known, result)
        return result

    def _tell(self, edit: Edit, known: Snapshot, result: Snapshot) -> None:
        id = edit.head.id
        if (copy := self._copies.get(id)) and copy.snapshot is known:
            self._keep(copy._replace(snapshot=result))
        self._bus.send(TournamentRevised(id), to=[revisions_topic(id), self._heartbeat.leader_topic])
        notify(self._listeners, id)
        for reason, user_ids in edit.calls.items():
            if user_ids:
                text = edit.log[-1].text if reason == "message" else None
                call = TournamentCall(
                    reason=reason, tournament=result.summary, at=self._time.now(), text=text
                )
                self._hub.broadcast([*map(user_topic, user_ids)], call, except_users=set())
        tell_of_inbox(self._hub, _whose_round_changed(edit.before, edit.tournament))

    def _keep(self, copy: _Copy) -> None:
        id = copy.snapshot.tournament.head.id
        self._copies[id] = copy
        self._copies.move_to_end(id)
        if len(self._copies) > _MAX_COPIES:
            self._copies.popitem(last=False)


def _whose_round_changed(before: Tournament, after: Tournament) -> set[int]:
    """The players whose next round has started, or has gained, lost or changed its time."""
    if before.head.round != after.head.round:
        return set(after.active_ids())
    old, new = (set(each.active_ids() if each.head.next_round_at else ()) for each in (before, after))
    return old ^ new if before.head.next_round_at == after.head.next_round_at else old | new


def _not_found() -> Rejection:
    return Rejection("tournament_not_found", "There is no tournament with that id.")
