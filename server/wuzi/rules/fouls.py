"""Renju fouls, by the full recursive definition. docs/rules.md states it in words."""

from enum import StrEnum

from wuzi.rules.board import Board, Color, run_through, starts_of_five
from wuzi.rules.point import Point

Steps = tuple[int, ...]


class Foul(StrEnum):
    OVERLINE = "overline"
    DOUBLE_FOUR = "double-four"
    DOUBLE_THREE = "double-three"


def foul_at(board: Board, point: Point, color: Color) -> Foul | None:
    """The foul that a stone of `color` on the empty `point` would be, if fouls bind that color."""
    return _foul(board.bits(color), board.empty_bits, board.bit(point), board.steps)


def foul_points(board: Board, color: Color) -> list[Point]:
    """Every point where `foul_at` finds a foul."""
    suspects = _suspects(board.bits(color), board.empty_bits, board.steps)
    return [point for point in board.points(suspects) if foul_at(board, point, color)]


def _foul(stones: int, empty: int, bit: int, steps: Steps) -> Foul | None:
    stones, empty = stones | bit, empty & ~bit
    lengths = [run_through(stones, bit, step)[0] for step in steps]
    if 5 in lengths:
        return None
    if max(lengths) > 5:
        return Foul.OVERLINE
    if sum(_count_fours(stones, empty, bit, step) for step in steps) > 1:
        return Foul.DOUBLE_FOUR

    # Shapes first: whether their extensions are legal is the costly, recursive question.
    threes = [points for step in steps if (points := _straight_four_points(stones, empty, bit, step))]
    if len(threes) > 1:
        real = [points for points in threes if any(_is_quiet(stones, empty, at, steps) for at in points)]
        if len(real) > 1:
            return Foul.DOUBLE_THREE
    return None


def _is_quiet(stones: int, empty: int, bit: int, steps: Steps) -> bool:
    """Whether a stone here is neither a five nor a foul."""
    if any(run_through(stones, bit, step)[0] == 5 for step in steps):
        return False
    return _foul(stones, empty, bit, steps) is None


def _completions(stones: int, empty: int, bit: int, step: int) -> tuple[int, int]:
    """The length of the run through `bit`, and how many of its two ends would make it exactly five."""
    length, *ends = run_through(stones, bit, step)
    return length, sum(1 for end in ends if end & empty and run_through(stones, end, step)[0] == 5)


def _count_fours(stones: int, empty: int, bit: int, step: int) -> int:
    length, completions = _completions(stones, empty, bit, step)
    return min(completions, 1) if length == 4 else completions


def _straight_four_points(stones: int, empty: int, bit: int, step: int) -> list[int]:
    _, *ends = run_through(stones, bit, step)
    return [end for end in ends if end & empty and _completions(stones | end, empty, bit, step) == (4, 2)]


def _suspects(stones: int, empty: int, steps: Steps) -> int:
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
