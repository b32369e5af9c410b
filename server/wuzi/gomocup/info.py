"""What a manager says with INFO, and the limits that follow from it."""

from dataclasses import replace
from math import inf

from wuzi.engine.terms import MAX_DEPTH, SearchLimits, limits_for_clock
from wuzi.rules import Rule

DEFAULT_TURN_MS = 5000
DEFAULT_TABLE_MB, MAX_TABLE_MB = 64, 4096
MAX_THREADS = 64
# This much of each move's time is kept back for the pipe, and for the manager to be scheduled.
_MARGIN_MS = 25
# What Python and Numba take before there is any table, and what each thread takes.
_OVERHEAD_MB, _THREAD_MB = 260, 6
_UNLIMITED_MS = 2**31 - 1
# Yixin's protocol uses 2 for Renju. Gomocup's continuous games, which also use it, are not supported.
_RULES = {0: Rule.FREESTYLE, 1: Rule.STANDARD, 2: Rule.RENJU, 4: Rule.RENJU, 5: Rule.RENJU}
_KEYS = (
    "timeout_turn",
    "timeout_match",
    "time_left",
    "max_memory",
    "rule",
    "max_depth",
    "max_node",
    "hash_size",
    "thread_num",
)


class Info:
    def __init__(self) -> None:
        self._values: dict[str, int] = {}
        self._error: str | None = None

    def set(self, key: str, value: str) -> None:
        """INFO is never answered, so a bad value is reported later, by `check`. Unknown keys are ignored."""
        if key in _KEYS:
            try:
                self._values[key] = max(-_UNLIMITED_MS, min(int(value), 1 << 60))
            except ValueError:
                self._error = f"INFO {key} needs a whole number"
            if key == "timeout_match":
                self._values.pop("time_left", None)

    def check(self) -> None:
        message, self._error = self._error, None
        if message:
            raise ValueError(message)
        if self._values.get("rule", 0) not in _RULES:
            raise ValueError("that rule is not supported: use 0 (freestyle), 1 (standard) or 4 (renju)")

    def new_game(self) -> None:
        self._values.pop("time_left", None)

    def spend(self, seconds: float) -> None:
        """Keep the game clock, for a manager that does not send time_left."""
        if self._clock_ms < inf:
            self._values["time_left"] = round(self._clock_ms - 1000 * seconds)

    @property
    def rule(self) -> Rule:
        return _RULES.get(self._values.get("rule", 0), Rule.FREESTYLE)

    @property
    def threads(self) -> int:
        return min(MAX_THREADS, self._positive("thread_num") or 1)

    @property
    def table_megabytes(self) -> int:
        wanted = max(1, kilobytes >> 10) if (kilobytes := self._positive("hash_size")) else DEFAULT_TABLE_MB
        if allowed := self._positive("max_memory"):
            wanted = min(wanted, max(1, (allowed >> 20) - _OVERHEAD_MB - _THREAD_MB * self.threads))
        return min(wanted, MAX_TABLE_MB)

    def limits(self, already_spent: float) -> SearchLimits:
        nodes, depth = self._positive("max_node"), self._positive("max_depth")
        turn_ms = self._values.get("timeout_turn", _UNLIMITED_MS if nodes or depth else DEFAULT_TURN_MS)
        if turn_ms <= 0:  # "as fast as possible"
            return SearchLimits(depth=2)
        at_most = max(
            0.002, (min(turn_ms, _UNLIMITED_MS) - min(_MARGIN_MS, turn_ms / 2)) / 1000 - already_spent
        )
        limits = limits_for_clock(self._clock_ms / 1000 - already_spent, 0, at_most=at_most)
        return replace(limits, nodes=nodes, depth=min(depth or MAX_DEPTH, MAX_DEPTH))

    @property
    def _clock_ms(self) -> float:
        if self._values.get("timeout_match") == 0:
            return inf
        left = self._values.get("time_left", self._values.get("timeout_match", _UNLIMITED_MS))
        return left if left < _UNLIMITED_MS else inf

    def _positive(self, key: str) -> int | None:
        return max(0, self._values.get(key, 0)) or None
