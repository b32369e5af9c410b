"""Keeping clocks running: resuming games after an outage, and adopting those of a node that has died."""

import logging
import zlib
from dataclasses import dataclass

from wuzi.services.node.heartbeat import INTERVAL, Heartbeat
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.batches import for_each, pages
from wuzi.services.play.cache import GameCache
from wuzi.services.play.live_game import LiveGame
from wuzi.store.games import GameStore

logger = logging.getLogger(__name__)


@dataclass(kw_only=True)
class Keeper:
    games: GameCache
    store: GameStore
    heartbeat: Heartbeat
    time: TimeSource

    async def start(self) -> None:
        await self._adopt()
        self.heartbeat.start(self._resume)
        self.time.every(INTERVAL // 2, self._adopt)

    async def _resume(self) -> None:
        await for_each([live for live in self.games.in_memory if live.game.is_timed], LiveGame.tick)

    async def _adopt(self) -> None:
        """The nodes that are left share a dead one's games."""
        heartbeat = self.heartbeat
        for dead in list(heartbeat.dead):
            nodes = sorted({heartbeat.node, *heartbeat.peers})
            share = [
                game_id
                for game_id in await self.store.kept_by(dead)
                if nodes[zlib.crc32(game_id.encode()) % len(nodes)] == heartbeat.node
            ]
            for page in pages(share):
                # The refund comes first. Once a game has a living keeper, nothing shows that one is owed.
                orphans = await self.games.open_many(page)
                for live in orphans:
                    if live.keeper != dead:
                        live.set_keeper(dead)
                await for_each(orphans, LiveGame.tick)
                adopted = await self.store.hand_over(page, dead, heartbeat.node)
                for live in await self.games.open_many(adopted):
                    live.set_keeper(heartbeat.node)
                    live.check_presence()  # only a keeper records who has left
            if share:
                logger.info("Adopted a dead node's games.", extra={"from": dead, "games": len(share)})
            await heartbeat.remove_dead_node(dead)
