"""A Gomocup engine as a child process, whose lines are read with a deadline."""

import os
import queue
import re
import shutil
import subprocess
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

_LONGEST_LINE = 4096
_LOG_LINE = re.compile(r"(?i)(MESSAGE|DEBUG|INFO)\b")
# Seconds between END and being killed.
_GRACE_SECONDS = 1


class BrainError(Exception):
    """The Gomocup engine cannot go on. The message gives the cause, and refers to the engine as "it" only."""


def find_program(name: str) -> Path:
    """A file, or else a command on the PATH."""
    path = Path(name).expanduser()
    if not path.exists() and (command := shutil.which(name)):
        path = Path(command)
    if not path.is_file():
        raise BrainError(
            f"{name} is a folder, not a program" if path.is_dir() else f"there is no file {name}"
        )
    return path.absolute()


class BrainProcess:
    """`log_lines` are its latest MESSAGE, DEBUG and INFO lines, which `read` leaves out."""

    def __init__(self, program: Path) -> None:
        try:
            # Many engines look for their data in the working directory.
            self._process = subprocess.Popen(
                [program], cwd=program.parent, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
            )
        except OSError as error:
            raise BrainError(f"{program.name} cannot be run: {error.strerror}") from None
        self.log_lines = deque[str](maxlen=100)
        self._lines = queue.Queue[str | None](maxsize=1000)
        self._is_closed = False
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def send(self, *lines: str) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # `read` reports an engine that has died
            self._process.stdin.write("".join(line + os.linesep for line in lines).encode())

    def read(self, deadline: float) -> str | None:
        """The next line, or None if there is none by that `time.monotonic()`."""
        try:
            line = self._lines.get(timeout=max(0, deadline - time.monotonic()))
        except queue.Empty:
            return None
        if line is not None:
            return line
        self._lines.put(None)
        try:
            raise BrainError(f"it exited with status {self._process.wait(_GRACE_SECONDS)}")
        except subprocess.TimeoutExpired:
            raise BrainError("it closed its output") from None

    def discard_output(self) -> None:
        """Drop what it has said so far, so that no old line passes for the next answer."""
        self.log_lines.clear()
        for _ in range(self._lines.qsize()):
            self.read(0)

    def close(self) -> None:
        """Send END, and then kill it. Closing its input is not enough: some engines then loop for ever."""
        self._is_closed = True
        self.send("END")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE_SECONDS)
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        self._process.stdin.close()

    def _listen(self) -> None:
        assert self._process.stdout
        rest = b""
        with self._process.stdout as source:
            while chunk := source.read(_LONGEST_LINE):
                *lines, rest = re.split(rb"[\r\n]", rest + chunk)
                rest = rest[:_LONGEST_LINE]
                for line in lines:
                    self._receive(line)
        self._receive(rest)
        self._lines.put(None)

    def _receive(self, raw: bytes) -> None:
        line = raw.decode("utf-8-sig", errors="replace").strip()
        if _LOG_LINE.match(line):
            self.log_lines.append(line)
        elif line and not self._is_closed:
            self._lines.put(line)
