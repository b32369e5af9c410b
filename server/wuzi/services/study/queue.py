"""Serving long jobs in order of arrival. If they all took turns, each would end as late as the last."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager


class JobQueue:
    """Lets `at_once` jobs run, and has the others wait."""

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        # The running jobs come first. A job's event is set when one ahead of it has left.
        self._jobs: list[asyncio.Event] = []

    @asynccontextmanager
    async def turn(self, show_place: Callable[[int], None]) -> AsyncIterator[None]:
        """Wait for a turn, showing each new place in the queue. Place 1 is the next to run."""
        self._jobs.append(moved_up := asyncio.Event())
        try:
            while (place := self._jobs.index(moved_up) - self._at_once + 1) > 0:
                show_place(place)
                moved_up.clear()
                await moved_up.wait()
            yield
        finally:
            index = self._jobs.index(moved_up)
            del self._jobs[index]
            for behind in self._jobs[index:]:
                behind.set()
