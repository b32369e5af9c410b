"""SGF's points: a letter for the column and one for the row, from `aa` at the top left."""

from functools import cache
from string import ascii_lowercase

from wuzi.rules import Point


@cache
def points_by_name(size: int) -> dict[str, Point]:
    letters = list(enumerate(ascii_lowercase[:size]))
    return {column + row: Point(x, size - 1 - down) for x, column in letters for down, row in letters}


@cache
def names_by_point(size: int) -> dict[Point, str]:
    return {point: name for name, point in points_by_name(size).items()}
