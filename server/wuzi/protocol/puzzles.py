"""Puzzles as clients see them. docs/puzzle-protocol.md describes the routes.

Themes, faults and sources are plain strings in what the server sends, since they may gain values.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from wuzi.protocol.rest import Page
from wuzi.protocol.views import View
from wuzi.puzzles.terms import Goal, Theme
from wuzi.rules import Point, Rule, Setup

# The rules under which puzzles are offered to everybody.
RULES = Rule.FREESTYLE, Rule.STANDARD, Rule.RENJU
MAX_LINE = 200
MAX_DIFFICULTY = 600

Line = Annotated[tuple[Point, ...], Field(max_length=MAX_LINE, fail_fast=True)]


class PuzzleQuery(BaseModel):
    """`difficulty` is added to the user's rating. `mistakes` asks for a win that they missed in a game."""

    rule: Rule | None = None
    goal: Goal | None = None
    theme: Theme | None = None
    difficulty: int = Field(default=0, ge=-MAX_DIFFICULTY, le=MAX_DIFFICULTY)
    mistakes: bool = False

    @model_validator(mode="before")
    @classmethod
    def _without_empty_parameters(cls, given: dict[str, object]) -> dict[str, object]:
        return {name: value for name, value in given.items() if value != ""}


class PuzzleLine(BaseModel):
    """Every move so far, with the replies."""

    model_config = ConfigDict(extra="forbid")

    moves: Line = ()


class PuzzleAttempt(PuzzleLine):
    """The last of `moves` is the one to judge."""

    moves: Annotated[Line, Field(min_length=1)]


class PuzzlePosition(View):
    rule: Rule
    size: int
    setup: Setup


class PuzzleProgress(View):
    """One user's past with one puzzle. A try ends in a wrong move or in the solution.

    `tries`, `hinted` and `revealed` (the solution was shown) stop changing once it is `solved`.
    `rating_change` is what the first attempt did to the user's rating, if it was rated and has ended.
    """

    tries: int = 0
    solved: bool = False
    hinted: bool = False
    revealed: bool = False
    rating_change: int | None = None


class PuzzleView(View):
    """The side to move is the solver's. `forbidden` lists the points that it may not play.

    `source` is `stock`, `game`, `lesson` or `set`. `rated` says that the attempt now beginning is rated.
    `themes` is empty until the puzzle is solved or revealed, apart from a theme that the user asked for.
    `game` is the user's own game in which they missed this win.
    """

    id: str
    position: PuzzlePosition
    goal: Goal
    rating: int
    source: str
    rated: bool
    forbidden: tuple[Point, ...]
    themes: list[str]
    progress: PuzzleProgress
    game: str | None = None


class DailyPuzzle(PuzzleView):
    """`day` is a date in UTC, like `2026-03-14`."""

    day: str


class LessonPuzzles(View):
    items: list[PuzzleView]


class PuzzleRating(View):
    """`streak` counts the latest rated puzzles that were solved at the first attempt."""

    rating: int
    deviation: int
    provisional: bool
    streak: int
    best_streak: int


class PuzzleStanding(View):
    """How things stand after a request. `themes` are as in `PuzzleView`."""

    progress: PuzzleProgress
    solver: PuzzleRating
    themes: list[str]


class AttemptResult(PuzzleStanding):
    """With `continue` come the `reply` and the points `forbidden` after it.

    With `failed` comes a `fault`, and perhaps the opponent's `refutation`. A five has its `winning_line`.
    """

    status: Literal["continue", "solved", "failed"]
    reply: Point | None
    forbidden: tuple[Point, ...]
    fault: str | None
    refutation: Point | None
    winning_line: tuple[Point, ...]


class PuzzleHint(PuzzleStanding):
    """`point` is a sound next move."""

    point: Point


class PuzzleSolution(PuzzleStanding):
    """`moves` is a whole line from the puzzle's position, which begins with the moves that were sent."""

    moves: tuple[Point, ...]
    winning_line: tuple[Point, ...]


class PuzzleStrength(View):
    """The rated first attempts at one theme or goal. `performance` is the rating that they suggest."""

    id: str
    tried: int
    solved: int
    performance: int


class RecentPuzzle(View):
    """`solved` is about the first attempt. `rating` is the puzzle's, and `rating_after` the user's."""

    id: str
    rule: Rule
    goal: Goal
    rating: int
    solved: bool
    rating_change: int
    rating_after: int
    at: int


class PuzzleRecord(PuzzleRating):
    """`tried` and `solved` count rated first attempts. `rating_change` is over `recent`, newest first.

    `has_tried_any` also counts unrated puzzles, and attempts that have not ended.
    """

    has_tried_any: bool
    tried: int
    solved: int
    rating_change: int
    recent: list[RecentPuzzle]
    goals: list[PuzzleStrength]
    themes: list[PuzzleStrength]


class Mistake(View):
    """The user missed this win at move `move` of `game`, which ended `at` that time."""

    puzzle: PuzzleView
    game: str
    move: int
    opponent: str
    at: int


class MistakePage(Page):
    """`waiting` counts the user's games that are about to be searched for missed wins."""

    items: list[Mistake]
    unsolved: int
    waiting: int
