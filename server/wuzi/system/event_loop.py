"""The server's event loop."""

import asyncio
import select
import selectors
import sys
from collections.abc import Collection

# Python for Windows is built to select among 512 sockets at most.
_BATCH = 500
# With several batches only one can be waited for, so the others are looked at again this soon.
_POLL_SECONDS = 0.002


def new_event_loop() -> asyncio.AbstractEventLoop:
    """The fastest that psycopg can use. It cannot use the usual one of Windows."""
    if sys.platform == "win32":
        return asyncio.SelectorEventLoop(BatchSelector())
    import uvloop

    return uvloop.new_event_loop()


class BatchSelector(selectors.SelectSelector):
    """For any number of sockets. It may return early with nothing, which an event loop allows."""

    def _select(
        self, readers: Collection[int], writers: Collection[int], _: object, timeout: float | None = None
    ) -> tuple[list[int], list[int], list[int]]:
        reading, writing = list(readers), list(writers)
        readable, writable = list[int](), list[int]()
        starts = range(0, max(len(reading), len(writing)), _BATCH)
        if len(starts) > 1:
            timeout = _POLL_SECONDS if timeout is None else min(timeout, _POLL_SECONDS)
        for start in reversed(starts):
            batch = slice(start, start + _BATCH)
            wait = 0 if start or readable or writable else timeout
            # Windows reports a failure to connect in the third list.
            read, written, failed = select.select(reading[batch], writing[batch], writing[batch], wait)
            readable += read
            writable += written + failed
        return readable, writable, []
