"""Piskvork's .psq, which the Gomocup referee also writes, and its older .rec."""

import re
from dataclasses import replace
from itertools import takewhile
from typing import get_args

from wuzi.records.errors import damaged, quoted
from wuzi.records.phrases import phrase
from wuzi.records.plain_moves import plain_moves, stones_of
from wuzi.records.read_options import USUAL_SIZE, ReadOptions, checked_size
from wuzi.records.record import Node, Note, Record, Winner, note
from wuzi.records.results import WINNERS
from wuzi.records.rule_names import CARO, RULE_NAMES, rule_named
from wuzi.records.text import NumberedLines, filled_lines, one_line
from wuzi.records.tree import ListedMove, line_of_play
from wuzi.rules import Point, Reason
from wuzi.rules.settings import MAX_SIZE

_Moves = list[tuple[int, re.Match[str]]]

PSQ_START = re.compile(r"^[ \t]*piskvorky\b(?= *\d)", re.IGNORECASE | re.MULTILINE)

_HEADER = re.compile(
    r"piskvorky *([0-9]{1,9}) *x *([0-9]{1,9})(?:[ ,;\t]+\d+ *: *\d+[ ,;\t]+(\d))?(?!\d)", re.I
)
_MOVE = re.compile(r"(-?[0-9]{1,9}) ?[,;\t]\s*(-?[0-9]{1,9})(?: ?[,;\t]\s*(-?[0-9]{1,15}))?[,;]?")
_LIKE_A_MOVE = re.compile(r"-?\d+ ?[,;\t]|\w{0,2},\w{0,2},\d+$|\w{0,2},\d+$|\d+[ .]\d[ ,.\d]*$")
_END_CODE = re.compile(r"-?[0-9]{1,3}")
_REFEREE = re.compile(r"([012]) ?,(.*)")
_WUZI_LINE = re.compile(r"wuzi: rule=(.*) winner=(\w*) reason=(\w*)", re.IGNORECASE)
_TIMEOUT = "15"
_PISKVORK_SIZE = 20
_NO_NAME = "?"


def read_psq(text: str, _options: ReadOptions) -> Record:
    start = PSQ_START.search(text)
    assert start
    (number, heading), *lines = filled_lines(
        "\n" * text.count("\n", 0, start.start()) + text[start.start() :]
    )
    header = _HEADER.match(heading)
    if header is None:
        raise damaged(phrase("psq_heading"), number)
    size = checked_size(int(header[1]), int(header[2]), number)
    moves, rest = _split(lines)
    nodes, notes = _play(moves, size, origin=1)
    record = Record(size=size, nodes=nodes, notes=notes)
    # Wuzi's or the referee's line is the fourth after the moves, or the second if there are no names. It is
    # looked for only there, so that no name is mistaken for it.
    if len(rest) in (2, 4) and _END_CODE.fullmatch(rest[-2][1]):
        if ours := _WUZI_LINE.fullmatch(rest[-1][1]):
            record, rest = _with_wuzi_line(record, *ours.groups()), rest[:-1]
        elif referee := _REFEREE.fullmatch(rest[-1][1]):
            record, rest = _with_referee_line(record, referee[1], one_line(referee[2])), rest[:-1]
    names = [one_line(line) for _, line in rest[:2]] if len(rest) > 1 else ["", ""]
    _check_ending(rest, names=len(rest) > 1)
    black, white = ("" if name == _NO_NAME else name for name in (names[::-1] if header[3] == "1" else names))
    return replace(record, black=black, white=white)


def is_rec(text: str) -> bool:
    """Whether the text is two names, and then moves."""
    lines = [line for _, line in filled_lines(text)]
    return [bool(_MOVE.fullmatch(line)) for line in lines[:3]] == [False, False, True]


def read_rec(text: str, options: ReadOptions) -> Record:
    (_, black), (_, white), *lines = filled_lines(text)
    moves, rest = _split(lines)
    _check_ending(rest, names=False)
    size, assumed = options.size_or(_likely_size(moves))
    nodes, notes = _play(moves, size, origin=0)
    return Record(size=size, black=one_line(black), white=one_line(white), nodes=nodes, notes=assumed + notes)


def _likely_size(moves: _Moves) -> int:
    """Piskvork's own 20 for a game that needs the room, or opens on that board's center."""
    points = [(int(move[1]), int(move[2])) for _, move in moves]
    needed = max(map(max, points)) + 1
    if needed <= USUAL_SIZE and points[0] != (_PISKVORK_SIZE // 2, _PISKVORK_SIZE // 2):
        return USUAL_SIZE
    return needed if _PISKVORK_SIZE < needed <= MAX_SIZE else _PISKVORK_SIZE


def _split(lines: NumberedLines) -> tuple[_Moves, NumberedLines]:
    matches = takewhile(lambda pair: pair[1], ((number, _MOVE.fullmatch(line)) for number, line in lines))
    moves = [(number, match) for number, match in matches if match]
    return moves, lines[len(moves) :]


def _play(lines: _Moves, size: int, origin: int) -> tuple[tuple[Node, ...], tuple[Note, ...]]:
    moves = list[ListedMove]()
    for number, match in lines:
        x, down = int(match[1]) - origin, int(match[2]) - origin
        if not (0 <= x < size and 0 <= down < size):
            cause = phrase("off_board", point=f"{match[1]},{match[2]}", size=size)
            raise damaged(cause, number, len(moves) + 1)
        moves.append(
            ListedMove(Point(x, size - 1 - down), number, max(0, int(match[3])) if match[3] else None)
        )
    notes: tuple[Note, ...] = ()
    if any(move.point == moves[-1].point for move in moves[:-1]):
        last = moves.pop()
        notes = (note("last_move_dropped", phrase("last_move_dropped", point=last.point)),)
    return line_of_play(size, moves), notes


def _check_ending(rest: NumberedLines, *, names: bool) -> None:
    """After the moves come two names or none, and perhaps an end code. Anything else is a damaged move."""
    codes = rest[2:] if names else rest
    is_sound = len(codes) <= 1 and all(_END_CODE.fullmatch(line) for _, line in codes)
    if not is_sound or any(_LIKE_A_MOVE.match(line) for _, line in rest):
        ends_well = names and len(codes) > 1 and _END_CODE.fullmatch(codes[0][1])
        number, line = codes[1] if ends_well and not _LIKE_A_MOVE.match(rest[0][1]) else rest[0]
        raise damaged(phrase("psq_move", text=quoted(line)), number)


def _with_referee_line(record: Record, digit: str, tournament: str) -> Record:
    """The referee's 1 and 2 are not colors. Whoever made the last legal move won."""
    named, last_mover = rule_named(tournament), record.nodes[-1].color
    return replace(
        record,
        rule=named.rule,
        foreign_rule=CARO if named.foreign == CARO else "",
        event=tournament,
        winner="draw" if digit == "0" else WINNERS[last_mover] if last_mover else None,
    )


def _with_wuzi_line(record: Record, rule: str, winner: str, reason: str) -> Record:
    named = rule_named(rule)
    return replace(
        record,
        rule=named.rule,
        foreign_rule=named.foreign,
        winner=next((known for known in get_args(Winner) if known == winner.lower()), None),
        reason=next((known for known in get_args(Reason) if known == reason.lower()), None),
    )


def write(record: Record) -> str:
    lines = [f"Piskvorky {record.size}x{record.size}, 0:0, 0"]
    for node, point in stones_of(plain_moves(record, ".psq")):
        lines.append(f"{point.x + 1},{record.size - point.y},{node.spent or 0}")
    lines += [_name(record.black), _name(record.white), _TIMEOUT if record.reason == "timeout" else "0"]
    # The format has no place for these, and the referee's last line can only say that the last mover won.
    rule = RULE_NAMES[record.rule] if record.rule else one_line(record.foreign_rule)
    if rule or record.winner or record.reason:
        lines.append(f"Wuzi: rule={rule} winner={record.winner or ''} reason={record.reason or ''}")
    return "\n".join(lines) + "\n"


def _name(name: str) -> str:
    line = one_line(name) or _NO_NAME
    return f'"{line}"' if _LIKE_A_MOVE.match(line) else line
