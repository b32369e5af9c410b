"""Letting concurrent reads of one kind share a query, which costs far more than one more row does."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Hashable, Mapping
from typing import Generic, TypeVar

from wuzi.store.db.database import Unavailable

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

# The callers of one query all go on in one turn of the event loop, which must stay short.
MAX_CALLERS = 50
# If callers came during a query, the next one waits for more: so many times, for so many seconds each.
_MAX_PAUSES, _PAUSE = 10, 0.005
# Seconds after which the next query begins anyway, so that a connection that hangs holds up only its callers.
_STUCK_AFTER = 1


class SharedRead(Generic[K, V]):
    """`read` takes distinct keys, and gives the values of those that have one.

    One query runs at a time, and whoever asks during it is answered by the next. So an answer is as fresh as
    that of a query of one's own. Callers with the same key get the same object, and must not change it.
    """

    def __init__(self, read: Callable[[list[K]], Awaitable[Mapping[K, V]]]) -> None:
        self._read = read
        self._waiting = deque[tuple[K, asyncio.Future[V | None]]]()
        self._reader: asyncio.Task[None] | None = None
        self._has_failed = False

    def get(self, key: K) -> asyncio.Future[V | None]:
        answer: asyncio.Future[V | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((key, answer))
        if self._reader is None or self._reader.done():
            self._start_reader()
        return answer

    def _start_reader(self) -> None:
        self._reader = asyncio.create_task(self._answer_all())

    async def _answer_all(self) -> None:
        waiting = self._waiting
        while waiting and self._reader is asyncio.current_task():
            callers = [waiting.popleft() for _ in range(min(len(waiting), MAX_CALLERS))]
            relief = asyncio.get_running_loop().call_later(_STUCK_AFTER, self._start_reader)
            try:
                await self._answer(callers)
                self._has_failed = False
            except Unavailable as error:
                # One failure may be one broken connection. After two, the queue need not fail bit by bit.
                while self._has_failed and waiting:
                    callers.append(waiting.popleft())
                _fail(callers, error)
                self._has_failed = True
            finally:
                relief.cancel()
            await self._gather()

    async def _gather(self) -> None:
        """Wait while callers keep coming. A crowd arrives one by one, as its sockets are accepted."""
        count = 0
        for _ in range(_MAX_PAUSES):
            if not count < len(self._waiting) < MAX_CALLERS:
                return
            count = len(self._waiting)
            await asyncio.sleep(_PAUSE)

    async def _answer(self, callers: list[tuple[K, asyncio.Future[V | None]]]) -> None:
        """A key that is at fault, as that of a damaged row is, does not fail its neighbors."""
        if not (keys := list({key: None for key, answer in callers if not answer.done()})):
            return
        try:
            found = await self._read(keys)
        except Unavailable:
            raise
        except Exception as error:
            if len(keys) == 1:
                _fail(callers, error)
                return
            for half in callers[: len(callers) // 2], callers[len(callers) // 2 :]:
                await self._answer(half)
        else:
            for key, answer in callers:
                if not answer.done():
                    answer.set_result(found.get(key))


def _fail(callers: list[tuple[K, asyncio.Future[V]]], error: Exception) -> None:
    for _, answer in callers:
        if not answer.done():
            answer.set_exception(error)
