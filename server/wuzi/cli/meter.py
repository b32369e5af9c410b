"""A line on the terminal that shows how far a long job has come."""

import sys
from typing import Self

_WIDTH = 30


class Meter:
    """It shows nothing until it is told of progress, nor if standard error is not a terminal."""

    def __init__(self, job: str, *, is_wanted: bool = True) -> None:
        self._job, self._shown = job, ""
        self._is_on = is_wanted and bool(sys.stderr and sys.stderr.isatty())

    def show(self, share: float) -> None:
        line = f"{self._job} [{'#' * int(share * _WIDTH):{_WIDTH}}] {share:4.0%}"
        if self._is_on and line != self._shown:
            self._shown = line
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._shown:
            print(f"\r{' ' * len(self._shown)}\r", end="", file=sys.stderr, flush=True)
            self._shown = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()
