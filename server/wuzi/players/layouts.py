"""Level layouts of three stones for Swap and Swap2, found by `scripts/make_layouts.py`."""

import random
from functools import cache
from pathlib import Path

from wuzi.engine.terms import Position
from wuzi.rules import Board, Color, Point, Rule
from wuzi.rules.symmetry import symmetries

SHIPPED = Path(__file__).with_name("layouts.txt")
SIZE, STONES = 15, 3


@cache
def layouts(rule: Rule) -> list[tuple[Point, ...]]:
    """Each layout in all eight orientations, and with Black's stones in either order."""
    rows = (line.split() for line in SHIPPED.read_text("ascii").splitlines())
    stored = [tuple(map(Point.parse, stones)) for name, *stones in rows if name == rule]
    return [
        tuple(map(turned, layout[::way]))
        for layout in stored
        for turned in symmetries(SIZE)
        for way in (1, -1)
    ]


def next_stone(position: Position, rng: random.Random) -> Point | None:
    """The next stone of a random layout that begins with the position, if there is one."""
    placed = position.recent
    if position.board.size != SIZE or position.color is not list(Color)[len(placed) % 2]:
        return None
    if position.board != Board.of(SIZE, black=placed[:1], white=placed[1:]):
        return None
    fitting = [layout for layout in layouts(position.rule) if layout[: len(placed)] == placed]
    return rng.choice(fitting)[len(placed)] if fitting else None
