"""Move lists as people type or paste them, such as `h8i9h10` or `1. h8 i9 2. h10 1-0`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from wuzi.records.checking import plain_moves
from wuzi.records.errors import RecordError, attempt, quoted
from wuzi.records.hints import USUAL_SIZE, Hints
from wuzi.records.pasted_text import COMMENT, PastedText
from wuzi.records.record import Note, Record
from wuzi.records.results import five_maker, five_maker_without_rule
from wuzi.records.rule_names import CARO, RULE_NAMES
from wuzi.records.text import Lines, filled_lines
from wuzi.records.tree import line_of_play
from wuzi.records.typed_moves import Sheet, folded, refuse_chess
from wuzi.rules import Point

_STRING = re.compile(r"(?:[a-z][0-9]{1,2}|pass){3,2000}", re.IGNORECASE)
_NO_MOVES = "# no moves"


def read(text: str, hints: Hints) -> Iterator[Record | RecordError]:
    lines = [(number, folded(line)) for number, line in filled_lines(text)]
    refuse_chess(text)
    whole = attempt(_game, lines, hints)
    strings = [pair for pair in lines if COMMENT.sub("", pair[1]).strip()]
    if len(strings) < 2 or not all(_STRING.fullmatch(COMMENT.sub("", line).strip()) for _, line in strings):
        yield whole
    elif isinstance(whole, RecordError):
        # One string to a line, and they are no one game: a list of games or puzzles.
        for line in strings:
            yield attempt(_game, [line], hints)
    else:
        note = Note("lines_joined", f"The {len(strings)} lines were read as one game.")
        yield replace(whole, notes=(*whole.notes, note))


def _game(lines: Lines, hints: Hints) -> Record:
    page = PastedText(lines)
    if page.is_prose and not (len(lines) == 1 and lines[0][1].startswith(_NO_MOVES)):
        cause = "This is not a game record in a format that Wuzi knows, nor a list of moves like h8 i9 j10."
        raise RecordError("unknown_format", cause, page.mixed[0][0] if page.mixed else None)
    if not hints.rule:
        page.refuse_other_games()
    sheet = Sheet()
    for number, line in page.moves:
        sheet.add_line(line, number)
    record, named = record_from(sheet, hints, page.size), page.rule
    notes = record.notes
    if page.skipped:
        number, line = page.skipped[0]
        more = f", and so were {len(page.skipped) - 1} more" if len(page.skipped) > 1 else ""
        notes += (Note("text_skipped", f"Line {number}, {quoted(line)}, was skipped as text{more}."),)
    return replace(record, rule=named.rule, foreign_rule=named.foreign, notes=notes)


def record_from(sheet: Sheet, hints: Hints, stated_size: int | None) -> Record:
    size, notes = (stated_size, ()) if stated_size else hints.size_or()
    moves = sheet.moves
    for number, (point, line, _) in enumerate(moves, 1):
        if point and not (point.x < size and 0 <= point.y < size):
            advice = " If the board is larger, give its size." if notes else ""
            raise RecordError(
                "damaged_record", f"{point} is off the {size}x{size} board.{advice}", line, number
            )
    if hints.rows_from_top:
        moves = [
            move._replace(point=move.point and Point(move.point.x, size - 1 - move.point.y)) for move in moves
        ]
    nodes = list(line_of_play(size, moves))
    for index, choice in sheet.choices.items():
        nodes[index] = replace(nodes[index], choices=(choice,))
    return Record(
        size=size, black_seat=sheet.black_seat, winner=sheet.winner, nodes=tuple(nodes), notes=notes
    )


def write(record: Record) -> str:
    """One line. It has a comment only if it would otherwise be read as another game."""
    moves = "".join(str(node.point or "pass") for node in plain_moves(record, "A move string", passes=True))
    remarks = [] if record.size == USUAL_SIZE else [f"{record.size}x{record.size}"]
    if five_maker_without_rule(record) != five_maker(record):
        remarks.append(RULE_NAMES[record.rule] if record.rule else CARO)
    start = [moves, "#"] if moves and remarks else [moves or _NO_MOVES]
    return " ".join(start + remarks) + "\n"
