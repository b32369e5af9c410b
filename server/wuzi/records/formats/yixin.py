"""Yixin-Board's .sav. Its rows and columns count from 0 at the top left."""

import re

from wuzi.records.errors import damaged, quoted
from wuzi.records.phrases import phrase
from wuzi.records.read_options import ReadOptions, checked_size
from wuzi.records.record import Record
from wuzi.records.text import filled_lines
from wuzi.records.tree import ListedMove, line_of_play
from wuzi.rules import Point

_NUMBER = re.compile("[0-9]{1,9}")
_MOVE = re.compile(r"([0-9]{1,9})[\s,;]+([0-9]{1,9})")


def is_sav(text: str) -> bool:
    """Whether the text begins with the height, the width and the number of moves, each on a line."""
    lines = filled_lines(text)
    is_list = len(lines) == 3 or (len(lines) > 3 and not _NUMBER.fullmatch(lines[3][1]))
    return is_list and all(_NUMBER.fullmatch(line) for _, line in lines[:3])


def read(text: str, _options: ReadOptions) -> Record:
    (top, height), (_, width), (count_line, count), *lines = filled_lines(text)
    size, moves = checked_size(int(width), int(height), top), list[ListedMove]()
    for number, line in lines:
        match = _MOVE.fullmatch(line)
        if match is None or max(int(match[1]), int(match[2])) >= size:
            cause = phrase("sav_move", text=quoted(line), size=size)
            raise damaged(cause, number, len(moves) + 1)
        moves.append(ListedMove(Point(int(match[2]), size - 1 - int(match[1])), number))
    if len(moves) != int(count):
        raise damaged(phrase("sav_count", stated=int(count), found=len(moves)), count_line)
    return Record(size=size, nodes=line_of_play(size, moves))
