"""One engine worker for all the tests of a process, since starting one takes seconds."""

import asyncio
import inspect
import threading
from functools import cached_property

from wuzi.runners.pool import Pool


class SharedPool:
    """A `Pool` on an event loop of its own, which outlives each test's. It starts when it is first used."""

    def __init__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="engine pool", daemon=True)
        self._thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if "_pool" in vars(self):
            self._submit(self._pool.close()).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def __getattr__(self, name):
        assert name != "close", "Mark a test that harms the pool with `own_pool`."
        found = getattr(self._pool, name)
        if not inspect.iscoroutinefunction(found):
            return found

        async def on_its_own_loop(*arguments, **options):
            return await asyncio.wrap_future(self._submit(found(*arguments, **options)))

        return on_its_own_loop

    @cached_property
    def _pool(self):
        async def start():
            return Pool(1)

        return self._submit(start()).result()

    def _submit(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop)
