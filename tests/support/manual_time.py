"""Time that moves only when a test says so."""

import asyncio
from dataclasses import dataclass

from wuzi.services.node.time_source import TimeSource


@dataclass
class _Timer:
    when: int
    job: object
    canceled: bool = False

    def cancel(self):
        self.canceled, self.job = True, None  # a real timer lets go of its job too


class ManualTime(TimeSource):
    def __init__(self, now=1_800_000_000_000):
        super().__init__()
        self._now = now
        self._timers = []

    def now(self):
        return self._now

    def arrival(self):
        return self._now

    def call_at(self, when, job):
        timer = _Timer(when, job)
        self._timers.append(timer)
        if when <= self._now:
            asyncio.get_running_loop().call_soon(self._fire, timer)
        return timer

    def _fire(self, timer):
        if not timer.canceled:
            self.spawn(timer.job)
            timer.cancel()

    def jump(self, milliseconds):
        """Pass time with no timer firing, as on a laptop that sleeps."""
        self._now += milliseconds

    async def advance_without_waiting(self, milliseconds):
        """Pass time and start the timers that are due, for when a job that is running will not end."""
        self._now += milliseconds
        for timer in [timer for timer in self._timers if timer.when <= self._now]:
            self._fire(timer)
        await asyncio.sleep(0)

    async def advance(self, milliseconds):
        """Pass time, running each timer to its end as it comes due."""
        end = self._now + milliseconds
        while True:
            while self._running:
                await asyncio.wait(self._running)
            self._timers = sorted(
                (timer for timer in self._timers if not timer.canceled), key=lambda t: t.when
            )
            if not self._timers or self._timers[0].when > end:
                break
            timer = self._timers.pop(0)
            self._now = max(self._now, timer.when)
            self._fire(timer)
        self._now = end
