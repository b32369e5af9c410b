"""Telling a game's watchers that it stands still, or their clocks would seem to run out."""

from dataclasses import dataclass

from wuzi.protocol.messages import GamePaused
from wuzi.services.node.heartbeat import GAP, INTERVAL, Heartbeat
from wuzi.services.node.hub import Hub, game_topic
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import GameCache
from wuzi.system.pacing import paced


@dataclass(kw_only=True)
class Pauses:
    games: GameCache
    hub: Hub
    heartbeat: Heartbeat
    time: TimeSource

    def start(self) -> None:
        self.time.every(INTERVAL, self._tell)

    async def _tell(self) -> None:
        long_ago = self.time.now() - GAP
        if not self.heartbeat.healthy:
            # Other nodes may still have the database. If not, each tells its own sockets.
            async for live in paced(self.games.in_memory):
                self.hub.publish([game_topic(live.id)], GamePaused(game=live.id))
        elif self.games.is_stalled:
            async for live in paced(self.games.in_memory):
                if live.saving_since and live.saving_since < long_ago and live.is_saving_turn:
                    self.hub.broadcast([game_topic(live.id)], GamePaused(game=live.id), except_users=set())
