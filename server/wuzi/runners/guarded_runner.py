"""A runner for code that is not ours, which may print anything, start processes, or never stop."""

import asyncio
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from wuzi.runners.runner import Runner

# The watchdog is a shell that kills the worker's process group when its own input ends, which happens however
# this process dies. A thread in the worker could not do that: a bot that is stuck in C code lets no other
# thread run.
_WATCHDOG = 'read _; kill -s KILL -- "-$0"'
# Seconds for the worker to end its Gomocup engine in good order.
_GRACE_SECONDS = 1.5
_LONGEST_LINE = 1000


class GuardedRunner(Runner):
    """The worker and all that it starts end together. A thread passes what they print to `on_output`."""

    def __init__(self, *program: str, on_output: Callable[[str], None]) -> None:
        self._watchdog: subprocess.Popen[bytes] | None = None
        self._killing = threading.Lock()
        self._is_killed = False
        with self._killing:  # a worker that dies at once must not be reaped before it has its watchdog
            super().__init__(*program, stderr=subprocess.PIPE)
            if sys.platform != "win32":
                self._watchdog = subprocess.Popen(
                    ["/bin/sh", "-c", _WATCHDOG, str(self.pid)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    start_new_session=True,
                )
        self._relay = threading.Thread(target=self._relay_output, args=(on_output,), daemon=True)
        self._relay.start()

    async def close(self) -> None:
        self._end_input()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(_GRACE_SECONDS):
                    await self.ended.wait()
        finally:
            self._kill_all()
        for thread in self._reader, self._relay:
            await asyncio.to_thread(thread.join, _GRACE_SECONDS)

    def _reap(self) -> int:
        with suppress(subprocess.TimeoutExpired):
            # Let it exit by itself first, so that the status reported is its own and not our kill's.
            self._process.wait(_GRACE_SECONDS)
        self._kill_all()
        return self._process.wait()

    def _kill_all(self) -> None:
        with self._killing:
            if self._is_killed:  # by now its id may be another process's
                return
            self._is_killed = True
            self._process.kill()
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self.pid, signal.SIGKILL)
            if self._watchdog:
                with self._watchdog:
                    self._watchdog.kill()

    def _relay_output(self, on_output: Callable[[str], None]) -> None:
        assert self._process.stderr
        with self._process.stderr as source:
            for line in iter(partial(source.readline, _LONGEST_LINE), b""):
                with suppress(OSError, ValueError):  # with nowhere to show it, the pipe must still be drained
                    on_output(line.decode(errors="replace"))
