"""Holds each address to its share of the reading of trees."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from wuzi.services.node.limits import Rate
from wuzi.services.study.saved.tree import MAX_WORK, Budget

# So many nodes that are read count as one more request.
_NODES_PER_ACTION = 500
# Each request keeps the nodes that it has read, so an address's others wait.
_AT_ONCE = 4


class Meter:
    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._places = WeakValueDictionary[str, asyncio.Semaphore]()

    @asynccontextmanager
    async def reading(self, address: str, *, may_refuse: bool = True) -> AsyncIterator[Budget]:
        """`may_refuse` is false for the answer to an edit that has been made."""
        async with self._places.setdefault(address, asyncio.Semaphore(_AT_ONCE)):
            if may_refuse:
                self._rate.check(address)
            budget = Budget()
            try:
                yield budget
            finally:
                self._rate.spend(address, 1 + (MAX_WORK - budget.left) // _NODES_PER_ACTION)
