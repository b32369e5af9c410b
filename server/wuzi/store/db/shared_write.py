"""Letting concurrent writes of one kind share a transaction."""

from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from wuzi.store.db.shared_read import SharedRead

T = TypeVar("T", bound=Hashable)


class SharedWrite(Generic[T]):
    """`write` stores all of its items, or raises and stores none.

    Callers are gathered as those of a `SharedRead` are. If one is refused, the others are written without it.
    """

    def __init__(self, write: Callable[[list[T]], Awaitable[None]]) -> None:
        self._write = write
        self._turns = SharedRead[T, None](self._write_all)

    async def add(self, item: T) -> None:
        """Returns once the item is committed."""
        await self._turns.get(item)

    async def _write_all(self, items: list[T]) -> dict[T, None]:
        await self._write(items)
        return {}
