"""Reads pasted text as one game or, if it lists strings of moves, as several."""

from collections.abc import Iterator
from dataclasses import replace

from wuzi.records.errors import RecordError, quoted, record_or_error
from wuzi.records.formats.move_list.pasted_text import PastedText
from wuzi.records.formats.move_list.several_games import listed_games
from wuzi.records.formats.move_list.writer import NO_MOVES
from wuzi.records.phrases import phrase
from wuzi.records.read_options import ReadOptions
from wuzi.records.record import Note, Record, note
from wuzi.records.score_sheet import ScoreSheet, record_from_sheet
from wuzi.records.text import NumberedLines, filled_lines
from wuzi.records.typed_moves import normalized, refuse_chess


def read(text: str, options: ReadOptions) -> Iterator[Record | RecordError]:
    lines = [(number, normalized(line)) for number, line in filled_lines(text)]
    refuse_chess(text)
    listed = listed_games(lines)
    if len(listed.games) < 2:
        yield record_or_error(_game, lines, options)
        return
    if not listed.are_apart and isinstance(whole := record_or_error(_game, lines, options), Record):
        joined = note("lines_joined", phrase("lines_joined", count=len(listed.games)))
        yield replace(whole, notes=(*whole.notes, joined))
        return
    for line in listed.games:
        game = record_or_error(_game, [*listed.heading, line], options)
        yield replace(game, notes=game.notes + _skipped(listed.skipped)) if isinstance(game, Record) else game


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
    notes = record.notes + _skipped(page.skipped)
    return replace(record, rule=named.rule, foreign_rule=named.foreign, notes=notes)


def _skipped(lines: NumberedLines) -> tuple[Note, ...]:
    if not lines:
        return ()
    (number, line), more = lines[0], len(lines) - 1
    key = "lines_skipped" if more else "line_skipped"
    return (note("text_skipped", phrase(key, line=number, text=quoted(line), count=more)),)
