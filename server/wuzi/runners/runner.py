"""The parent's end of one worker process."""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress

from wuzi.runners.messages import HURRY, Analyze, Question, Solve
from wuzi.system.programs import away_from_ctrl_c


class WorkerLost(Exception):
    """The worker died, or took too long and was killed."""


class Runner:
    def __init__(self, *program: str, stderr: int | None = None) -> None:
        """`program` is a module and its arguments. By default it is the engine's worker."""
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", *(program or ["wuzi.runners.worker"])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # NumPy's threads would sit idle
            **away_from_ctrl_c(),
        )
        self.pid = self._process.pid
        self._answers = asyncio.Queue[object]()
        self.ended = asyncio.Event()
        # A thread, because the event loop that psycopg needs on Windows cannot read pipes.
        self._reader = threading.Thread(target=self._read, args=(asyncio.get_running_loop(),), daemon=True)
        self._reader.start()

    async def ready(self) -> None:
        await self.receive()

    async def ask(self, question: Question | Analyze | Solve, time_limit: float) -> object:
        self.send(question)
        try:
            async with asyncio.timeout(time_limit):
                return await self.receive()
        except TimeoutError:
            raise WorkerLost(f"it gave no answer in {time_limit:g} s") from None

    def hurry(self) -> None:
        """Ask for the best answer so far."""
        self.send(HURRY)

    async def close(self) -> None:
        self._process.kill()
        await asyncio.to_thread(self._reader.join)
        self._end_input()

    def send(self, message: object) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # the reader reports a worker that has died
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    async def receive(self) -> object:
        answer = await self._answers.get()
        if isinstance(answer, WorkerLost):
            raise answer
        return answer

    def _end_input(self) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def _reap(self) -> int:
        return self._process.wait()

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        assert self._process.stdout
        with self._process.stdout as source, suppress(EOFError, pickle.UnpicklingError):
            while True:
                loop.call_soon_threadsafe(self._answers.put_nowait, pickle.load(source))
        lost = WorkerLost(f"it exited with status {self._reap()}")
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(self._answers.put_nowait, lost)
            loop.call_soon_threadsafe(self.ended.set)
