"""A club's chat: one room, for its members."""

from dataclasses import dataclass

from wuzi.protocol.clubs import ClubChatSaid, ClubChatShown
from wuzi.protocol.views import ChatLine
from wuzi.services.clubs.access import Access, club_topic
from wuzi.services.node.hub import Client, Hub
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.social.chat import LINES_SHOWN, Chat
from wuzi.services.social.rooms import RoomLine
from wuzi.store.audit import Place
from wuzi.store.chat import RoomStore
from wuzi.store.db.rows import User


@dataclass(kw_only=True)
class ClubChat:
    access: Access
    store: RoomStore
    chat: Chat
    hub: Hub
    limits: Limits
    time: TimeSource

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
        frame = ClubChatSaid(club=id, line=line).frame().decode()
        await self.chat.rooms.spread(RoomLine(club_topic(id), frame, blockers, club=id))
