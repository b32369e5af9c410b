"""Pairs of black columns on 22x22. Every three in them depends on others, so fouls cannot all be judged."""

from wuzi.rules import Board, Point

STONES = tuple(Point(x, y) for x in range(22) for y in range(22) if x % 6 in (2, 3))
BOARD = Board.of(22, black=STONES)
POSITION = {"rule": "renju", "size": 22, "setup": {"black": [str(point) for point in STONES]}}
# A stone here cannot be judged even with a budget of its own.
TOO_COMPLEX = Point.parse("l17")
