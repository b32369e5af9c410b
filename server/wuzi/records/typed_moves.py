"""The words of a move list: points, passes, move numbers, colors and results."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from wuzi.records.errors import RecordError, damaged, quoted, too_large
from wuzi.records.limits import MAX_DEPTH
from wuzi.records.other_games import other_game
from wuzi.records.record import Choice, Winner
from wuzi.records.results import ANY_RESULT, WINNERS, winner_named
from wuzi.records.tree import COLORS, Move
from wuzi.rules import SEATS, Color, Point, Seat, other
from wuzi.rules.settings import MAX_SIZE

_POINT = r"[a-z][0-9]{1,2}(?![0-9])"
_GAP = r"""[\s,;_/|\\.。、·•'"“”‘’`+>→–—()\[\]!?:*=\u200b\ufeff]"""
_TOKEN = re.compile(
    rf"""(?P<result>{ANY_RESULT.replace(" ", "[ ]")})
    | (?P<pass>pass|停一手|虚着|弃权)
    | (?P<point>{_POINT} | [a-z](?:,[ ]?|[ -])[0-9]{{1,2}}(?![0-9.]))
    | (?P<label>(?:black|white|[bw])(?=[ ]?:) | [黑白][方棋]? | [bw](?=[ (\[]{{1,2}}[a-z],?[0-9]))
    | (?P<color>black|white)
    | (?P<slot>--)
    | (?P<number>第?[0-9]{{1,4}}手?)
    | (?P<gap>(?:{_GAP}|-(?!-)){{1,100}}|resign(?:s|ed)?\b|认输)
    | (?P<word>[^\W\d_]{{1,100}}|.)""",
    re.VERBOSE,
)
_LONE_POINT = re.compile(rf"(?<![a-z]){_POINT}")
_CHESS = re.compile(r"(?<!\w)(?:[KQRBN]x?[a-h][1-8]|[a-h]x[a-h][1-8]|O-O)(?!\w)")
_CHESS_BY_SQUARES = re.compile(r"\s*(?:1\. ?)?(?:([a-h])2-?\1[34]|g1-?f3) (?:([a-h])7-?\2[56]|g8-?f6)\b")
_BRACKETED = re.compile(r"\([^()]*\)")
_POINTS_BY_NAME = {str(Point(x, y)): Point(x, y) for x in range(MAX_SIZE) for y in range(MAX_SIZE)}
# Swap2 lets a player choose a color after three stones, or after five.
_CHOICE_POINTS = 3, 5


class Token(NamedTuple):
    kind: str
    text: str


def folded(text: str) -> str:
    """Full-width characters as plain ones, and single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).split())


def tokens_of(line: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(line.lower()):
        if match.lastgroup != "gap":
            yield Token(match.lastgroup or "word", match[0])


def points_in(text: str) -> list[Point]:
    return [Point.parse(name) for name in _LONE_POINT.findall(text.lower())]


def refuse_chess(text: str) -> None:
    if len(_CHESS.findall(text)) > 1 or _CHESS_BY_SQUARES.match(text):
        raise other_game("chess")


def parse_moves(text: str) -> list[Point | None]:
    """A string that holds moves and nothing else."""
    # A database holds millions of moves, all written the plain way.
    points = list(map(_POINTS_BY_NAME.get, text.split()))
    if None not in points and len(points) <= MAX_DEPTH:
        return points
    sheet = Sheet()
    sheet.add_line(folded(text), None)
    return [move.point for move in sheet.moves]


class Sheet:
    """Takes a game line by line. Numbers and colors must agree with the moves, or one was lost.

    `by_seat` is for PlayOK, where every word takes a turn, whether it is a stone, a choice of color or `--`.
    """

    def __init__(self, *, by_seat: bool = False) -> None:
        self.moves = list[Move]()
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
                raise damaged(
                    "Some moves are in brackets. If they are a variation, leave them out or use SGF."
                )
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
                raise damaged(f"The number {number} is out of step with the moves before it.")
        elif kind == "color" and self._may_choose:
            seat = SEATS[self._turns % 2]
            self.choices[len(self.moves)] = Choice(seat, color=Color(text))
            self.black_seat = seat if text == "black" else other(seat)
            self._turns += 1
        elif kind in ("label", "color"):
            self._label, self._has_labels = Color.BLACK if text[0] in "b黑" else Color.WHITE, True
        elif kind == "slot":
            if not (self._by_seat or self.choices):
                raise damaged("'--' is not a move. If it means a pass, write 'pass'.")
            self._turns += 1
        else:
            raise damaged(f"{quoted(text)} is not a move. Write a column and a row, like h8.")

    @property
    def _may_choose(self) -> bool:
        return self._by_seat or (len(self.moves) in _CHOICE_POINTS and not self._has_labels)

    def _play(self, point: Point | None, line: int | None) -> None:
        if self._has_ended:
            raise damaged("There are moves after the result. Give one game at a time.")
        if self._has_labels and self._label is not COLORS[len(self.moves) % 2]:
            raise damaged("The colors named do not alternate from Black. List moves in the order of play.")
        if len(self.moves) == MAX_DEPTH:
            raise too_large(f"{MAX_DEPTH:,} moves in one game")
        self.moves.append(Move(point, line))
        self._turns += 1
        self._label = None
