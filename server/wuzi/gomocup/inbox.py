"""The manager's lines, read by a thread of their own so that the brain can listen while it thinks."""

import queue
import threading
import time
from typing import BinaryIO, NamedTuple

from wuzi.engine.terms import Stop

MAX_LINE_BYTES = 4096
# When the input ends, a search may go on for this long. A piped script then still gets its move, and no
# search long outlives its manager.
_GRACE_SECONDS = 1


class ManagerCommand(NamedTuple):
    """One line from the manager. The next YXSTOP or END sets `stop`, even if no search has begun by then."""

    words: list[str]
    arrived_at: float
    stop: Stop


class Inbox:
    def __init__(self, source: BinaryIO) -> None:
        self._commands = queue.SimpleQueue[ManagerCommand | None]()
        self._line_arrived = Stop()
        self.is_ending = False
        threading.Thread(target=self._read, args=(source,), daemon=True).start()

    def take(self) -> ManagerCommand | None:
        """The next line that is not blank, or None at the end of the input."""
        command = self._commands.get()
        if command is None:
            self._commands.put(None)
        return command

    def until_next_line(self) -> Stop:
        """A signal that is set as soon as there is something to take."""
        signal = self._line_arrived = Stop()
        if not self._commands.empty():
            signal.set()
        return signal

    def _read(self, source: BinaryIO) -> None:
        stop = Stop()
        while line := source.readline(MAX_LINE_BYTES):
            rest = line
            while rest and not rest.endswith(b"\n"):  # drop the tail of an overlong line
                rest = source.readline(MAX_LINE_BYTES)
            for part in line.decode("utf-8-sig", errors="replace").lower().split("\r"):
                words = part.split()
                if words[:1] in (["yxstop"], ["stop"], ["end"]):
                    self.is_ending |= words[0] == "end"
                    stop.set()
                    stop = Stop()
                if words:
                    self._put(ManagerCommand(words, time.perf_counter(), stop))
        self._put(None)
        time.sleep(_GRACE_SECONDS)
        stop.set()

    def _put(self, command: ManagerCommand | None) -> None:
        self._commands.put(command)
        self._line_arrived.set()
