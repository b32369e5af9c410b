"""Gathering the public seeks of a rush, so that they share their queries and their commit."""

import asyncio

from wuzi.services.lobby.batches import LobbyBatches
from wuzi.services.node.time_source import TimeSource

# A seek is part of a rush if it comes within this many milliseconds of the one before.
_CLOSE_BEHIND = 50
# Seconds for which a rush is gathered.
_GATHER_FOR = 0.2


class Rush:
    """Seeks wait only while a crowded lobby holds changes back from its watchers anyway."""

    def __init__(self, batches: LobbyBatches, time: TimeSource) -> None:
        self._batches = batches
        self._time = time
        self._last_at = 0
        self._gathered: asyncio.Event | None = None

    async def wait_for_others(self) -> None:
        before, self._last_at = self._last_at, self._time.now()
        if self._last_at - before > _CLOSE_BEHIND or not self._batches.is_holding_back:
            return
        if self._gathered is None or self._gathered.is_set():
            self._gathered = asyncio.Event()
            asyncio.get_running_loop().call_later(_GATHER_FOR, self._gathered.set)
        await self._gathered.wait()
