"""When a server collects garbage. Every game waits while it does.

Python goes by how many more objects there are. A busy server replaces objects without adding any, so Python
would look seldom, and then find a hundred thousand young ones. Here the young are collected by the clock, and
everything only once the heap has grown by half.
"""

import asyncio
import gc
import sys
from itertools import count

_YOUNG_EVERY = 0.1
_LOOK_AT_THE_HEAP_EVERY = 100
_GROWTH = 1.5


async def collect_in_small_steps() -> None:
    gc.freeze()
    gc.set_threshold(5000, 1, 1_000_000_000)
    settled = sys.getallocatedblocks()
    for step in count(1):
        await asyncio.sleep(_YOUNG_EVERY)
        gc.collect(1)
        if step % _LOOK_AT_THE_HEAP_EVERY == 0:
            blocks = sys.getallocatedblocks()
            if blocks > _GROWTH * settled:
                gc.collect()
                blocks = settled = sys.getallocatedblocks()
            settled = min(settled, blocks)
