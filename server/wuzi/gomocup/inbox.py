"""The manager's lines, read by a thread of their own so that the brain can listen while it thinks."""

import queue
import threading
import time
from typing import BinaryIO, NamedTuple

from wuzi.engine.terms import Stop

MAX_LINE_BYTES = 4096
# After the end of the input: a piped script gets its move, and no search long outlives its manager.
_LAST_SECONDS = 1


class Order(NamedTuple):
    """A line's words. `stop` is set by the next YXSTOP or END, even if the search has not begun by then."""

    words: list[str]
    arrived_at: float
    stop: Stop


class Inbox:
    def __init__(self, source: BinaryIO) -> None:
        self._orders = queue.SimpleQueue[Order | None]()
        self._news = Stop()
        self.is_ending = False
        threading.Thread(target=self._read, args=(source,), daemon=True).start()

    def take(self) -> Order | None:
        """The next line that is not blank, or None at the end of the input."""
        order = self._orders.get()
        if order is None:
            self._orders.put(None)
        return order

    def until_next_line(self) -> Stop:
        """A signal that is set as soon as there is something to take."""
        news = self._news = Stop()
        if not self._orders.empty():
            news.set()
        return news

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
                    self._put(Order(words, time.perf_counter(), stop))
        self._put(None)
        time.sleep(_LAST_SECONDS)
        stop.set()

    def _put(self, order: Order | None) -> None:
        self._orders.put(order)
        self._news.set()
