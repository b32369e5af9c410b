"""A measure of each empty point that needs no search."""

from collections import Counter
from functools import cache

from wuzi.rules import Board, Color, Point

# What a row of five points is worth, by how many stones of one color it holds. A row that holds a stone of
# the other color is worth nothing.
ATTACK = (1, 6, 40, 400, 2000)
DEFENSE = (0, 4, 25, 200, 1000)


def point_values(board: Board, color: Color, values: tuple[int, ...]) -> Counter[Point]:
    """For each empty point, the total value to `color` of the rows of five through it."""
    own, other = set(board.stones(color)), set(board.stones(color.opponent))
    found = Counter[Point]()
    for row in _rows_of_five(board.size):
        if other.isdisjoint(row) and (empty := row - own):
            for point in empty:
                found[point] += values[5 - len(empty)]
    return found


@cache
def _rows_of_five(size: int) -> list[frozenset[Point]]:
    board = Board(size)
    return [
        frozenset(Point(x + across * step, y + up * step) for step in range(5))
        for x, y in board.empty_points()
        for across, up in ((1, 0), (0, 1), (1, 1), (1, -1))
        if Point(x + 4 * across, y + 4 * up) in board
    ]
