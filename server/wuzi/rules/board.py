"""An immutable board.

Each color's stones are the bits of one integer, row by row, with one spare column so that no line wraps
around an edge. Shifting by a direction's step then asks a question about every line at once.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from wuzi.rules.point import Point
from wuzi.rules.refusal import Refusal


class Color(StrEnum):
    BLACK = "black"
    WHITE = "white"

    @property
    def opponent(self) -> "Color":
        return Color.WHITE if self is Color.BLACK else Color.BLACK


@dataclass(frozen=True, slots=True)
class Board:
    size: int = 15
    _black: int = 0
    _white: int = 0

    @classmethod
    def of(cls, size: int = 15, *, black: Iterable[Point] = (), white: Iterable[Point] = ()) -> "Board":
        board, bit_of, taken = cls(size), _bits_of_points(size), 0
        for points in black, white:
            black_bits = taken
            for point in points:
                bit = bit_of.get(point) or board.bit(point)
                if taken & bit:
                    raise _occupied(point)
                taken |= bit
        return cls(size, black_bits, taken ^ black_bits)

    def __contains__(self, point: Point) -> bool:
        return 0 <= point.x < self.size and 0 <= point.y < self.size

    def __getitem__(self, point: Point) -> Color | None:
        bit = self.bit(point)
        return Color.BLACK if self._black & bit else Color.WHITE if self._white & bit else None

    def place(self, point: Point, color: Color) -> "Board":
        """The board with one more stone. Refuses a point that is taken or off the board, but not a foul."""
        bit = self.bit(point)
        if (self._black | self._white) & bit:
            raise _occupied(point)
        if color is Color.BLACK:
            return Board(self.size, self._black | bit, self._white)
        return Board(self.size, self._black, self._white | bit)

    def remove(self, point: Point) -> "Board":
        rest = ~self.bit(point)
        return Board(self.size, self._black & rest, self._white & rest)

    def stones(self, color: Color) -> list[Point]:
        return list(self.points(self.bits(color)))

    def empty_points(self) -> list[Point]:
        return list(self.points(self.empty_bits))

    # The rest is internal to wuzi.rules.

    def bit(self, point: Point) -> int:
        if bit := _bits_of_points(self.size).get(point):
            return bit
        corner = Point(self.size - 1, self.size - 1)
        raise Refusal("off_board", f"{point} is off the board, which runs from a1 to {corner}.")

    def bits(self, color: Color) -> int:
        return self._black if color is Color.BLACK else self._white

    @property
    def empty_bits(self) -> int:
        return _all_bits(self.size) & ~(self._black | self._white)

    @property
    def steps(self) -> tuple[int, int, int, int]:
        """How many bits apart neighbors are along a row, a column and the two diagonals."""
        return 1, self.size + 1, self.size + 2, self.size

    def points(self, bits: int) -> Iterator[Point]:
        while bits:
            lowest = bits & -bits
            y, x = divmod(lowest.bit_length() - 1, self.size + 1)
            yield Point(x, y)
            bits ^= lowest


def _occupied(point: Point) -> Refusal:
    return Refusal("occupied", f"There is already a stone on {point}.")


@cache
def _bits_of_points(size: int) -> dict[Point, int]:
    return {Point(x, y): 1 << (y * (size + 1) + x) for y in range(size) for x in range(size)}


@cache
def _all_bits(size: int) -> int:
    row = (1 << size) - 1
    return sum(row << (y * (size + 1)) for y in range(size))


def run_through(stones: int, bit: int, step: int) -> tuple[int, int, int]:
    """The unbroken line through `bit`: its length, and the bits just past its two ends."""
    length, before, after = 1, bit >> step, bit << step
    while stones & before:
        length, before = length + 1, before >> step
    while stones & after:
        length, after = length + 1, after << step
    return length, before, after


def starts_of_five(bits: int, step: int) -> int:
    """Every bit that begins five set bits in a line."""
    two = bits & bits >> step
    return two & two >> 2 * step & bits >> 4 * step
