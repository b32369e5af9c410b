"""The manager's end of the protocol. It sends only what every engine is known to understand."""

import re
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from wuzi.engine.terms import Stop
from wuzi.gomocup.brain_process import BrainError, BrainProcess
from wuzi.rules import Point

# Seconds to wait: for START, for our own engine's START (it may have to be compiled), for RESTART, for a
# move after an ERROR, and for a move beyond the time that it was given.
START_SECONDS, COMPILE_SECONDS, RESTART_SECONDS, ERROR_SECONDS, OVERTIME_SECONDS = 20, 300, 2, 2, 10
# Rapfi drops what arrives just after its move.
PAUSE_AFTER_MOVE = 0.02
_POLL = 0.02
# This time is sent for a game with no clock. Engines disagree on what 0 means, and a larger number could
# overflow their 32-bit sums.
_LONGEST_MS = 100_000_000
_MOVE = re.compile(r"(?i)(SUGGEST\s+)?(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})")
_OK, _ERROR, _REFUSAL = (re.compile(rf"(?i)({words})\b") for words in ("OK", "ERROR", "ERROR|UNKNOWN"))


class SizeRefused(BrainError):
    pass


class Stone(NamedTuple):
    point: Point
    is_own: bool


class Manager:
    """Keeps one engine running, and its board the same as the caller's. After a BrainError, close it."""

    def __init__(self, program: Path) -> None:
        self._program = program
        self.brain: BrainProcess | None = None
        self._size = 0
        self._rule: int | None = None
        self._stones = set[Stone]()
        self._timeout_turn = 0
        self._can_restart = True
        self._moved_at = 0.0
        self._unexpected_line = ""

    def clear(self, size: int, rule: int | None) -> None:
        """Get an empty board ready. A new size or rule relaunches the engine, as many mishandle a change."""
        is_reusable = self._is_reusable(size, rule)
        if is_reusable and self._stones:
            self._can_restart = is_reusable = self._can_restart and self._restart()
        self._stones = set()
        if not is_reusable:
            self._launch(size)

    def move(
        self, size: int, rule: int, stones: Sequence[Stone], seconds: float, time_left: float, stop: Stop
    ) -> Point:
        """The engine's answer, legal or not, to those stones in the order of play."""
        new_stones = set(stones) - self._stones
        follows = self._stones and len(new_stones) == 1 and len(stones) == len(self._stones) + 1
        info = {"timeout_turn": _milliseconds(seconds), "time_left": _milliseconds(time_left)}
        if follows and not (last := new_stones.pop()).is_own and self._is_reusable(size, rule):
            request = [f"TURN {_format_point(last.point)}"]
            if info["timeout_turn"] == self._timeout_turn:
                del info["timeout_turn"]
        else:
            self.clear(size, rule)
            # START may reset the rule, and the rule may clear the board, so it goes between them.
            # No max_memory: Rapfi would spend up to a second of this move on allocating it.
            info = {"rule": rule, "timeout_match": info["time_left"]} | info
            listed = [f"{_format_point(point)},{1 if is_own else 2}" for point, is_own in stones]
            request = ["BOARD", *listed, "DONE"] if stones else ["BEGIN"]
        self._rule, self._timeout_turn = rule, _milliseconds(seconds)
        self._send(*(f"INFO {key} {value}" for key, value in info.items()), *request)
        point = self._await_move(seconds + OVERTIME_SECONDS, stop)
        self._stones, self._moved_at = {*stones, Stone(point, True)}, time.monotonic()
        return point

    def explain(self) -> str:
        """Quotes the last line that the engine sent in place of the awaited answer, if there was one."""
        return self._unexpected_line and f"it said {self._unexpected_line[:120]!r}"

    def close(self) -> None:
        if brain := self.brain:
            brain.close()
        self.brain = None

    def _is_reusable(self, size: int, rule: int | None) -> bool:
        is_alive = self.brain is not None and self.brain.is_alive
        return is_alive and size == self._size and self._rule in (None, rule)

    def _launch(self, size: int) -> None:
        self.close()
        self.brain, self._size, self._rule, self._moved_at = BrainProcess(self._program), size, None, 0
        self._unexpected_line = ""
        self.brain.send(f"START {size}")
        time_limit = COMPILE_SECONDS if self._program.stem == "pbrain-wuzi" else START_SECONDS
        answer = self._await_ok(time_limit)
        if answer is None:
            raise self._failure(f"it did not answer START in {time_limit} s")
        if _ERROR.match(answer):
            self.close()
            raise SizeRefused(f"it refused a {size}x{size} board: {answer[:120]!r}")
        if not _OK.match(answer):
            raise BrainError(f"it answered START with {answer[:120]!r}")

    def _restart(self) -> bool:
        try:
            self._send("RESTART")
            return bool(_OK.match(self._await_ok(RESTART_SECONDS) or ""))
        except BrainError:
            return False

    def _send(self, *lines: str) -> None:
        assert self.brain
        time.sleep(max(0, self._moved_at + PAUSE_AFTER_MOVE - time.monotonic()))
        self.brain.discard_output()
        self._unexpected_line = ""
        self.brain.send(*lines)

    def _await_ok(self, time_limit: float) -> str | None:
        for line in self._lines(time.monotonic() + time_limit):
            if _OK.match(line) or _REFUSAL.match(line):
                return line
            self._unexpected_line = line or self._unexpected_line
        return None

    def _await_move(self, time_limit: float, stop: Stop) -> Point:
        assert self.brain
        error_at, has_stopped = None, False
        for line in self._lines(time.monotonic() + time_limit):
            if move := _MOVE.fullmatch(line):
                point = Point(int(move[2]), int(move[3]))
                if not move[1]:
                    return point
                self.brain.send(f"PLAY {_format_point(point)}")
            elif line and error_at is None:
                self._unexpected_line = line
                # It may be about an INFO line or YXSTOP, with the move still to come.
                error_at = time.monotonic() if _ERROR.match(line) and not has_stopped else None
            if error_at is not None and time.monotonic() > error_at + ERROR_SECONDS:
                raise BrainError(f"it answered {self._unexpected_line[:120]!r} and gave no move")
            if stop.is_set() and not has_stopped:
                self.brain.send("YXSTOP")
                has_stopped = True
        raise self._failure(f"it gave no move in {time_limit:.0f} s")

    def _lines(self, deadline: float) -> Iterator[str]:
        """The engine's lines until the deadline. While it is silent, empty ones let the caller poll."""
        brain = self.brain
        assert brain
        while (now := time.monotonic()) < deadline:
            try:
                yield brain.read(min(deadline, now + _POLL)) or ""
            except BrainError as error:
                raise self._failure(str(error)) from None

    def _failure(self, cause: str) -> BrainError:
        return BrainError("; ".join(filter(None, [cause, self.explain()])))


def _format_point(point: Point) -> str:
    return f"{point.x},{point.y}"


def _milliseconds(seconds: float) -> int:
    """The result is never 0, which some engines take for no limit."""
    return max(1, round(min(seconds * 1000, _LONGEST_MS)))
