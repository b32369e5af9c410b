"""Calling any function in a worker process, with a cap on its time and memory.

There are two workers. Every task is first given a moment in the quick one. If that is not enough, it starts
again in the other, so small tasks never wait behind a large one. At each worker, owners take turns.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Protocol, TypeVar, cast
from weakref import WeakValueDictionary

from wuzi.records.progress import Progress, unwatched
from wuzi.runners.messages import Task, TaskOutcome
from wuzi.runners.runner import Runner, WorkerLost

logger = logging.getLogger(__name__)

T = TypeVar("T")

# Seconds of CPU time in the quick worker.
QUICK = 0.25
# A task that cannot be interrupted is killed after twice its CPU time and this many seconds more.
_GRACE = 10
_LONGEST_START = 60
_LONGEST_WAIT = 60


class OutOfTime(Exception):
    pass


class OutOfMemory(Exception):
    """Also for a worker that died, since that is what compiled code does when it gets no memory."""


class NoWorker(Exception):
    """The task waited too long for its turn, or no worker would start."""


class Meter(Protocol):
    """Counts the work of a task's owner."""

    def check(self) -> None:
        """Called when the task's turn comes. It may raise, to refuse."""

    def charge(self, seconds: float) -> None: ...


class TaskPool:
    """A task may take `seconds` of CPU time and `memory` bytes. A worker starts when it is first needed."""

    def __init__(self, *, seconds: float, memory: int) -> None:
        self._quick, self._long = _Worker(min(QUICK, seconds), memory), _Worker(seconds, memory)

    async def run(
        self,
        call: Callable[[], T],
        owner: Hashable,
        meter: Meter,
        *,
        is_large: bool = False,
        progress: Progress | None = None,
    ) -> T:
        """What `call` returns or raises. It is pickled, and may be called twice, so it must change nothing.

        It should return bytes or something small: the server's own process has to unpickle it.
        With `progress`, it is given an argument of that name, whose calls reach this one.
        """
        outcome = None if is_large else await self._quick.run(call, owner, meter, progress)
        if outcome is None or outcome.kind in ("out_of_time", "died"):
            outcome = await self._long.run(call, owner, meter, progress)
        match outcome.kind:
            case "returned":
                return cast(T, outcome.value)
            case "raised":
                raise cast(Exception, outcome.value)
            case "out_of_time":
                raise OutOfTime
            case "out_of_memory" | "died":
                raise OutOfMemory

    async def close(self) -> None:
        await self._quick.stop()
        await self._long.stop()


class _Worker:
    """One process, which is replaced whenever it ends, and the queue for it."""

    def __init__(self, seconds: float, memory: int) -> None:
        self._seconds, self._memory = seconds, memory
        self._runner: Runner | None = None
        self._queue = asyncio.Lock()
        self._owners = WeakValueDictionary[Hashable, asyncio.Lock]()

    async def run(
        self, call: Callable[[], object], owner: Hashable, meter: Meter, progress: Progress | None
    ) -> TaskOutcome:
        async with self._turn(owner):
            meter.check()
            is_sound = False
            try:
                task = Task(call, self._seconds, reports=progress is not None)
                outcome, is_sound = await self._ask(await self._started(), task, progress or unwatched)
            finally:
                if not is_sound:
                    await self.stop()
            meter.charge(outcome.seconds)
            return outcome

    async def stop(self) -> None:
        runner, self._runner = self._runner, None
        if runner:
            await runner.close()

    @asynccontextmanager
    async def _turn(self, owner: Hashable) -> AsyncIterator[None]:
        """Locks serve in order of arrival, and each owner has only one task at a time in the queue."""
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(_LONGEST_WAIT):
                    await held.enter_async_context(self._owners.setdefault(owner, asyncio.Lock()))
                    await held.enter_async_context(self._queue)
            except TimeoutError:
                raise NoWorker from None
            yield

    async def _started(self) -> Runner:
        if self._runner and not self._runner.ended.is_set():
            return self._runner
        await self.stop()
        try:
            runner = self._runner = Runner("wuzi.runners.task_worker", str(self._memory))
            async with asyncio.timeout(_LONGEST_START):
                await runner.ready()
        except (WorkerLost, OSError) as cause:
            logger.error("A task worker did not start: %r.", cause)
            raise NoWorker from None
        return runner

    async def _ask(self, runner: Runner, task: Task, progress: Progress) -> tuple[TaskOutcome, bool]:
        """The outcome, and whether the process is fit for another task."""
        now = asyncio.get_running_loop().time
        began = now()
        try:
            async with asyncio.timeout(2 * task.seconds + _GRACE):
                await asyncio.to_thread(runner.send, task)  # a pipe takes only so much at once
                progress(0)
                while isinstance(answer := await runner.receive(), float):
                    progress(answer)
                outcome = cast(TaskOutcome, answer)
        except TimeoutError:
            return TaskOutcome("out_of_time", None, task.seconds), False
        except WorkerLost as cause:
            logger.warning("A task worker is being replaced: %s.", cause)
            return TaskOutcome("died", None, min(task.seconds, now() - began)), False
        return outcome, outcome.kind != "out_of_memory"
