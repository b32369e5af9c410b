"""Telling a user what was done to them, and what holds for them now."""

from dataclasses import dataclass

from wuzi.protocol.moderation import ChatBan, Notices, NoticesChanged
from wuzi.services.moderation.views import notice_view, place_view
from wuzi.services.node.hub import Hub, user_topic
from wuzi.services.node.inbox_changes import inbox_changed, tell_of_inbox
from wuzi.services.node.time_source import TimeSource
from wuzi.store.silences import SilenceStore
from wuzi.store.user_notices import UserNoticeStore
from wuzi.store.users import UserStore

MAX_SHOWN = 100


@dataclass(kw_only=True)
class UserNotices:
    store: UserNoticeStore
    silences: SilenceStore
    users: UserStore
    hub: Hub
    time: TimeSource

    async def of(self, user_id: int) -> Notices:
        account, now = await self.users.by_id(user_id), self.time.now()
        muted = [ChatBan(place=None, until=account.muted_until)] if account and account.is_muted(now) else []
        silences = await self.silences.of_user(user_id, now, MAX_SHOWN)
        return Notices(
            items=[*map(notice_view, await self.store.waiting(user_id, MAX_SHOWN))],
            chat_bans=muted + [ChatBan(place=place_view(each.place), until=each.until) for each in silences],
            role=account.role_in_force if account else "user",
        )

    async def acknowledge(self, user_id: int, notice_id: int) -> None:
        if await self.store.remove(user_id, notice_id):
            self.hub.broadcast([user_topic(user_id)], await self._changed(user_id), except_users=set())
            tell_of_inbox(self.hub, [user_id])

    async def push(self, user_id: int) -> None:
        """To the user's sockets on this node."""
        if self.hub.has_clients(user_topic(user_id)):
            self.hub.publish([user_topic(user_id)], await self._changed(user_id))
            self.hub.publish([user_topic(user_id)], inbox_changed(1))

    async def _changed(self, user_id: int) -> NoticesChanged:
        return NoticesChanged(**dict(await self.of(user_id)))
