"""Telling each client once of every seek that opens or closes, whichever node did it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from wuzi.protocol.messages import SeekClosed, SeekEnding, SeekOpened
from wuzi.protocol.views import SeekView
from wuzi.services.node.bus import Bus
from wuzi.services.node.hub import LOBBY, Hub, user_topic
from wuzi.services.play.views import seek_view
from wuzi.store.chat import SocialStore
from wuzi.store.seeks import Seek


@dataclass(frozen=True, slots=True)
class Posted:
    seek: SeekView
    audience: list[str]
    but_not: set[int]


@dataclass(frozen=True, slots=True)
class Withdrawn:
    id: str
    audience: list[str]
    reason: SeekEnding


class SeekBoard:
    def __init__(self, hub: Hub, bus: Bus, social: SocialStore) -> None:
        self._hub = hub
        self._bus = bus
        self._social = social
        # The audience of each seek that clients here know of, links apart.
        self._shown: dict[str, list[str]] = {}
        self._closed_meanwhile: set[str] = set()
        bus.listen(Posted, lambda news, _: self._show(news))
        bus.listen(Withdrawn, lambda news, _: self._hide(news))

    def opened(self, seek: Seek, foes: set[int]) -> None:
        news = Posted(seek_view(seek), audience(seek), foes)
        self._bus.send(news)
        self._show(news)

    def closed(self, seek_id: str, audience: list[str], reason: SeekEnding) -> None:
        news = Withdrawn(seek_id, audience, reason)
        self._bus.send(news)
        self._hide(news)

    async def reconcile(self, read: Callable[[], Awaitable[list[Seek]]]) -> list[Seek]:
        """Read the open seeks, and make up for any message about them that was lost."""
        before, self._closed_meanwhile = set(self._shown), set()
        seeks = await read()
        for seek_id in (before & self._shown.keys()) - {seek.id for seek in seeks}:
            self._hide(Withdrawn(seek_id, self._shown[seek_id], "canceled"))
        for seek in seeks:
            if seek.kind != "link" and seek.id not in self._shown:
                foes = await self._social.foes_of(seek.user.id)
                if seek.id not in self._closed_meanwhile:
                    self._show(Posted(seek_view(seek), audience(seek), foes))
        return seeks

    def _show(self, news: Posted) -> None:
        if news.seek.id not in self._shown:
            if news.seek.kind != "link":
                self._shown[news.seek.id] = news.audience
            self._hub.deliver(news.audience, SeekOpened(seek=news.seek).frame(), news.but_not)

    def _hide(self, news: Withdrawn) -> None:
        self._shown.pop(news.id, None)
        self._closed_meanwhile.add(news.id)
        self._hub.publish(news.audience, SeekClosed(seek=news.id, reason=news.reason))


def audience(seek: Seek) -> list[str]:
    topics = [user_topic(user.id) for user in (seek.user, seek.opponent) if user]
    return [*topics, LOBBY] if seek.kind == "anyone" else topics
