"""Renju fouls, by the full recursive definition. docs/rules.md states it in words.

The recursion can grow exponentially on a board that was built for the purpose, so it runs on a budget.
"""

from enum import StrEnum
from functools import lru_cache
from typing import Literal, NamedTuple

from wuzi.rules.board import Board, Color, run_through, starts_of_five
from wuzi.rules.point import Point
from wuzi.rules.refusal import Refusal

# How many stones may be tried to see whether threes are real: for one point, or for all of a board's.
MAX_TRIAL_STONES = 1000


class Foul(StrEnum):
    OVERLINE = "overline"
    DOUBLE_FOUR = "double-four"
    DOUBLE_THREE = "double-three"


class FoulScan(NamedTuple):
    """`barred` has the fouls and also the points left `unjudged`. `suspects` counts the points looked at."""

    barred: tuple[Point, ...]
    unjudged: tuple[Point, ...]
    suspects: int
    trial_stones: int


def foul_at(board: Board, point: Point, color: Color) -> Foul | None:
    """The foul that a stone of `color` on the empty `point` would be, if fouls bind that color.

    Refuses with `position_too_complex` if that takes more than `MAX_TRIAL_STONES`.
    """
    return _Judge(board, color).foul(board.bits(color), board.bit(point))


def foul_points(board: Board, color: Color) -> list[Point]:
    """Every point where `foul_at` finds a foul. They share one budget, and past it this refuses too."""
    scan = scan_fouls(board, color)
    if scan.unjudged:
        raise _too_complex()
    return list(scan.barred)


@lru_cache(maxsize=256)  # a position is shown again with every offer, and to every new spectator
def scan_fouls(board: Board, color: Color) -> FoulScan:
    """As `foul_points`, but it never refuses. `foul_at` finds no foul on any point that is not barred."""
    judge, stones = _Judge(board, color), board.bits(color)
    suspects = _suspects(stones, board.empty_bits, board.steps)
    barred, unjudged = list[Point](), list[Point]()
    for point in board.points(suspects):
        try:
            if judge.foul(stones, board.bit(point)):
                barred.append(point)
        except Refusal:
            barred.append(point)
            unjudged.append(point)
    return FoulScan(tuple(barred), tuple(unjudged), suspects.bit_count(), judge.trials)


def is_known_foul(board: Board, point: Point, color: Color) -> bool:
    """Whether `foul_at` finds a foul within its budget."""
    try:
        return foul_at(board, point, color) is not None
    except Refusal:
        return False


def _too_complex() -> Refusal:
    return Refusal(
        "position_too_complex",
        f"Too many threes depend on each other. Judging fouls may take {MAX_TRIAL_STONES} trial stones.",
    )


class _Judge:
    """Judges stones of one color on one board, and counts the trial stones that all of them take."""

    def __init__(self, board: Board, color: Color) -> None:
        self._room = board.bits(color) | board.empty_bits
        self._steps = board.steps
        self.trials = 0

    def outcome(self, stones: int, bit: int) -> Foul | Literal["five"] | None:
        stones |= bit
        empty = self._room & ~stones
        lengths, fours, extensions = zip(
            *[_shape(stones, empty, bit, step) for step in self._steps], strict=True
        )
        if 5 in lengths:
            return "five"
        if max(lengths) > 5:
            return Foul.OVERLINE
        if sum(fours) > 1:
            return Foul.DOUBLE_FOUR

        # Whether a three is real is the costly, recursive question, so it is asked only while it matters.
        threes, real = [points for points in extensions if points], 0
        while real < 2 <= real + len(threes):
            real += any(self._is_quiet(stones, point) for point in threes.pop())
        return Foul.DOUBLE_THREE if real == 2 else None

    def foul(self, stones: int, bit: int) -> Foul | None:
        outcome = self.outcome(stones, bit)
        return outcome if isinstance(outcome, Foul) else None

    def _is_quiet(self, stones: int, bit: int) -> bool:
        """Whether a stone here is neither a five nor a foul."""
        if self.trials >= MAX_TRIAL_STONES:
            raise _too_complex()
        self.trials += 1
        return self.outcome(stones, bit) is None


def _shape(stones: int, empty: int, bit: int, step: int) -> tuple[int, int, list[int]]:
    """In one direction through `bit`: the run's length, its fours, and where it becomes a straight four."""
    length, *ends = run_through(stones, bit, step)
    completions, extensions = 0, []
    for end in ends:
        if end & empty:
            longer, before, after = run_through(stones, end, step)
            completions += longer == 5
            if (
                longer == 4
                and before & empty
                and after & empty
                and not (before >> step | after << step) & stones
            ):
                extensions.append(end)
    return length, min(completions, 1) if length == 4 else completions, extensions


def _suspects(stones: int, empty: int, steps: tuple[int, ...]) -> int:
    """A cheap superset of the foul points, so that few of a board's points need to be judged."""
    room = stones | empty
    threes = fours = suspects = 0
    for step in steps:
        # Bit i of at_least[n]: the window that starts at i holds n stones or more.
        at_least = [-1, 0, 0, 0, 0]
        for offset in range(5):
            if offset == 4:
                two_in_four = at_least[2]
            shifted = stones >> offset * step
            for count in 4, 3, 2, 1:
                at_least[count] |= at_least[count - 1] & shifted
        open_five = starts_of_five(room, step)
        three_starts = two_in_four & open_five & empty << step & empty >> 4 * step
        four_starts, five_starts = at_least[3] & open_five, at_least[4] & open_five

        three = three_starts | three_starts << step
        three |= three << 2 * step
        suspects |= threes & three
        threes |= three
        if four_starts:
            for offset in range(0, 5 * step, step):
                suspects |= fours & four_starts << offset | five_starts << offset
                fours |= four_starts << offset
    return suspects & empty
