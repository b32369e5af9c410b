"""Reads pasted text as one game or, if each line is a string of moves, perhaps as several."""

import re
from collections.abc import Iterator
from dataclasses import replace

from wuzi.records.errors import RecordError, quoted, record_or_error
from wuzi.records.formats.move_list.pasted_text import COMMENT, PastedText
from wuzi.records.formats.move_list.writer import NO_MOVES
from wuzi.records.phrases import phrase
from wuzi.records.read_options import ReadOptions
from wuzi.records.record import Record, note
from wuzi.records.score_sheet import ScoreSheet, record_from_sheet
from wuzi.records.text import NumberedLines, filled_lines
from wuzi.records.typed_moves import normalized, refuse_chess

_STRING = re.compile(r"(?:[a-z][0-9]{1,2}|pass){3,2000}", re.IGNORECASE)


def read(text: str, options: ReadOptions) -> Iterator[Record | RecordError]:
    lines = [(number, normalized(line)) for number, line in filled_lines(text)]
    refuse_chess(text)
    whole = record_or_error(_game, lines, options)
    strings = [pair for pair in lines if COMMENT.sub("", pair[1]).strip()]
    if len(strings) < 2 or not all(_STRING.fullmatch(COMMENT.sub("", line).strip()) for _, line in strings):
        yield whole
    elif isinstance(whole, RecordError):
        # Each line is a string of moves, and together they are not one game. So this is a list of games or
        # puzzles.
        for line in strings:
            yield record_or_error(_game, [line], options)
    else:
        joined = note("lines_joined", phrase("lines_joined", count=len(strings)))
        yield replace(whole, notes=(*whole.notes, joined))


def _game(lines: NumberedLines, options: ReadOptions) -> Record:
    page = PastedText(lines)
    if page.is_prose and not (len(lines) == 1 and lines[0][1].startswith(NO_MOVES)):
        cause = phrase("unknown_text")
        raise RecordError("unknown_format", cause, page.mixed[0][0] if page.mixed else None)
    if not options.rule:
        page.refuse_other_games()
    sheet = ScoreSheet()
    for number, line in page.moves:
        sheet.add_line(line, number)
    record, named = record_from_sheet(sheet, options, page.size), page.rule
    notes = record.notes
    if page.skipped:
        number, line = page.skipped[0]
        more = len(page.skipped) - 1
        key = "lines_skipped" if more else "line_skipped"
        notes += (note("text_skipped", phrase(key, line=number, text=quoted(line), count=more)),)
    return replace(record, rule=named.rule, foreign_rule=named.foreign, notes=notes)
