"""Making up for the pushes that are lost while nodes cannot hear each other."""

from dataclasses import dataclass, field

from wuzi.services.node.bus import Bus
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.inbox_changes import inbox_changed
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import TimeSource
from wuzi.system.pacing import paced

_LOOK_EVERY = 5000
_SHORTEST_REST = 30_000


@dataclass(kw_only=True)
class LostPushes:
    """After any such time, this node's sockets are told to read their inboxes again."""

    presence: Presence
    heartbeat: Heartbeat
    bus: Bus
    time: TimeSource
    _may_have_lost: bool = field(default=False, init=False)
    _rests_until: int = field(default=0, init=False)

    def start(self) -> None:
        self.bus.on_connect(self._note_loss)
        self.time.every(_LOOK_EVERY, self._look)

    def _note_loss(self) -> None:
        self._may_have_lost |= self.presence.sockets > 0

    async def _look(self) -> None:
        if self.heartbeat.is_cut_off:
            self._note_loss()
        if self._may_have_lost and self.time.now() >= self._rests_until:
            push = inbox_changed(max(1, self.presence.sockets))
            self._may_have_lost = False
            self._rests_until = self.time.now() + max(_SHORTEST_REST, push.spread)
            frame = push.frame()
            async for client in paced(self.presence.clients()):
                client.send(frame)
