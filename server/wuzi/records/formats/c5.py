"""The Chinese computer-games contest's format: `{[C5][Black][White][result][date][event];B(H,8);W(I,9)}`."""

import re
from collections.abc import Iterator

from wuzi.records.errors import RecordError, damaged, quoted, record_or_error, too_large
from wuzi.records.other_games import is_connect6, other_game
from wuzi.records.phrases import phrase
from wuzi.records.plain_moves import cannot_write, plain_moves, stones_of
from wuzi.records.read_options import ReadOptions
from wuzi.records.record import Node, Record, Winner
from wuzi.records.results import five_maker, five_maker_without_rule, winner_named
from wuzi.records.size_limits import MAX_TREE_DEPTH
from wuzi.records.text import LineCounter, one_line
from wuzi.records.tree import Tree
from wuzi.rules import Color, Point

START = re.compile(
    r"[{｛]\s*(?:[\[{]\s*)?C([56])(?=\s*(?:[\[\]};；]|B\())(?:\s*\]|(?<=\{C[56])\})?", re.IGNORECASE
)

_SIZE = 15
_MAX_FIELDS = 50
_TOKEN = re.compile(
    r"""[\s;；,，]*(?:
        (?P<move>(?P<color>[BW])\s*[(（]\s*(?P<column>[A-Z])\s*(?:[,，]\s*)?(?P<row>[0-9]{1,2})\s*[)）])
        | (?P<mark>MARK\s*\[[^\[\]]*\])
        | \[(?P<field>(?:[^\[\]]|\[[^\[\]]{0,100}\]){0,1000})\]
        | (?P<end>[}｝])
        | (?P<bare>(?:(?!\b[BW]\s{0,9}[(（])[^\[\]{}｝;；\n]){1,1000})
        | (?P<other>.|\Z)
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_POINT = re.compile(r"[A-Z],[0-9]{1,2}\)", re.IGNORECASE)
_STRAY_MOVE = re.compile(r"\b[BW]\([A-Z],\d+\)", re.IGNORECASE)
_RESULTS: dict[Winner | None, str] = {"black": "先手胜", "white": "后手胜", "draw": "平局", None: "未知结果"}
_IS_RESULT = re.compile(r"(?:先手|[后後]手|[黑白][方棋]?)[胜勝]|和棋?|平局|未知(?:结果)?")
# The format has no escapes, so its punctuation is written full-width in a name.
_TO_FULL_WIDTH = str.maketrans("[]{};()", "［］〔〕；（）")


def read(text: str, _options: ReadOptions) -> Iterator[Record | RecordError]:
    lines, start = LineCounter(text), START.search(text)
    while start:
        if start[1] == "6":
            raise other_game("Connect6", lines.at(start.start()))
        fields, moves, end = _split(text, start.end(), lines)
        start = START.search(text, end)
        if stray := _STRAY_MOVE.search(text, end, start.start() if start else len(text)):
            raise damaged(phrase("c5_after_end"), lines.at(stray.start()))
        yield record_or_error(_game, fields, moves, lines)


def _split(text: str, offset: int, lines: LineCounter) -> tuple[list[str], list[re.Match[str]], int]:
    fields, moves = list[str](), list[re.Match[str]]()
    for token in _TOKEN.finditer(text, offset):
        kind = token.lastgroup or "other"
        if kind == "end":
            return fields, moves, token.end()
        if kind == "move":
            moves.append(token)
        elif not moves and (kind == "field" or (kind == "bare" and not _POINT.search(token[kind]))):
            fields.append(one_line(token[kind]))
        elif not token[kind]:
            break
        elif kind != "mark":
            found = quoted(text[token.start(kind) :][:40].partition(";")[0].strip())
            raise damaged(phrase("c5_move", text=found), lines.at(token.start(kind)), len(moves) + 1)
        if len(moves) > MAX_TREE_DEPTH or len(fields) > _MAX_FIELDS:
            raise too_large(phrase("limit_fields", most=MAX_TREE_DEPTH, fields=_MAX_FIELDS), lines.at(offset))
    raise damaged(phrase("c5_unclosed"), lines.at(len(text.rstrip())))


def _game(fields: list[str], moves: list[re.Match[str]], lines: LineCounter) -> Record:
    tree = Tree(_SIZE)
    tree.add(Node())
    for index, move in enumerate(moves):
        color = Color.BLACK if move["color"] in "Bb" else Color.WHITE
        point = Point(ord(move["column"].lower()[0]) - ord("a"), int(move["row"]) - 1)
        try:
            tree.add(Node(parent=index, color=color, point=point))
        except RecordError as error:
            error.line = lines.at(move.end())
            raise
    if is_connect6(tree.nodes):
        raise other_game("Connect6")
    # Some files leave fields out, so the result is found first. The names come before it, and the date and
    # the event after it.
    places = [at for at, field in enumerate(fields) if _IS_RESULT.fullmatch(field)]
    at = places[0] if places and len(fields) < 5 and 2 not in places else 2
    black, white, *_ = *fields[:at], "", ""
    result, date, event, *_ = *fields[at:], "", "", ""
    winner = winner_named(result)
    return Record(black=black, white=white, winner=winner, date=date, event=event, nodes=tuple(tree.nodes))


def write(record: Record) -> str:
    if record.size != _SIZE:
        raise cannot_write(phrase("cannot_hold_size", format="C5", size=record.size))
    moves = stones_of(plain_moves(record, "C5"))
    if record.winner is None and five_maker_without_rule(record) not in (None, five_maker(record)):
        raise cannot_write(phrase("cannot_hold_rule", format="C5"))
    fields = "C5", record.black, record.white, _RESULTS[record.winner], record.date, record.event
    heading = "".join(f"[{one_line(field[:1000]).translate(_TO_FULL_WIDTH)}]" for field in fields)
    stones = (
        f";{'BW'[at % 2]}({chr(ord('A') + point.x)},{point.y + 1})" for at, (_, point) in enumerate(moves)
    )
    return "{" + heading + "".join(stones) + "}\n"
