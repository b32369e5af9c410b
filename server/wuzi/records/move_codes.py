"""Points and moves as small numbers. Databases store them, so the numbering must never change."""

from functools import cache

from wuzi.rules import Color, Point

Move = tuple[Color | None, Point | None]


@cache
def points_by_code(size: int) -> list[Point]:
    return [Point(x, y) for y in range(size) for x in range(size)]


def point_code(point: Point, size: int) -> int:
    return point.y * size + point.x


# The moves to the first point. 0 is no move, and 1 and 2 are the passes. Black's codes are odd.
FIRST_STONE = 3


@cache
def moves_by_code(size: int) -> list[Move]:
    colors = Color.BLACK, Color.WHITE
    return [(None, None), *((color, point) for point in (None, *points_by_code(size)) for color in colors)]


@cache
def codes_by_move(size: int) -> dict[Move, int]:
    return {move: code for code, move in enumerate(moves_by_code(size))}
