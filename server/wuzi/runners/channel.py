"""A worker's end of the pipes to its runner."""

import os
import pickle
import queue
import threading
from collections.abc import Callable
from typing import BinaryIO

from wuzi.runners.messages import EXPLAIN, HURRY, Analyze, Failed, Prepare, Question, Solve, Task
from wuzi.system.streams import take_standard_input

_NICENESS = 10

Request = Question | Analyze | Solve | Prepare | Task


def lower_priority() -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)


class Channel:
    """Takes over standard input and output, and ends the process when the input ends.

    `explain` and `clean_up` are called from another thread, perhaps in the middle of a search.
    """

    def __init__(
        self, *, explain: Callable[[], str] = str, clean_up: Callable[[], None] = lambda: None
    ) -> None:
        self._explain, self._clean_up = explain, clean_up
        source, self._answers = take_standard_input(), os.fdopen(os.dup(1), "wb")
        # What a player prints must not end up among the answers, nor may it read the questions.
        os.dup2(2, 1)
        self._writing = threading.Lock()
        self._requests = queue.SimpleQueue[Request]()
        threading.Thread(target=self._listen, args=(source,), daemon=True).start()

    def take(self) -> Request:
        return self._requests.get()

    def answer(self, answer: object) -> None:
        try:
            with self._writing:
                self._answers.write(pickle.dumps(answer))
                self._answers.flush()
        except OSError:
            self._exit()

    def _listen(self, source: BinaryIO) -> None:
        latest = None
        try:
            while True:
                message = pickle.load(source)
                if message == EXPLAIN:
                    self.answer(Failed(self._explain()))
                elif message != HURRY:
                    self._requests.put(latest := message)
                elif latest:
                    latest.stop.set()
        finally:
            self._exit()

    def _exit(self) -> None:
        try:
            self._clean_up()
        finally:
            os._exit(0)
