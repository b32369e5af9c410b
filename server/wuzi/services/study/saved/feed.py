"""Tells those who have a study open that it has changed, for as long as they may read it."""

from dataclasses import dataclass
from functools import partial

from wuzi.protocol.studies import StudyChanged
from wuzi.services.node.bus import Bus
from wuzi.services.node.hub import Client, Hub, send_gently
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.study.saved.access import Rights, StudyAccess
from wuzi.store.membership import MembershipStore


@dataclass(frozen=True, slots=True)
class StudyNews:
    """For other nodes, each of which checks its own watchers' rights."""

    study: str
    chapter: str | None
    version: int | None


@dataclass(kw_only=True)
class StudyFeed:
    access: StudyAccess
    membership: MembershipStore
    hub: Hub
    bus: Bus
    limits: Limits
    time: TimeSource

    def __post_init__(self) -> None:
        self.bus.listen(StudyNews, lambda news, _: self._pass_on(news))

    async def watch(self, client: Client, id: str) -> None:
        await self.access.as_reader(id, client.user)
        self.limits.check_watching(client, _topic(id))
        self.hub.subscribe(client, _topic(id))

    def unwatch(self, client: Client, id: str) -> None:
        self.hub.unsubscribe(client, _topic(id))

    def tell(self, study: str, chapter: str | None = None, version: int | None = None) -> None:
        self.bus.send(news := StudyNews(study, chapter, version), to=[_topic(study)])
        self._pass_on(news)

    def _pass_on(self, news: StudyNews) -> None:
        if self.hub.has_clients(_topic(news.study)):
            self.time.spawn(partial(self._deliver, news))

    async def _deliver(self, news: StudyNews) -> None:
        """Whoever has lost the right to read is told, once, just what they would be if it were deleted."""
        topic, (study, _) = _topic(news.study), await self.access.lists.get(news.study, None)
        members = await self.membership.member_ids(study.club_id) if study and study.club_id else set()
        readers, shut_out = list[Client](), list[Client]()
        for client in self.hub.clients(topic):
            role = "member" if client.user.id in members else None
            (readers if study and Rights(study, client.user, role).may_read else shut_out).append(client)
        await send_gently(shut_out, topic, StudyChanged(study=news.study).frame())
        for client in shut_out:
            self.hub.unsubscribe(client, topic)
        push = StudyChanged(study=news.study, chapter=news.chapter, version=news.version)
        await send_gently(readers, topic, push.frame())


def _topic(id: str) -> str:
    return f"study:{id}"
