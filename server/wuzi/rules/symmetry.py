"""The board's eight rotations and reflections."""

from collections.abc import Callable, Iterable
from itertools import product

from wuzi.rules.board import Board, Color
from wuzi.rules.point import Point

Symmetry = Callable[[Point], Point]


def symmetries(size: int) -> list[Symmetry]:
    def symmetry(transposed: bool, mirrored: bool, flipped: bool) -> Symmetry:
        def move(point: Point) -> Point:
            x, y = point[::-1] if transposed else point
            return Point(size - 1 - x if mirrored else x, size - 1 - y if flipped else y)

        return move

    return [symmetry(*flags) for flags in product((False, True), repeat=3)]


def first_twins(board: Board, points: Iterable[Point]) -> dict[Point, Point]:
    """For each point, the first of `points` that is the same move under a symmetry of the position."""
    stones = [set(board.stones(color)) for color in Color]
    kept = [move for move in symmetries(board.size) if all(set(map(move, own)) == own for own in stones)]
    first: dict[Point, Point] = {}
    return {point: first.setdefault(min(move(point) for move in kept), point) for point in points}


def distinct_points(board: Board, points: Iterable[Point]) -> list[Point]:
    """`points`, without those that repeat an earlier one under a symmetry of the position."""
    return [point for point, twin in first_twins(board, points).items() if point == twin]
