"""The queue for connections. A long one that moves means a crowd, and only one that stands still a fault."""

import asyncio
import time

# How long a caller waits for a connection while nobody is served.
SECONDS_TO_WAIT = 10


class Places:
    def __init__(self, count: int) -> None:
        self._free = asyncio.Semaphore(count)
        self._timers = dict[asyncio.Timeout, asyncio.TimerHandle]()
        self._served_at = time.monotonic()

    async def take(self) -> None:
        """In order of arrival. Raises `TimeoutError` if the queue stands still."""
        if not self._free.locked():
            await self._free.acquire()
            return
        async with asyncio.timeout(None) as patience:
            self._look_after(SECONDS_TO_WAIT, patience)
            try:
                await self._free.acquire()
            finally:
                self._timers.pop(patience).cancel()

    def give_back(self, *, was_served: bool) -> None:
        if was_served:
            self._served_at = time.monotonic()
        self._free.release()

    def _look_after(self, seconds: float, patience: asyncio.Timeout) -> None:
        self._timers[patience] = asyncio.get_running_loop().call_later(seconds, self._look, patience)

    def _look(self, patience: asyncio.Timeout) -> None:
        if (left := self._served_at + SECONDS_TO_WAIT - time.monotonic()) > 0:
            self._look_after(left, patience)
        else:
            patience.reschedule(0)
