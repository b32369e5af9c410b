"""A lock for each of very many things, which exists only while somebody wants it."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary


class Locks:
    def __init__(self) -> None:
        self._locks = WeakValueDictionary[int, asyncio.Lock]()

    def is_held(self, key: int) -> bool:
        return (lock := self._locks.get(key)) is not None and lock.locked()

    @asynccontextmanager
    async def holding(self, keys: Iterable[int]) -> AsyncIterator[None]:
        """They are taken in order, so that two holders never wait for each other."""
        held: list[asyncio.Lock] = []
        try:
            for key in sorted(set(keys)):
                lock = self._locks.setdefault(key, asyncio.Lock())
                await lock.acquire()
                held.append(lock)
            yield
        finally:
            for lock in held:
                lock.release()
