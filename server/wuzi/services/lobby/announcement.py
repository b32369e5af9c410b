"""The operator's announcement. Open sockets are sent it, and later ones get it with the lobby."""

from dataclasses import dataclass, field

from wuzi.protocol.messages import Announced
from wuzi.services.node.presence import Presence
from wuzi.system.pacing import paced


@dataclass(kw_only=True)
class Announcement:
    presence: Presence
    text: str | None = field(default=None, init=False)

    async def show(self, text: str | None) -> None:
        if text != self.text:
            self.text = text
            frame = Announced(text=text).frame()
            async for client in paced(self.presence.clients()):
                client.send(frame)
