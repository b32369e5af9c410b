"""A measure of each empty point that needs no search."""

from collections import Counter
from functools import cache

from wuzi.rules import Board, Color, Point

# What five points in a line are worth, by how many stones of one color, and none of the other, they hold.
ATTACK = (1, 6, 40, 400, 2000)
DEFENSE = (0, 4, 25, 200, 1000)


def worth(board: Board, color: Color, values: tuple[int, ...]) -> Counter[Point]:
    own, other = set(board.stones(color)), set(board.stones(color.opponent))
    found = Counter[Point]()
    for line in _lines_of_five(board.size):
        if other.isdisjoint(line) and (empty := line - own):
            for point in empty:
                found[point] += values[5 - len(empty)]
    return found


@cache
def _lines_of_five(size: int) -> list[frozenset[Point]]:
    board = Board(size)
    return [
        frozenset(Point(x + across * step, y + up * step) for step in range(5))
        for x, y in board.empty_points()
        for across, up in ((1, 0), (0, 1), (1, 1), (1, -1))
        if Point(x + 4 * across, y + 4 * up) in board
    ]
