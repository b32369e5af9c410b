"""Sharing the event loop. A move takes several of its turns, so no other work may make a turn long."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

_WORK, _BACKGROUND_WORK, _REST = 0.002, 0.0003, 0.001
# Enough handshakes to share their queries, and few enough to leave a turn short. Each step of closing
# handles as many sockets in a turn, or a busy node would fall ever further behind with them.
SOCKETS_PER_TURN = 10


async def paced(items: Iterable[T], work: float = _WORK) -> AsyncIterator[T]:
    """The items, with a rest after each `work` seconds that it takes to make and use them."""
    began = time.perf_counter()
    for item in items:
        yield item
        if time.perf_counter() - began > work:
            await asyncio.sleep(_REST)
            began = time.perf_counter()


def gently(items: Iterable[T]) -> AsyncIterator[T]:
    """For work that comes again and again, and is in no hurry. It leaves most of the time to others."""
    return paced(items, _BACKGROUND_WORK)


class FewPerTurn:
    """Calls functions in order, up to `count` in each turn of the event loop, however many are waiting."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._waiting = deque[Callable[[], None]]()

    def call(self, function: Callable[[], None]) -> None:
        self._waiting.append(function)
        # Each call that is scheduled schedules one for the next turn, for as long as there is need of it.
        if len(self._waiting) <= self._count:
            asyncio.get_running_loop().call_soon(self._call_next)

    async def wait(self) -> None:
        """Until the caller's turn comes."""
        come = asyncio.Event()
        self.call(come.set)
        await come.wait()

    def _call_next(self) -> None:
        function = self._waiting.popleft()
        if len(self._waiting) >= self._count:
            asyncio.get_running_loop().call_soon(self._call_next)
        function()


class OnePerTurn(FewPerTurn):
    def __init__(self) -> None:
        super().__init__(1)
