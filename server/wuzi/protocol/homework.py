"""Sets of puzzles, and homework: a club's copy of a set, with a due date. Instants are milliseconds.

A set of words that the server sends is also open to any string, since later releases may add to it.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from wuzi.protocol.catalog import Range
from wuzi.protocol.puzzles import PuzzlePosition, PuzzleView
from wuzi.protocol.rest import Page
from wuzi.protocol.study import Position
from wuzi.protocol.views import UserView, View
from wuzi.puzzles.terms import Flaw, Goal, Theme
from wuzi.records import Phrase
from wuzi.rules import Color, Rule

MAX_TITLE, MAX_DESCRIPTION, MAX_ENTRY_NAME, MAX_COMMENT = 80, 2000, 80, 1000
MAX_ENTRIES, MAX_SETS, MAX_HOMEWORK = 100, 200, 500
MAX_STONES = 225
MAX_DUE_DAYS = 366

# Why an entry is no puzzle: what solving finds, and what is seen before it.
EntryFlaw = Literal[
    Flaw,
    "no_goal",
    "unreadable",
    "empty",
    "too_many_stones",
    "unsupported_rule",
    "duplicate",
    "rated_game_running",
]

_Text = Annotated[str, Field(max_length=200)]
_Rating = Annotated[int, Field(ge=0, le=10_000)]
_Instant = Annotated[int, Field(ge=0, lt=2**47)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewSet(_Body):
    title: _Text
    description: Annotated[str, Field(max_length=MAX_DESCRIPTION)] = ""


class SetChanges(_Body):
    """What is left out stays. `order` is entries' ids: those come first, and the others keep their order."""

    title: _Text = ""
    description: Annotated[str, Field(max_length=MAX_DESCRIPTION)] = ""
    order: Annotated[list[int], Field(max_length=MAX_ENTRIES, fail_fast=True)] = []


class PuzzleIds(_Body):
    ids: Annotated[list[_Text], Field(min_length=1, max_length=MAX_ENTRIES, fail_fast=True)]


class StockPick(_Body):
    """Up to `count` puzzles of the stock that the set does not have, drawn by lot and added easiest first."""

    count: Annotated[int, Field(ge=1, le=MAX_ENTRIES)] = 10
    rule: Rule | None = None
    goal: Goal | None = None
    theme: Theme | None = None
    min_rating: _Rating = 0
    max_rating: _Rating = 10_000


class NewSetPosition(_Body):
    """With no `goal`, the server finds one."""

    position: Position
    goal: Goal | None = None
    name: _Text = ""


class SetFileOptions(BaseModel):
    """`rule` answers a file that names none. `skip` passes over that many of its positions."""

    rule: Rule = Rule.FREESTYLE
    goal: Goal | None = None
    skip: int = Field(default=0, ge=0, le=1_000_000)


class SetEntryChanges(_Body):
    """What is left out stays. With a `goal` (null for any), a `rule` or `to_move`, it is checked again."""

    name: _Text = ""
    comment: Annotated[str, Field(max_length=MAX_COMMENT)] = ""
    goal: Goal | None = None
    rule: Rule = Rule.FREESTYLE
    to_move: Color = Color.BLACK


class NewHomework(_Body):
    """`set` is the id of any set, the leader's own or not."""

    set: _Text
    due: _Instant


class HomeworkChanges(_Body):
    """With `update`, the title, the description and the puzzles are copied from the set again."""

    due: _Instant | None = None
    update: bool = False


class SetCatalog(View):
    title_length: Range
    description_length: Range
    name_length: Range
    comment_length: Range
    entries: Range
    sets: Range
    stones: Range
    due_days: Range


class SetPuzzle(View):
    """A `comment` may give the answer away, so it is empty until the puzzle is solved or revealed."""

    name: str
    comment: str
    puzzle: PuzzleView


class SetEntry(View):
    """What a set's maker sees: a `puzzle`, or a position with a `flaw`, or with neither one being checked.

    `number` is its place in the file that it came from, and `phrases` say why it was `unreadable`. With
    `side_guessed`, the file did not say who is to move. One that was not `drawn` is the site's, and fixed.
    """

    id: int
    name: str
    comment: str
    position: PuzzlePosition | None
    goal: Goal | None
    puzzle: str | None
    rating: int | None
    flaw: EntryFlaw | str | None
    phrases: tuple[Phrase, ...]
    number: int | None
    side_guessed: bool
    drawn: bool


class SetSummary(View):
    """`count` is of its sound puzzles."""

    id: str
    title: str
    count: int
    updated_at: int


class SetList(View):
    """The one that was changed last comes first."""

    items: list[SetSummary]


class SetView(SetSummary):
    description: str
    maker: UserView
    puzzles: list[SetPuzzle]


class SetEntries(View):
    items: list[SetEntry]


class SetAddition(View):
    """`entries` are the ids of the new ones. `left_out` counts the positions of a file that did not fit."""

    entries: list[int]
    left_out: int = 0


class HomeworkSummary(View):
    """`solved` is the asker's number, of `count`."""

    id: str
    club: str
    club_name: str
    title: str
    assigned_at: int
    due: int
    count: int
    solved: int


class HomeworkList(Page):
    items: list[HomeworkSummary]


class HomeworkView(HomeworkSummary):
    """Only leaders are told its `set`, while that exists, and whether it is `outdated` by changes there."""

    description: str
    set: str | None
    outdated: bool
    puzzles: list[SetPuzzle]


class HomeworkWork(View):
    """What one member has done with one puzzle, up to solving it. `tries` includes the one that did."""

    tries: int
    solved_at: int | None
    hinted: bool
    revealed: bool


class HomeworkRow(View):
    """`work` has an item for each puzzle, null if it is not begun. Only a pupil has a `real_name`."""

    user: UserView
    real_name: str
    work: list[HomeworkWork | None]


class HomeworkTable(Page):
    """The members who are no leaders, in order of their ids. `puzzles` are ids, in the order of `work`."""

    due: int
    puzzles: list[str]
    items: list[HomeworkRow]
