"""Telling whoever has a chat open, on any node, that one of its lines is gone."""

from dataclasses import dataclass
from functools import partial

from wuzi.protocol.moderation import LineRemoved
from wuzi.services.clubs.access import club_topic
from wuzi.services.node.bus import Bus
from wuzi.services.node.hub import Hub, send_gently
from wuzi.services.node.time_source import TimeSource
from wuzi.services.social.chat import chat_topics
from wuzi.services.tournaments.chat import chat_topic


@dataclass(frozen=True, slots=True)
class RemovedLine:
    """For other nodes."""

    push: LineRemoved


@dataclass(kw_only=True)
class RemovedLines:
    hub: Hub
    bus: Bus
    time: TimeSource

    def __post_init__(self) -> None:
        self.bus.listen(RemovedLine, self._on_removal)

    async def announce(self, push: LineRemoved) -> None:
        self.bus.send(RemovedLine(push), to=_topics(push))
        await self._show(push)

    def _on_removal(self, message: RemovedLine, _node: str) -> None:
        self.time.spawn(partial(self._show, message.push))

    async def _show(self, push: LineRemoved) -> None:
        for topic in _topics(push):
            await send_gently(self.hub.clients(topic), topic, push.frame())


def _topics(push: LineRemoved) -> list[str]:
    id = push.place_id
    return {"game": chat_topics(id), "tournament": [chat_topic(id)], "club": [club_topic(id)]}[push.place]
