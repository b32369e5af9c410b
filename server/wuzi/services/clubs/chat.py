"""A club's chat: one room, for its members."""

import asyncio
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakValueDictionary

from wuzi.protocol.clubs import ClubChatSaid, ClubChatShown
from wuzi.protocol.views import ChatLine
from wuzi.services.clubs.access import Access, club_topic
from wuzi.services.node.bus import Bus
from wuzi.services.node.hub import Client, Hub
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.social.chat import LINES_SHOWN, Chat
from wuzi.services.tournaments.crowd import send_gently
from wuzi.store.audit import Place
from wuzi.store.chat import RoomStore
from wuzi.store.db.rows import User
from wuzi.store.membership import MembershipStore


@dataclass(frozen=True, slots=True)
class ClubLine:
    """For other nodes."""

    said: ClubChatSaid
    except_users: set[int]


@dataclass(kw_only=True)
class ClubChat:
    access: Access
    store: RoomStore
    membership: MembershipStore
    chat: Chat
    hub: Hub
    bus: Bus
    limits: Limits
    time: TimeSource
    _in_order: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary, init=False)

    def __post_init__(self) -> None:
        self.bus.listen(ClubLine, self._on_line)

    async def join(self, client: Client, id: str) -> None:
        """A line that is said meanwhile may come twice. Its id tells."""
        await self.access.as_member(id, client.user)
        self.limits.check_watching(client, club_topic(id))
        self.hub.subscribe(client, club_topic(id))
        may_read = await self.chat.may_read(client.user)
        rows = await self.store.last_lines(id, client.user.id, LINES_SHOWN) if may_read else []
        client.send(ClubChatShown(club=id, lines=[ChatLine(**row._asdict()) for row in rows]).frame())

    def leave(self, client: Client, id: str) -> None:
        self.hub.unsubscribe(client, club_topic(id))

    async def say(self, user: User, id: str, text: str) -> None:
        await self.access.as_member(id, user)
        text, blockers = await self.chat.admit(user, text, Place("club", id))
        self.limits.club_chat.take(id)
        now = self.time.now()
        line_id = await self.store.add_line(id, user.id, text, now)
        line = ChatLine(id=line_id, user_id=user.id, name=user.name, text=text, at=now)
        message = ClubLine(ClubChatSaid(club=id, line=line), blockers)
        self.bus.send(message)
        await self._show(message)

    def _on_line(self, line: ClubLine, _node: str) -> None:
        self.time.spawn(partial(self._show, line))

    async def _show(self, line: ClubLine) -> None:
        """The database says who may read it, so nobody reads on after being removed, on any node."""
        topic = club_topic(line.said.club)
        if self.hub.has_clients(topic):
            async with self._in_order.setdefault(topic, asyncio.Lock()):
                allowed = await self.membership.chat_readers(line.said.club) - line.except_users
                readers = [client for client in self.hub.clients(topic) if client.user.id in allowed]
                await send_gently(readers, topic, line.said.frame())
