"""PlayOK's text: tags as in chess's PGN, and then moves in which the two seats take turns."""

import re
from collections.abc import Iterator
from dataclasses import replace

from wuzi.records.errors import RecordError, attempt, damaged, quoted, too_large
from wuzi.records.hints import Hints, square
from wuzi.records.limits import MAX_LIST_BYTES
from wuzi.records.move_list import record_from
from wuzi.records.other_games import other_game
from wuzi.records.record import Note, Record
from wuzi.records.results import WINNERS, five_maker
from wuzi.records.source import in_words
from wuzi.records.text import one_line
from wuzi.records.typed_moves import Sheet, folded, refuse_chess
from wuzi.rules import Opening

START = re.compile(r'^[ \t]*\[[A-Za-z]{1,30} +"', re.MULTILINE)

_TAG = re.compile(r'\[([A-Za-z]{1,30}) +"(.{0,1000}?)"\] *(?=\[[A-Za-z]{1,30} +"|[^"]{0,9}(?:[0-9]|$))')
_GOMOKU = "61"


def read(text: str, hints: Hints) -> Iterator[Record | RecordError]:
    tags, moves, length = dict[str, str](), list[tuple[int, str]](), 0
    start = START.search(text)
    assert start
    for number, raw in enumerate(_lines(text, start.start()), text.count("\n", 0, start.start()) + 1):
        line, offset = raw.strip(), 0
        length += len(raw) + 1
        while length <= MAX_LIST_BYTES and (tag := _TAG.match(line, offset)):
            if moves or tag[1].lower() in tags:
                yield attempt(_game, tags, moves, hints)
                tags, moves, length = {}, [], len(raw)
            tags[tag[1].lower()], offset = one_line(tag[2].replace('\\"', '"')), tag.end()
        if length > MAX_LIST_BYTES:
            raise too_large(f"{in_words(MAX_LIST_BYTES)} for one game", number)
        if line[offset:]:
            moves.append((number, line[offset:]))
    yield attempt(_game, tags, moves, hints)


def _lines(text: str, offset: int) -> Iterator[str]:
    return (match[0] for match in re.compile("^.*", re.MULTILINE).finditer(text, offset))


def _game(tags: dict[str, str], lines: list[tuple[int, str]], hints: Hints) -> Record:
    kind, _, stated = (part.strip() for part in tags.get("gametype", "").partition(","))
    if kind and kind != _GOMOKU:
        raise other_game(f"PlayOK's game type {quoted(kind)}")
    if not kind:
        refuse_chess(" ".join(line for _, line in lines))
        if "fen" in tags or "eco" in tags:
            raise other_game("chess")
        if not lines:
            raise RecordError("unknown_format", "There are tags, but no game type and no moves.")
    size = re.match("[0-9]{1,9}", stated)
    if stated and not size:
        raise damaged(f"{quoted(stated)} in the GameType tag is not a board's size.")
    sheet = Sheet(by_seat=True)
    sheet.set_result(tags.get("result", ""))
    for number, line in lines:
        sheet.add_line(re.sub(r"\{[^{}]*\}", " ", folded(line)), number)
    record = by_seats(sheet, hints, size and square(int(size[0]), int(size[0])))
    # The Black tag names whoever opened, who may have ended with White.
    names = tags.get("black", ""), tags.get("white", "")
    black, white = names[::-1] if record.black_seat else names
    event, date = (tags.get(name, "").strip("?") for name in ("event", "date"))
    return replace(record, black=black, white=white, event=event, date=date)


def by_seats(sheet: Sheet, hints: Hints, size: int | None) -> Record:
    record = record_from(sheet, hints._replace(rows_from_top=False), size)
    if sheet.choices:
        record = replace(record, opening=Opening.SWAP2)
    if not record.black_seat or record.winner in (None, "draw"):
        return record
    if maker := five_maker(record):
        return replace(record, winner=WINNERS[maker])
    doubt = Note("result_doubtful", "The players swapped. The result was read with the opener's score first.")
    return replace(record, notes=(*record.notes, doubt))
