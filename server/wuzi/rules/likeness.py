"""Recognizing a position that was turned, mirrored, shifted, recolored or put on another board."""

from hashlib import blake2b

from wuzi.rules.board import Board, Color

# With fewer stones than this, two games may well reach the same position by chance.
DISTINCTIVE_STONES = 8
_OTHER_COLORS = str.maketrans("12", "21")


def stone_count(board: Board) -> int:
    return _stones(board).bit_count()


def fingerprint(board: Board) -> int | None:
    """A 64-bit number for the largest group of stones or, if no group is distinctive, for them all."""
    parts = _distinctive_parts(board)
    return _hash(board, max(parts[:-1] or parts, key=int.bit_count)) if parts else None


def fingerprints(board: Board) -> set[int]:
    """The fingerprint of any position that this one is, apart from stones that lie far from the others."""
    return {_hash(board, part) for part in set(_distinctive_parts(board))}


def _stones(board: Board) -> int:
    return board.bits(Color.BLACK) | board.bits(Color.WHITE)


def _distinctive_parts(board: Board) -> list[int]:
    """Each group whose stones are linked by gaps of at most one point, and last the whole position."""
    stones = rest = _stones(board)
    points, row = stones | board.empty_bits, board.size + 1
    groups = []
    while rest.bit_count() >= DISTINCTIVE_STONES:
        group, before = rest & -rest, 0
        while group != before:
            before = near = group
            for _ in range(2):
                near = (near | near << 1 | near >> 1) & points
                near |= near << row | near >> row
            group = near & rest
        groups.append(group)
        rest ^= group
    return [part for part in (*groups, stones) if part.bit_count() >= DISTINCTIVE_STONES]


def _hash(board: Board, part: int) -> int:
    """Draw the stones as text, cut them out, and hash the least of the 16 ways to turn and color that."""
    width = board.size + 1
    # Binary digits are read as hexadecimal ones, which leaves room to add the two colors.
    black, white = (int(f"{board.bits(color) & part:b}", 16) for color in Color)
    digits = f"{black + 2 * white:0{board.size * width}x}"
    rows = _trimmed([digits[start : start + width] for start in range(0, len(digits), width)])
    columns = _trimmed(_transposed(rows))
    drawings = [
        "/".join(each) for lines in (columns, _transposed(columns)) for each in (lines, reversed(lines))
    ]
    drawings += [drawing[::-1] for drawing in drawings]
    drawings += [drawing.translate(_OTHER_COLORS) for drawing in drawings]
    return int.from_bytes(blake2b(min(drawings).encode(), digest_size=8).digest(), signed=True)


def _trimmed(lines: list[str]) -> list[str]:
    blank = "0" * len(lines[0])
    used = [index for index, line in enumerate(lines) if line != blank]
    return lines[used[0] : used[-1] + 1]


def _transposed(lines: list[str]) -> list[str]:
    text, width = "".join(lines), len(lines[0])
    return [text[start::width] for start in range(width)]
