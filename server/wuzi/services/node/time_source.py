"""The server's one source of time and timers, so that tests can supply their own."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Protocol

from wuzi.store.db.database import Unavailable

logger = logging.getLogger(__name__)

Job = Callable[[], Awaitable[object]]


# How often the event loop notes that it is running, and how late a note must be to show that it was not.
_PULSE = 50
_PAUSE = 150


class Timer(Protocol):
    def cancel(self) -> None: ...


class TimeSource:
    """Times are milliseconds since the Unix epoch."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self._stopped = False
        # The event loop's last two notes that it was running.
        self._pulses: tuple[int, int] | None = None

    def now(self) -> int:
        return time.time_ns() // 1_000_000

    def arrival(self) -> int:
        """When input that is read now may have arrived: now or, if the process was held up, before that."""
        now = self.now()
        if self._pulses is None:
            self._pulse()
            return now
        # Timers may run before sockets are read, so a pause counts until the pulse after the late one.
        earlier, latest = self._pulses
        if now - latest > _PAUSE:
            return latest
        return earlier if latest - earlier > _PAUSE else now

    def _pulse(self) -> None:
        now = self.now()
        self._pulses = self._pulses[1] if self._pulses else now, now
        if not self._stopped:
            asyncio.get_running_loop().call_later(_PULSE / 1000, self._pulse)

    def call_at(self, when: int, job: Job) -> Timer:
        return asyncio.get_running_loop().call_later(max(0, when - self.now() + 1) / 1000, self.spawn, job)

    def every(self, interval: int, job: Job) -> None:
        """Run `job` for ever, with a pause of `interval` before each run."""

        async def run_and_repeat() -> None:
            try:
                await job()
            finally:
                self.every(interval, job)

        self.call_at(self.now() + interval, run_and_repeat)

    def spawn(self, job: Job) -> asyncio.Task[None] | None:
        if self._stopped:
            return None
        task = asyncio.create_task(_run(job))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    async def stop(self) -> None:
        """Start no more jobs, and give those that are running a moment to finish."""
        self._stopped = True
        if self._running:
            _, late = await asyncio.wait(self._running, timeout=2)
            for task in late:
                task.cancel()


async def _run(job: Job) -> None:
    try:
        await job()
    except Unavailable as error:
        logger.debug("A timed job found the database away: %s", error)  # the heartbeat reports it, once
    except Exception:
        logger.exception("A timed job failed")
