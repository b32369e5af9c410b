"""Positions that did not come of a game played here: set up stone by stone, or taken from a record."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Literal

from wuzi.rules.board import Board, Color
from wuzi.rules.fives import has_room_for_five, winning_line
from wuzi.rules.point import Point
from wuzi.rules.refusal import Refusal
from wuzi.rules.rule import Rule

# A pass between every two stones of the largest board.
MAX_MOVES = 1000

# A misspelled field is an error, not a default. What is sent out has every field.
AS_JSON = {"extra": "forbid", "json_schema_serialization_defaults_required": True}


@dataclass(frozen=True, slots=True)
class Setup:
    """Stones on the board, and then `moves` in alternate colors, beginning with `first`."""

    __pydantic_config__: ClassVar = AS_JSON

    black: tuple[Point, ...] = ()
    white: tuple[Point, ...] = ()
    first: Color = Color.BLACK
    moves: tuple[Point | Literal["pass"], ...] = ()

    def __post_init__(self) -> None:
        if len(self.moves) > MAX_MOVES:
            raise Refusal("invalid_settings", f"A position may have at most {MAX_MOVES} moves.")

    @property
    def to_move(self) -> Color:
        return self.first.opponent if len(self.moves) % 2 else self.first

    def plies(self) -> Iterator[tuple[Color, Point | None]]:
        for index, move in enumerate(self.moves):
            yield self.first.opponent if index % 2 else self.first, None if move == "pass" else move

    def board(self, size: int) -> Board:
        """The board after the last move. Refuses a stone that is off it, or on another."""
        board = Board.of(size, black=self.black, white=self.white)
        for color, point in self.plies():
            board = board.place(point, color) if point else board
        return board


@dataclass(frozen=True, slots=True)
class Verdict:
    """`winner` is null for a draw."""

    winner: Color | None
    line: tuple[Point, ...]


def verdict(board: Board, rule: Rule) -> Verdict | None:
    """How the stones alone decide a game: by a five, or because neither color can make one."""
    for color in Color:
        for point in board.stones(color):
            if line := winning_line(board, point, color, rule):
                return Verdict(color, line)
    return None if any(has_room_for_five(board, color, rule) for color in Color) else Verdict(None, ())
