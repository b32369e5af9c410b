"""PlayOK's text: tags as in chess's PGN, and then moves in which the two seats take turns."""

import re
from collections.abc import Iterator
from dataclasses import replace

from wuzi.records.errors import RecordError, damaged, quoted, record_or_error, too_large
from wuzi.records.other_games import other_game
from wuzi.records.phrases import phrase
from wuzi.records.read_options import ReadOptions, checked_size
from wuzi.records.record import Record
from wuzi.records.score_sheet import ScoreSheet, record_by_seats
from wuzi.records.size_limits import MAX_LIST_BYTES
from wuzi.records.text import one_line
from wuzi.records.typed_moves import normalized, refuse_chess

START = re.compile(r'^[ \t]*\[[A-Za-z]{1,30} +"', re.MULTILINE)

_TAG = re.compile(r'\[([A-Za-z]{1,30}) +"(.{0,1000}?)"\] *(?=\[[A-Za-z]{1,30} +"|[^"]{0,9}(?:[0-9]|$))')
_GOMOKU = "61"
# Rating programs take chess's PGN, so tournaments of any game are written with a token move or two of chess.
_CHESS_OPENING = re.compile(r"(?:1 ?\. ?)?(?:[a-h][34]|N[acfh]3)\b")
_BEYOND_CHESSBOARD = re.compile(r"\b(?:[i-z][0-9]{1,2}|[a-h](?:9|[12][0-9]))\b")


def read(text: str, options: ReadOptions) -> Iterator[Record | RecordError]:
    tags, moves, length = dict[str, str](), list[tuple[int, str]](), 0
    start = START.search(text)
    assert start
    for number, raw in enumerate(_lines(text, start.start()), text.count("\n", 0, start.start()) + 1):
        line, offset = raw.strip(), 0
        length += len(raw) + 1
        while length <= MAX_LIST_BYTES and (tag := _TAG.match(line, offset)):
            if moves or tag[1].lower() in tags:
                yield record_or_error(_game, tags, moves, options)
                tags, moves, length = {}, [], len(raw)
            tags[tag[1].lower()], offset = one_line(tag[2].replace('\\"', '"')), tag.end()
        if length > MAX_LIST_BYTES:
            raise too_large(phrase("limit_game", bytes=MAX_LIST_BYTES), number)
        if line[offset:]:
            moves.append((number, line[offset:]))
    yield record_or_error(_game, tags, moves, options)


def _lines(text: str, offset: int) -> Iterator[str]:
    return (match[0] for match in re.compile("^.*", re.MULTILINE).finditer(text, offset))


def _game(tags: dict[str, str], lines: list[tuple[int, str]], options: ReadOptions) -> Record:
    kind, _, stated = (part.strip() for part in tags.get("gametype", "").partition(","))
    if kind and kind != _GOMOKU:
        raise RecordError("other_game", phrase("playok_type", text=quoted(kind)))
    if not kind:
        text = " ".join(line for _, line in lines)
        refuse_chess(text)
        if "fen" in tags or "eco" in tags:
            raise other_game("chess")
        if not options.rule and _CHESS_OPENING.match(text) and not _BEYOND_CHESSBOARD.search(text):
            raise other_game("chess").advising(phrase("give_rule"))
        if not lines:
            raise RecordError("unknown_format", phrase("playok_empty"))
    size = re.match("[0-9]{1,9}", stated)
    if stated and not size:
        raise damaged(phrase("playok_size", text=quoted(stated)))
    sheet = ScoreSheet(by_seat=True)
    sheet.set_result(tags.get("result", ""))
    for number, line in lines:
        sheet.add_line(re.sub(r"\{[^{}]*\}", " ", normalized(line)), number)
    record = record_by_seats(sheet, options, size and checked_size(int(size[0]), int(size[0])))
    # The Black tag names the player who opened, who may have ended with White.
    names = tags.get("black", ""), tags.get("white", "")
    black, white = names[::-1] if record.black_seat else names
    event, date = (tags.get(name, "").strip("?") for name in ("event", "date"))
    return replace(record, black=black, white=white, event=event, date=date)
