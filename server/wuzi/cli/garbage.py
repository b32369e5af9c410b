"""When a server collects garbage. Every game waits while it does, so it looks only at young objects.

Walking all the objects of 10,000 sockets takes over a second. What has grown old must therefore be freed by
its reference count, and `tests/api/test_cycles.py` holds long-lived things to that. A few cycles grow old all
the same, such as those of a query that was under way. `FullCollections` says when to look for them.
"""

import asyncio
import gc
import logging
import sys
import time
from collections import deque
from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wuzi.services.node.metrics import Metrics

logger = logging.getLogger(__name__)

# Python's generations. A collection takes in the younger ones, and moves what survives to the next.
_NEW, _YOUNG, _OLD = 0, 1, 2
# Python goes by how many more objects there are, but a busy server replaces objects without adding any.
_STEP = 0.1
_STEPS_BETWEEN_LOOKS = 100
# The young are collected when the new have taken this many seconds, which keeps the young few.
_NEW_SECONDS = 0.005
# Python still steps in when this many objects are made between two steps, but never for the old.
_THRESHOLDS = 5000, 1, 1_000_000_000

FEW = 200
QUIET_EVERY = 3600
# About what a socket or a game holds, in Python's blocks of memory.
BLOCKS_EACH = 250
GROWTH = 2


class FullCollections:
    """One is due every hour while it is short, and otherwise only if the heap is far too large.

    `load` is the number of sockets and games, and `blocks` the size of the heap.
    """

    def __init__(self, blocks: int, now: float) -> None:
        self._at_start = self._without_load = blocks
        self._done_at = now

    def is_due(self, blocks: int, load: int, now: float) -> bool:
        if load <= FEW and now - self._done_at >= QUIET_EVERY:
            return True
        return blocks > GROWTH * (self._without_load + BLOCKS_EACH * load)

    def done(self, blocks: int, load: int, now: float) -> None:
        """What is left is in use, by caches for instance, and is no reason for another."""
        self._without_load = max(self._at_start, blocks - BLOCKS_EACH * load)
        self._done_at = now


class _Stopwatch:
    """Times collections. One can interrupt code that holds a metric's lock, so they are reported later."""

    def __init__(self) -> None:
        self.taken = deque[tuple[int, float]]()
        self._began = 0.0

    def __call__(self, phase: str, info: dict[str, int]) -> None:
        if phase == "start":
            self._began = time.perf_counter()
        else:
            self.taken.append((info["generation"], time.perf_counter() - self._began))


async def collect_in_small_steps(load: Callable[[], int], metrics: "Metrics") -> None:
    """`load` gives the number of sockets and games."""
    gc.freeze()  # so that a full collection leaves out the program itself
    gc.set_threshold(*_THRESHOLDS)
    gc.callbacks.append(stopwatch := _Stopwatch())
    full, spent_on_new = FullCollections(sys.getallocatedblocks(), time.monotonic()), 0.0
    for step in count(1):
        await asyncio.sleep(_STEP)
        looks = step % _STEPS_BETWEEN_LOOKS == 0
        gc.collect(_YOUNG if looks or spent_on_new > _NEW_SECONDS else _NEW)
        if looks and full.is_due(sys.getallocatedblocks(), load(), time.monotonic()):
            found = gc.collect()
            full.done(sys.getallocatedblocks(), load(), time.monotonic())
            if load() > FEW:
                logger.warning("Games waited for a full garbage collection.", extra={"found": found})
        while stopwatch.taken:
            generation, seconds = stopwatch.taken.popleft()
            spent_on_new = spent_on_new + seconds if generation == _NEW else 0
            metrics.collected(seconds, is_full=generation == _OLD)
