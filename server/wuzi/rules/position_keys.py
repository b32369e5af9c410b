"""One number for a position, however the board is turned and in whatever order its stones were played.

Databases store these keys, so the way that they are worked out must never change.
"""

from collections.abc import Iterable
from functools import cache
from hashlib import blake2b
from operator import add
from typing import NamedTuple, Self

from wuzi.rules.board import Color
from wuzi.rules.point import Point
from wuzi.rules.symmetry import symmetries

# A key has 63 bits, so that it fits a signed column.
KEY_MASK = (1 << 63) - 1


class Images(NamedTuple):
    """The sum of the stones' codes in each of the board's eight images, in the order of `symmetries`."""

    size: int
    sums: tuple[int, ...] = (0,) * 8

    @classmethod
    def of(cls, size: int, stones: Iterable[tuple[Point, Color]]) -> Self:
        codes = stone_codes(size)
        return cls(size, tuple(map(sum, zip((0,) * 8, *(codes[stone] for stone in stones), strict=True))))

    def with_stone(self, point: Point, color: Color) -> "Images":
        return Images(self.size, tuple(map(add, self.sums, stone_codes(self.size)[point, color])))

    def keys(self, to_move: Color) -> list[int]:
        """One for each image. The least is the position's key, and its image is the standard one."""
        turn = turn_code(self.size, to_move)
        return [(total + turn) & KEY_MASK for total in self.sums]

    def key(self, to_move: Color) -> int:
        return min(self.keys(to_move))


@cache
def stone_codes(size: int) -> dict[tuple[Point, Color], tuple[int, ...]]:
    """What each stone adds to each image."""
    points = [Point(x, y) for x in range(size) for y in range(size)]
    own = {(point, color): _code(f"{color} {point.x} {point.y}") for point in points for color in Color}
    moves = symmetries(size)
    return {(point, color): tuple(own[move(point), color] for move in moves) for point, color in own}


@cache
def turn_code(size: int, to_move: Color) -> int:
    return _code(f"{to_move} to move on {size}")


def _code(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest()) & KEY_MASK
