"""The .pos of RenLib and Yixin-Board: a count, then one byte for each move, from 0 at the top left."""

from wuzi.records.record import Record
from wuzi.records.tree import ListedMove, line_of_play
from wuzi.rules import Point

_SIZE = 15


def is_pos(data: bytes) -> bool:
    """The format has no signature: only a count, and that many points."""
    return len(data) > 1 and data[0] == len(data) - 1 and max(data[1:]) < _SIZE**2


def read(data: bytes) -> Record:
    moves = (ListedMove(Point(byte % _SIZE, _SIZE - 1 - byte // _SIZE)) for byte in data[1:])
    return Record(size=_SIZE, nodes=line_of_play(_SIZE, moves))
