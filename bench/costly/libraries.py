"""Made-up opening libraries in RenLib's format."""

import random

import numpy as np

_HEADER = b"\xffRenLib\xff\x03\x04" + b"\xff" * 10
_CENTER = 0x78
_OTHER_POINTS = [16 * y + x + 1 for x in range(15) for y in range(15) if (x, y) != (7, 7)]
_HAS_SIBLING, _IS_LEAF, _HAS_COMMENT, _HAS_LABEL = 0x80, 0x40, 0x08, 0x01
_BRANCH_BYTES = 160_000
_LONGEST_LINE = 60


def library(length: int, *, labeled: bool) -> bytes:
    """About `length` bytes. If `labeled`, every move has a label, and one in fifty a comment.

    White's replies to the center each lead to a tree of the same shape, with the points shuffled.
    """
    chance, replies = random.Random(0), max(1, min(len(_OTHER_POINTS), length // _BRANCH_BYTES))
    branch = _Branch(chance, labeled)
    branch.grow([0], length // replies, has_sibling=True)
    data, places = np.array(branch.data, np.uint8), np.array(branch.places)
    parts = [_HEADER, bytes([_CENTER, 0])]
    for number, reply in enumerate(_OTHER_POINTS[:replies], 1):
        others = [point for point in _OTHER_POINTS if point != reply]
        chance.shuffle(others)
        copy = data.copy()
        copy[places] = np.array([reply, *others])[data[places]]
        copy[1] -= _HAS_SIBLING * (number == replies)
        parts.append(copy.tobytes())
    return b"".join(parts)


class _Branch:
    """`places` are the offsets of its points, which are numbers from 0 to 223."""

    def __init__(self, chance: random.Random, labeled: bool) -> None:
        self._chance, self._labeled = chance, labeled
        self.data, self.places = bytearray(), list[int]()

    def grow(self, line: list[int], until: int, *, has_sibling: bool) -> None:
        """Adds the line's last move, and variations after it until there are that many bytes.

        As in a proof, Black has one or two moves and White may have dozens.
        """
        chance, start = self._chance, len(self.data)
        self.places.append(start)
        self.data += bytes([line[-1], _HAS_SIBLING * has_sibling])
        if self._labeled:
            self._add_texts(start)
        room = (until - len(self.data)) // (8 if self._labeled else 2)
        if room <= 0 or len(line) == _LONGEST_LINE:
            self.data[start + 1] |= _IS_LEAF
            return
        count = min(room, chance.choice([1, 1, 2] if len(line) % 2 else [1, 2, 3, 6, 40]))
        points = [
            point
            for point in chance.sample(range(len(_OTHER_POINTS)), count + len(line))
            if point not in line
        ]
        for left in range(count, 0, -1):
            share = (until - len(self.data)) // left
            self.grow([*line, points[left - 1]], len(self.data) + share, has_sibling=left > 1)

    def _add_texts(self, start: int) -> None:
        chance = self._chance
        texts = [chance.choice(["a", "c", "胜", f"W{chance.randrange(99)}", f"{chance.randrange(100)}%"])]
        self.data[start + 1] |= _HAS_LABEL
        if chance.random() < 0.02:
            self.data[start + 1] |= _HAS_COMMENT
            texts.insert(0, f"黑棋必胜，白棋最强的防守是第 {chance.randrange(10_000)} 路变化")
        self.data += b"\x00\x01"
        for text in texts:
            self.data += (raw := text.encode("gbk")) + bytes(2 - len(raw) % 2)
