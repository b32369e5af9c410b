"""A game as a sequence of written words, which move lists, links and PlayOK's text all are."""

import re
from dataclasses import replace

from wuzi.records.errors import RecordError, damaged, quoted, too_large
from wuzi.records.phrases import phrase
from wuzi.records.read_options import ReadOptions
from wuzi.records.record import Choice, Record, Winner, note
from wuzi.records.results import WINNERS, five_maker, winner_named
from wuzi.records.size_limits import MAX_TREE_DEPTH
from wuzi.records.tree import COLORS, ListedMove, line_of_play
from wuzi.records.typed_moves import Token, normalized, points_in, tokens_of
from wuzi.rules import SEATS, Color, Opening, Point, Seat, other
from wuzi.rules.settings import MAX_SIZE

_BRACKETED = re.compile(r"\([^()]*\)")
_POINTS_BY_NAME = {str(Point(x, y)): Point(x, y) for x in range(MAX_SIZE) for y in range(MAX_SIZE)}
# Swap2 lets a player choose a color after three stones, or after five.
_CHOICE_POINTS = 3, 5


def parse_moves(text: str) -> list[Point | None]:
    """Parse a string that holds moves and nothing else. A pass is None."""
    # This is a fast path for databases, which hold millions of moves written the plain way.
    points = list(map(_POINTS_BY_NAME.get, text.split()))
    if None not in points and len(points) <= MAX_TREE_DEPTH:
        return points
    sheet = ScoreSheet()
    sheet.add_line(normalized(text), None)
    return [move.point for move in sheet.moves]


class ScoreSheet:
    """Collects a game line by line. Move numbers and colors must agree with the moves, or a move was lost.

    `by_seat` is for PlayOK, where every word takes a turn, whether it is a stone, a choice of color or `--`.
    """

    def __init__(self, *, by_seat: bool = False) -> None:
        self.moves = list[ListedMove]()
        self.choices = dict[int, Choice]()
        self.black_seat: Seat = 0
        self._by_seat = by_seat
        self._turns = 0
        self._label: Color | None = None
        self._has_labels = False
        self._has_ended = False
        self._result = ""

    @property
    def winner(self) -> Winner | None:
        winner = winner_named(self._result) if self._result else None
        if self.black_seat and winner in ("black", "white") and self._result[0].isdigit():
            return WINNERS[Color(winner).opponent]
        return winner

    def set_result(self, text: str) -> None:
        self._result = text.strip()

    def add_line(self, line: str, number: int | None) -> None:
        try:
            if points_in(" ".join(_BRACKETED.findall(line))) and points_in(_BRACKETED.sub(" ", line)):
                raise damaged(phrase("list_brackets"))
            for token in tokens_of(line):
                self._add(token, number)
        except RecordError as error:
            error.line, error.move = number, len(self.moves) + 1
            raise

    def _add(self, token: Token, line: int | None) -> None:
        kind, text = token
        if kind in ("point", "pass"):
            self._play(Point.parse(re.sub("[ ,-]", "", text)) if kind == "point" else None, line)
        elif kind == "result":
            self._result, self._has_ended = text, bool(self.moves)
        elif kind == "number":
            number = int(text.strip("第手"))
            if number not in (self._turns + 1, self._turns // 2 + 1):
                raise damaged(phrase("list_number", number=number))
        elif kind == "color" and self._may_choose:
            seat = SEATS[self._turns % 2]
            self.choices[len(self.moves)] = Choice(seat, color=Color(text))
            self.black_seat = seat if text == "black" else other(seat)
            self._turns += 1
        elif kind in ("label", "color"):
            self._label, self._has_labels = Color.BLACK if text[0] in "b黑" else Color.WHITE, True
        elif kind == "slot":
            if not (self._by_seat or self.choices):
                raise damaged(phrase("list_dashes"))
            self._turns += 1
        else:
            raise damaged(phrase("list_move", text=quoted(text)))

    @property
    def _may_choose(self) -> bool:
        return self._by_seat or (len(self.moves) in _CHOICE_POINTS and not self._has_labels)

    def _play(self, point: Point | None, line: int | None) -> None:
        if self._has_ended:
            raise damaged(phrase("list_after_result"))
        if self._has_labels and self._label is not COLORS[len(self.moves) % 2]:
            raise damaged(phrase("list_colors"))
        if len(self.moves) == MAX_TREE_DEPTH:
            raise too_large(phrase("limit_moves", most=MAX_TREE_DEPTH))
        self.moves.append(ListedMove(point, line))
        self._turns += 1
        self._label = None


def record_from_sheet(sheet: ScoreSheet, options: ReadOptions, stated_size: int | None) -> Record:
    size, notes = (stated_size, ()) if stated_size else options.size_or()
    moves = sheet.moves
    for number, (point, line, _) in enumerate(moves, 1):
        if point and not (point.x < size and 0 <= point.y < size):
            error = damaged(phrase("off_board", point=point, size=size), line, number)
            raise error.advising(phrase("give_size")) if notes else error
    if options.rows_from_top:
        moves = [
            move._replace(point=move.point and Point(move.point.x, size - 1 - move.point.y)) for move in moves
        ]
    nodes = list(line_of_play(size, moves))
    for index, choice in sheet.choices.items():
        nodes[index] = replace(nodes[index], choices=(choice,))
    return Record(
        size=size, black_seat=sheet.black_seat, winner=sheet.winner, nodes=tuple(nodes), notes=notes
    )


def record_by_seats(sheet: ScoreSheet, options: ReadOptions, size: int | None) -> Record:
    """The record of a PlayOK game, whose result goes by seat and not by color."""
    record = record_from_sheet(sheet, options._replace(rows_from_top=False), size)
    if sheet.choices:
        record = replace(record, opening=Opening.SWAP2)
    if not record.black_seat or record.winner in (None, "draw"):
        return record
    if maker := five_maker(record):
        return replace(record, winner=WINNERS[maker])
    doubt = note("result_doubtful", phrase("swapped_score"))
    return replace(record, notes=(*record.notes, doubt))
