"""Telling the lobby's watchers of public seeks, with one write to each socket for many changes."""

import asyncio
from dataclasses import dataclass, replace

from wuzi.services.node.frames import Framed
from wuzi.services.node.hub import LOBBY, Client, Hub
from wuzi.services.node.time_source import TimeSource
from wuzi.store.db.database import Unavailable
from wuzi.store.membership import Circles, MembershipStore

# Up to this many watchers hear of each change at once.
FEW_WATCHERS = 50
# With more, a batch is followed by a rest of so many milliseconds for each, up to a limit.
REST_FOR_EACH, LONGEST_REST = 1, 2000
# A batch ends with the change that passes this size, and what is left follows it at once.
_BATCH_BYTES = 48 * 1024
# Sending stops after this many sockets, for this many seconds, in which moves are answered.
_BURST, _BREATH = 64, 0.001
_RETRY = 1000


@dataclass(slots=True, kw_only=True)
class Change:
    """A seek's opening or closing. Its own user has been told already, and is one of `except_users`."""

    frames: Framed
    except_users: frozenset[int]
    # Not for a socket that takes no slow games.
    is_slow: bool = False
    # If this is given, only for those who may meet that user, as far as classes' rules go.
    for_circle_of: int | None = None

    def is_for(self, client: Client, circles: Circles) -> bool:
        if client.user.id in self.except_users or (self.is_slow and not client.takes_slow):
            return False
        return self.for_circle_of is None or circles.may_meet(self.for_circle_of, client.user.id)


class LobbyBatches:
    def __init__(self, hub: Hub, membership: MembershipStore, time: TimeSource) -> None:
        self._hub = hub
        self._membership = membership
        self._time = time
        # By seek: the changes that wait, and those that are going out.
        self._waiting: dict[str, Change] = {}
        self._batch: dict[str, Change] = {}
        self._sender: asyncio.Task[None] | None = None
        self._is_telling_many = self._is_resting = False

    @property
    def is_holding_back(self) -> bool:
        """Whether a change that came now would wait for a rest to end."""
        return self._is_resting or self._is_telling_many

    def add(self, seek_id: str, change: Change) -> None:
        """A closing replaces an opening that still waits. It is sent, since a snapshot may have the seek."""
        self._waiting[seek_id] = change
        self._wake()

    def correct(self, seek_id: str, frames: Framed) -> None:
        """Replace an opening that not every watcher has had. If it is going out, it is sent again."""
        if change := self._waiting.get(seek_id) or self._batch.get(seek_id):
            self.add(seek_id, replace(change, frames=frames))

    def hide_from(self, user_id: int, seek_id: str) -> None:
        for changes in self._waiting, self._batch:
            if change := changes.get(seek_id):
                change.except_users |= {user_id}

    async def caught_up(self) -> None:
        """Wait until a few watchers have heard of every change. Nobody waits for many."""
        if self._sender and len(self._hub.clients(LOBBY)) <= FEW_WATCHERS:
            await asyncio.wait([self._sender])

    def _wake(self) -> None:
        if self._waiting and not (self._sender or self._is_resting):
            self._sender = self._time.spawn(self._send)

    async def _send(self) -> None:
        rest = 0
        try:
            self._batch, watchers = self._take_batch(), self._hub.clients(LOBBY)
            self._is_telling_many = len(watchers) > FEW_WATCHERS
            await self._deliver(list(self._batch.values()), watchers)
        except Unavailable:
            self._waiting, rest = self._batch | self._waiting, _RETRY
        else:
            if self._is_telling_many and not _is_full(self._batch):
                rest = min(REST_FOR_EACH * len(watchers), LONGEST_REST)
        finally:
            self._batch, self._sender = {}, None
            self._is_telling_many, self._is_resting = False, rest > 0
            if rest:
                self._time.call_at(self._time.now() + rest, self._end_rest)
            self._wake()

    async def _end_rest(self) -> None:
        self._is_resting = False
        self._wake()

    def _take_batch(self) -> dict[str, Change]:
        batch, size = dict[str, Change](), 0
        for seek_id, change in self._waiting.items():
            batch[seek_id] = change
            if (size := size + len(change.frames)) >= _BATCH_BYTES:
                break
        for seek_id in batch:
            del self._waiting[seek_id]
        return batch

    async def _deliver(self, changes: list[Change], watchers: list[Client]) -> None:
        circles = Circles()
        if seekers := [it.for_circle_of for it in changes if it.for_circle_of is not None]:
            circles = await self._membership.circles([*seekers, *(it.user.id for it in watchers)])
        classes = {id(members): members for members in circles.members.values()}
        in_classes = set[int]().union(*classes.values())
        # Most watchers are in no class, and have no part in any of these seeks. They get the same bytes.
        usual = _joined([it for it in changes if it.for_circle_of not in circles.members])
        for start in range(0, len(watchers), _BURST):
            if start:
                await asyncio.sleep(_BREATH)
            burst = [client for client in watchers[start : start + _BURST] if LOBBY in client.topics]
            user_ids = {client.user.id for client in burst}
            unusual = (user_ids & in_classes).union(*(user_ids & it.except_users for it in changes))
            for client in burst:
                if client.takes_slow and client.user.id not in unusual:
                    client.send_framed(usual)
                else:
                    client.send_framed(_joined([it for it in changes if it.is_for(client, circles)]))


def _is_full(batch: dict[str, Change]) -> bool:
    return sum(len(change.frames) for change in batch.values()) >= _BATCH_BYTES


def _joined(changes: list[Change]) -> Framed:
    return Framed(b"".join([change.frames for change in changes]))
