"""Positions that did not come of a game played here: set up stone by stone, or taken from a record."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import not_
from typing import Annotated, ClassVar, Literal

from pydantic import WrapValidator

from wuzi.rules.board import Board, Color, starts_of_five
from wuzi.rules.fives import has_room_for_five, winning_line
from wuzi.rules.openings import Opening
from wuzi.rules.point import Point
from wuzi.rules.refusal import Refusal
from wuzi.rules.rule import Rule

# A pass between every two stones of the largest board.
MAX_MOVES = 1000
# More than any opening has.
MAX_DECISIONS, MAX_PROPOSALS = 10, 24

# A misspelled field is an error, not a default. What is sent out has every field.
AS_JSON = {"extra": "forbid", "json_schema_serialization_defaults_required": True}
# For a list: parsing stops at its first bad item. Describing thousands of them is slow.
FAIL_FAST = {"fail_fast": True}

# Otherwise every pass would first be refused as a point, which is slow.
_PASS_FIRST = WrapValidator(lambda move, parse: move if move == "pass" else parse(move))


@dataclass(frozen=True, slots=True)
class Decision:
    """The `color` taken, the `count` declared or the `points` proposed, `after` that many stones."""

    __pydantic_config__: ClassVar = AS_JSON

    after: int
    color: Color | None = None
    count: int | None = None
    points: tuple[Point, ...] = field(default=(), metadata=FAIL_FAST)

    def __post_init__(self) -> None:
        parts = bool(self.color) + bool(self.count) + bool(self.points)
        if parts != 1 or not 0 <= (self.count or len(self.points)) <= MAX_PROPOSALS:
            raise Refusal(
                "invalid_settings", f"A decision is a color, a count or up to {MAX_PROPOSALS} points."
            )


@dataclass(frozen=True, slots=True)
class OpeningSoFar:
    """The opening under which a position's moves were played, and what was decided among them."""

    __pydantic_config__: ClassVar = AS_JSON

    name: Opening
    decisions: tuple[Decision, ...] = field(default=(), metadata=FAIL_FAST)

    def __post_init__(self) -> None:
        if len(self.decisions) > MAX_DECISIONS:
            raise Refusal("invalid_settings", f"An opening may have at most {MAX_DECISIONS} decisions.")


@dataclass(frozen=True, slots=True)
class Setup:
    """Stones on the board, and then `moves` in alternate colors, beginning with `first`.

    With an `opening`, a game from here goes on with that opening's next step.
    """

    __pydantic_config__: ClassVar = AS_JSON

    black: tuple[Point, ...] = field(default=(), metadata=FAIL_FAST)
    white: tuple[Point, ...] = field(default=(), metadata=FAIL_FAST)
    first: Color = Color.BLACK
    moves: tuple[Annotated[Point | Literal["pass"], _PASS_FIRST], ...] = field(default=(), metadata=FAIL_FAST)
    # Left out of JSON when there is none, since released servers refuse a field that they do not know.
    opening: OpeningSoFar | None = field(default=None, metadata={"exclude_if": not_})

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
        ours, theirs = ([move for move in self.moves[turn::2] if move != "pass"] for turn in (0, 1))
        black, white = (ours, theirs) if self.first is Color.BLACK else (theirs, ours)
        return Board.of(size, black=(*self.black, *black), white=(*self.white, *white))


@dataclass(frozen=True, slots=True)
class Verdict:
    """`winner` is null for a draw."""

    winner: Color | None
    line: tuple[Point, ...]


def verdict(board: Board, rule: Rule) -> Verdict | None:
    """How the stones alone decide a game: by a five, or because neither color can make one."""
    for color in Color:
        for point in board.points(_starts_of_wins(board, color, rule)):
            if line := winning_line(board, point, color, rule):
                return Verdict(color, line)
    return None if any(has_room_for_five(board, color, rule) for color in Color) else Verdict(None, ())


def _starts_of_wins(board: Board, color: Color, rule: Rule) -> int:
    """The first stone of every line that wins."""
    stones, starts = board.bits(color), 0
    for step in board.steps:
        too_long = 0 if rule.overline_wins(color) else stones << step | stones >> 5 * step
        starts |= starts_of_five(stones, step) & ~too_long
    return starts


def within_limit(moves: tuple[Point | Literal["pass"], ...]) -> tuple[Point | Literal["pass"], ...]:
    """A game from a long set-up can outgrow `MAX_MOVES`. Without its pairs of passes, any position fits."""
    if len(moves) <= MAX_MOVES:
        return moves
    kept: list[Point | Literal["pass"]] = []
    for move in moves:
        if move == "pass" and kept[-1:] == ["pass"]:
            kept.pop()
        else:
            kept.append(move)
    return tuple(kept)
