"""Waiting without freezing the window.

The SDK's asyncio loop has a thread of its own. The window's code is written as coroutines too, called jobs,
but those are stepped on the Qt thread, so they may touch widgets. A job may await only a `Pending`.
"""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Coroutine, Generator
from concurrent.futures import Future
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from wuzi_client.errors import WuziError

T = TypeVar("T")
Job = Coroutine[Any, Any, object]


class Pending(Generic[T]):
    """A result that a job can await."""

    def __init__(self, future: Future[T]) -> None:
        self._future = future

    def __await__(self) -> Generator[Future[T], None, T]:
        yield self._future
        return self._future.result()


def in_thread(work: Callable[[], T]) -> Future[T]:
    """The thread is a daemon, so that a keyring or a network drive that hangs cannot hold up quitting."""
    future = Future[T]()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


class Tasks(QObject):
    """`failed` carries any `WuziError` that a job does not catch."""

    failed = Signal(object)
    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)
        self._waiting: dict[Job, Future[Any]] = {}
        self._is_open = True
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="network", daemon=True)
        self._thread.start()

    def start(self, job: Job, owner: QObject | None = None) -> None:
        """Start a job. If `owner` is destroyed, the job and whatever it awaits are canceled."""
        self._step(job)
        if owner and job in self._waiting:
            owner.destroyed.connect(lambda: self._drop(job))

    def run(self, work: Coroutine[Any, Any, T]) -> Awaitable[T]:
        """Run a coroutine of the SDK on its loop."""
        return Pending(asyncio.run_coroutine_threadsafe(work, self._loop))

    def send(self, work: Job) -> None:
        """Like `run`, without waiting for the result. An error is emitted as `failed`."""

        async def job() -> None:
            await self.run(work)

        self.start(job())

    def post(self, action: Callable[[], object]) -> None:
        """From any thread, have `action` called on the Qt thread."""
        if self._is_open:
            self._posted.emit(action)

    def close(self, last: Job) -> None:
        """Cancel every job, run `last`, and stop the loop. This blocks, so hide the window first."""

        async def finish() -> None:
            try:
                await last
            finally:
                others = asyncio.all_tasks() - {asyncio.current_task()}
                for task in others:
                    task.cancel()
                await asyncio.gather(*others, return_exceptions=True)
                await self._loop.shutdown_asyncgens()

        self._is_open = False
        for job in list(self._waiting):
            self._drop(job)
        asyncio.run_coroutine_threadsafe(finish(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _call(self, action: Callable[[], object]) -> None:
        if self._is_open:
            action()

    def _step(self, job: Job) -> None:
        try:
            future = self._waiting[job] = job.send(None)
        except StopIteration:
            return
        except WuziError as error:
            self.failed.emit(error)
            return
        future.add_done_callback(lambda _: self.post(lambda: self._resume(job)))

    def _resume(self, job: Job) -> None:
        if self._waiting.pop(job, None):
            self._step(job)

    def _drop(self, job: Job) -> None:
        if future := self._waiting.pop(job, None):
            future.cancel()
            job.close()
