"""Telling each client once of every seek that opens or closes, whichever node did it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from wuzi.protocol.messages import SeekClosed, SeekEnding, SeekOpened
from wuzi.protocol.views import SeekView
from wuzi.services.lobby.views import seek_view
from wuzi.services.node.bus import Bus
from wuzi.services.node.hub import LOBBY, Hub, user_topic
from wuzi.store.blocks import BlockStore
from wuzi.store.seeks import Seek


@dataclass(frozen=True, slots=True)
class SeekAdded:
    seek: SeekView
    audience: list[str]
    except_users: set[int]


@dataclass(frozen=True, slots=True)
class SeekRemoved:
    id: str
    audience: list[str]
    reason: SeekEnding


class SeekFeed:
    def __init__(self, hub: Hub, bus: Bus, blocks: BlockStore) -> None:
        self._hub = hub
        self._bus = bus
        self._blocks = blocks
        # The audience of each seek that this node has sent to its clients. Invite links are not tracked.
        self._shown: dict[str, list[str]] = {}
        self._closed_meanwhile: set[str] = set()
        bus.listen(SeekAdded, lambda message, _: self._show(message))
        bus.listen(SeekRemoved, lambda message, _: self._hide(message))

    def opened(self, seek: Seek, blocked: set[int]) -> None:
        message = SeekAdded(seek_view(seek), audience(seek), blocked)
        self._bus.send(message)
        self._show(message)

    def closed(self, seek_id: str, audience: list[str], reason: SeekEnding) -> None:
        message = SeekRemoved(seek_id, audience, reason)
        self._bus.send(message)
        self._hide(message)

    async def reconcile(self, read: Callable[[], Awaitable[list[Seek]]]) -> list[Seek]:
        """Read the open seeks, and make up for any message about them that was lost."""
        before, self._closed_meanwhile = set(self._shown), set()
        seeks = await read()
        for seek_id in (before & self._shown.keys()) - {seek.id for seek in seeks}:
            self._hide(SeekRemoved(seek_id, self._shown[seek_id], "canceled"))
        for seek in seeks:
            if seek.kind != "link" and seek.id not in self._shown:
                blocked = await self._blocks.blocked_either_way(seek.user.id)
                if seek.id not in self._closed_meanwhile:
                    self._show(SeekAdded(seek_view(seek), audience(seek), blocked))
        return seeks

    def _show(self, message: SeekAdded) -> None:
        if message.seek.id not in self._shown:
            if message.seek.kind != "link":
                self._shown[message.seek.id] = message.audience
            self._hub.deliver(message.audience, SeekOpened(seek=message.seek).frame(), message.except_users)

    def _hide(self, message: SeekRemoved) -> None:
        self._shown.pop(message.id, None)
        self._closed_meanwhile.add(message.id)
        self._hub.publish(message.audience, SeekClosed(seek=message.id, reason=message.reason))


def audience(seek: Seek) -> list[str]:
    topics = [user_topic(user.id) for user in (seek.user, seek.opponent) if user]
    return [*topics, LOBBY] if seek.kind == "anyone" else topics
