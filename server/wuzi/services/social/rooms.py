"""Bringing a line of chat to those who have its room open, on every node."""

import asyncio
from dataclasses import dataclass
from functools import partial
from weakref import WeakValueDictionary

from wuzi.services.node.bus import Bus
from wuzi.services.node.hub import Client, Hub, send_gently
from wuzi.services.node.time_source import TimeSource
from wuzi.store.membership import MembershipStore


@dataclass(frozen=True, slots=True)
class RoomLine:
    """With a `club`, it is only for that club's members."""

    topic: str
    frame: str
    except_users: set[int]
    club: str | None = None


class Rooms:
    """The database says who may read each line, so nobody reads on in a room that was open already."""

    def __init__(self, membership: MembershipStore, hub: Hub, bus: Bus, time: TimeSource) -> None:
        self._membership = membership
        self._hub = hub
        self._bus = bus
        self._time = time
        # By topic. They keep a room's lines in order.
        self._checking = WeakValueDictionary[str, asyncio.Lock]()
        self._sending = WeakValueDictionary[str, asyncio.Lock]()
        bus.listen(RoomLine, self._on_line)

    async def spread(self, line: RoomLine) -> None:
        self._bus.send(line, to=[line.topic])
        await self._show(line)

    def _on_line(self, line: RoomLine, _node: str) -> None:
        self._time.spawn(partial(self._show, line))

    async def _show(self, line: RoomLine) -> None:
        if clients := self._hub.clients(line.topic):
            async with self._checking.setdefault(line.topic, asyncio.Lock()):
                allowed = await self._allowed(line, {client.user.id for client in clients})
            readers = [client for client in clients if client.user.id in allowed]
            # The speaker may have a move to make, and does not wait for a crowd.
            self._time.spawn(partial(self._send, line, readers))

    async def _allowed(self, line: RoomLine, user_ids: set[int]) -> set[int]:
        if line.club:
            user_ids &= await self._membership.member_ids(line.club)
        return user_ids - line.except_users - await self._membership.without_chat(list(user_ids))

    async def _send(self, line: RoomLine, readers: list[Client]) -> None:
        async with self._sending.setdefault(line.topic, asyncio.Lock()):
            await send_gently(readers, line.topic, line.frame.encode())
