"""The program in a `TaskPool`'s process: it calls functions, each on a budget, until its input ends."""

import _thread
import gc
import os
import signal
import sys
import threading
import time
import traceback
from dataclasses import replace
from functools import partial
from math import inf
from types import FrameType

from wuzi.runners.channel import Channel, lower_priority
from wuzi.runners.messages import READY, Task, TaskOutcome
from wuzi.system.memory import cap_memory, is_over_cap, peak_memory

_LOOK_EVERY = 0.02
_LEAST_PROGRESS = 0.01
# The cap also counts pages that were never touched, so a process that meets it holds somewhat less.
_NEAR_THE_CAP = 0.8


class _OutOfTime(BaseException):
    """Not an `Exception`, so that the function does not catch it."""


class _Budget:
    """Interrupts the main thread when a task has used its time. A thread does it: Windows has no alarms."""

    def __init__(self, memory: int) -> None:
        self._memory = memory
        self._deadline = inf
        self._running = threading.Event()
        signal.signal(signal.SIGINT, self._look)
        threading.Thread(target=self._tick, daemon=True).start()

    def call(self, task: Task) -> object:
        self._running.set()
        self._deadline = time.process_time() + task.seconds
        near_the_cap = max(peak_memory(), _NEAR_THE_CAP * self._memory)
        try:
            return task.call()
        except Exception:
            # Compiled code can report a failed allocation as any error. pydantic gives an AttributeError.
            if peak_memory() > near_the_cap:
                raise MemoryError from None
            raise
        finally:
            self._deadline = inf
            self._running.clear()

    def _tick(self) -> None:
        while self._running.wait():
            time.sleep(_LOOK_EVERY)
            _thread.interrupt_main()

    def _look(self, _signal: int, frame: FrameType | None) -> None:
        if time.process_time() > self._deadline and not _is_importing(frame):
            self._deadline = inf
            raise _OutOfTime
        if self._deadline < inf and is_over_cap(self._memory):
            self._deadline = inf
            raise MemoryError


def _is_importing(frame: FrameType | None) -> bool:
    """NumPy cannot be imported again once its import has been interrupted."""
    callers = traceback.walk_stack(frame)
    return any(each.f_globals.get("__name__") == "importlib._bootstrap" for each, _ in callers)


class _Reports:
    def __init__(self, channel: Channel) -> None:
        self._channel, self._sent = channel, -1.0

    def send(self, share: float) -> None:
        if share >= self._sent + _LEAST_PROGRESS:
            self._sent = share
            self._channel.answer(float(share))


def _run(task: Task, budget: _Budget) -> TaskOutcome:
    began = time.process_time()
    try:
        return TaskOutcome("returned", budget.call(task), time.process_time() - began)
    except _OutOfTime:
        return TaskOutcome("out_of_time", None, time.process_time() - began)
    except MemoryError:
        return TaskOutcome("out_of_memory", None, time.process_time() - began)
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")  # a traceback is not pickled
        return TaskOutcome("raised", error, time.process_time() - began)


def main() -> None:
    memory = int(sys.argv[1])
    lower_priority()
    cap_memory(memory)
    os.environ["RUST_BACKTRACE"] = "0"  # with no memory left, pydantic can hang in printing one
    channel, budget = Channel(), _Budget(memory)
    # A large tree is millions of objects with no cycles, and looking for some takes a third of the time.
    gc.set_threshold(100_000)
    channel.answer(READY)
    while isinstance(task := channel.take(), Task):
        if task.reports:
            task = replace(task, call=partial(task.call, progress=_Reports(channel).send))
        channel.answer(_run(task, budget))


if __name__ == "__main__":
    main()
