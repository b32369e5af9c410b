"""Putting games into the explorer: each as it ends, and in the background those of an older database."""

from dataclasses import dataclass

from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.notices import GameNotices
from wuzi.store.explorer.played import PlayedGames

_FIRST_WAIT, _RETRY, _SHORTEST_REST = 1000, 5000, 10


@dataclass(kw_only=True)
class Indexing:
    store: PlayedGames
    heartbeat: Heartbeat
    time: TimeSource

    async def start(self, notices: GameNotices) -> None:
        # In this order, a game either leaves a notice or has ended before the backfill looks.
        await notices.follow_in_bulk("explorer", self.store.handle)
        self.time.call_at(self.time.now() + _FIRST_WAIT, self._backfill)

    async def _backfill(self) -> None:
        wait: int | None = _RETRY
        began = self.time.now()
        try:
            if await self.store.is_backfilled():
                wait = None
            elif self.heartbeat.is_leader:
                await self.store.backfill_some()
                # Games that are being played keep at least half of the database's time.
                wait = min(_RETRY, max(_SHORTEST_REST, self.time.now() - began))
        finally:
            if wait is not None:
                self.time.call_at(self.time.now() + wait, self._backfill)
