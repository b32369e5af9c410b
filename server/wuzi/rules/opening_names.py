"""The 26 Renju openings, by their codes: D1 to D13 are direct, and I1 to I13 indirect."""

from collections.abc import Sequence
from functools import lru_cache

from wuzi.rules.board import Color
from wuzi.rules.point import Point
from wuzi.rules.setup import Setup
from wuzi.rules.symmetry import symmetries

# On a 15x15 board, with stone 1 on h8: stone 2, and then stone 3 of each opening in order.
_FAMILIES = {
    "D": ("h9", "h10 i10 j10 i9 j9 i8 j8 h7 i7 j7 h6 i6 j6"),
    "I": ("i9", "j10 j9 j8 j7 j6 i8 i7 i6 h7 h6 g7 g6 f6"),
}
OPENING_NAMES: dict[tuple[str, ...], str] = {
    ("h8", second, third): f"{family}{number}"
    for family, (second, thirds) in _FAMILIES.items()
    for number, third in enumerate(thirds.split(), 1)
}


def opening_name(moves: Sequence[str], size: int) -> str | None:
    """The code of the opening that the first three moves make, under any symmetry."""
    first = tuple(moves[:3])
    return _name(first, size) if size % 2 and len(first) == 3 and "pass" not in first else None


def opening_name_of(moves: Sequence[str], size: int, setup: Setup | None) -> str | None:
    """A game's. It has none if it began with stones on the board, or with White.

    Nor has it on a board smaller than 15x15, where the edges make the same stones another opening.
    """
    is_set_up = setup and (setup.black or setup.white or setup.first is Color.WHITE)
    return None if is_set_up or size < 15 else opening_name(moves, size)


@lru_cache(maxsize=4096)
def _name(moves: tuple[str, ...], size: int) -> str | None:
    shift = 7 - size // 2
    points = [Point(x + shift, y + shift) for x, y in map(Point.parse, moves)]
    if any(max(abs(x - 7), abs(y - 7)) > 2 for x, y in points):
        return None
    spellings = (tuple(str(move(point)) for point in points) for move in symmetries(15))
    return next(filter(None, map(OPENING_NAMES.get, spellings)), None)
