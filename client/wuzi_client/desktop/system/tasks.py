"""Waiting without freezing the window.

The SDK's asyncio loop has a thread of its own. The window's code is written as coroutines too, but those are
stepped by Qt on its own thread, so they may touch widgets. They await only what this module gives them.
"""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Coroutine, Generator
from concurrent.futures import Future
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from wuzi_client.errors import WuziError

T = TypeVar("T")
Steps = Coroutine[Any, Any, object]


class Pending(Generic[T]):
    """A result that one of the window's coroutines can await."""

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
    """`failed` carries any `WuziError` that a coroutine lets through."""

    failed = Signal(object)
    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)
        self._waiting: dict[Steps, Future[Any]] = {}
        self._is_open = True
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="network", daemon=True)
        self._thread.start()

    def start(self, steps: Steps, owner: QObject | None = None) -> None:
        """Run one of the window's coroutines. It ends, with what it awaits, if `owner` is destroyed."""
        self._step(steps)
        if owner and steps in self._waiting:
            owner.destroyed.connect(lambda: self._drop(steps))

    def run(self, work: Coroutine[Any, Any, T]) -> Awaitable[T]:
        """Run a coroutine of the SDK on its loop."""
        return Pending(asyncio.run_coroutine_threadsafe(work, self._loop))

    def send(self, work: Steps) -> None:
        """The same, when only a failure is of interest."""

        async def steps() -> None:
            await self.run(work)

        self.start(steps())

    def post(self, action: Callable[[], object]) -> None:
        """From any thread, have `action` called on the window's."""
        if self._is_open:
            self._posted.emit(action)

    def close(self, last: Steps) -> None:
        """Stop everything, and then wait for `last`. It blocks, so it is for when the window has gone."""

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
        for steps in list(self._waiting):
            self._drop(steps)
        asyncio.run_coroutine_threadsafe(finish(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _call(self, action: Callable[[], object]) -> None:
        if self._is_open:
            action()

    def _step(self, steps: Steps) -> None:
        try:
            future = self._waiting[steps] = steps.send(None)
        except StopIteration:
            return
        except WuziError as error:
            self.failed.emit(error)
            return
        future.add_done_callback(lambda _: self.post(lambda: self._resume(steps)))

    def _resume(self, steps: Steps) -> None:
        if self._waiting.pop(steps, None):
            self._step(steps)

    def _drop(self, steps: Steps) -> None:
        if future := self._waiting.pop(steps, None):
            future.cancel()
            steps.close()
