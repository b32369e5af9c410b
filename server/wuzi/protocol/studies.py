"""Saved studies: named chapters, each a tree of variations. Instants are milliseconds.

A place in a chapter is a *path*: the steps from its root, in the asker's own orientation and order of moves.
The server finds the nodes that they stand for, and turns whatever it sends to fit.
A set of words that the server sends is also open to any string, since later releases may add to it.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from wuzi.protocol.catalog import Range
from wuzi.protocol.rest import ErrorBody
from wuzi.protocol.study import Position
from wuzi.protocol.views import UserView, View
from wuzi.records.size_limits import MAX_TREE_DEPTH
from wuzi.rules import Color, Opening, Point, Rule, Seat, Setup

MAX_NAME, MAX_DESCRIPTION, MAX_COMMENT, MAX_LABEL = 100, 2000, 50_000, 16
MAX_STUDIES, MAX_CHAPTERS, MAX_EDITED_NODES = 200, 200, 50_000
# Every point of the largest board, and a pass.
MAX_CONTINUATIONS = 700
MAX_PLAYED = 250
# Room for a comment and the one that it replaces.
MAX_BODY_BYTES = 1024 * 1024

Sharing = Literal["private", "link", "club"]
# Who in a study's club may edit it. Its owner always may.
Editors = Literal["owner", "leaders", "members"]
Shape = Literal["triangle", "circle", "square", "cross"]

# A point, a pass, or the number of a node that no move tells from the others, like `#12`.
_Step = Annotated[str, Field(pattern=r"^([a-z][1-9][0-9]?|pass|#[0-9]{1,9})$")]
_Path = Annotated[list[_Step], Field(max_length=MAX_TREE_DEPTH, fail_fast=True)]
_Text = Annotated[str, Field(max_length=400)]
_Version = Annotated[int, Field(ge=0, lt=2**31)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewStudy(_Body):
    name: _Text
    description: Annotated[str, Field(max_length=MAX_DESCRIPTION)] = ""


class StudyChanges(_Body):
    """What is left out stays. `order` is chapters' ids: those come first, and the others keep their order.

    With a `version` that is no longer the study's, nothing changes.
    """

    version: _Version | None = None
    name: _Text = ""
    description: Annotated[str, Field(max_length=MAX_DESCRIPTION)] = ""
    sharing: Sharing = "private"
    club: _Text | None = None
    editors: Editors = "owner"
    order: Annotated[list[_Text], Field(max_length=MAX_CHAPTERS, fail_fast=True)] = []


class NewChapter(_Body):
    """A copy of a `game` played here, or else `position`, whose moves become the main line."""

    name: _Text = ""
    position: Position = Position()
    opening: Opening = Opening.FREE
    game: _Text | None = None


class ChapterChanges(_Body):
    """What is left out stays. `version` is the study's."""

    version: _Version | None = None
    name: _Text = ""
    rule: Rule = Rule.FREESTYLE
    opening: Opening = Opening.FREE


class ChapterPath(_Body):
    """The position after `depth` steps of `path`, or after all. The rest is the line to show ahead of it.

    `symmetry` turns the whole chapter. It is 0 unless a search gave another.
    """

    path: _Path = []
    depth: Annotated[int, Field(ge=0, le=MAX_TREE_DEPTH)] | None = None
    symmetry: Annotated[int, Field(ge=0, le=7)] = 0


class _Edit(ChapterPath):
    """An edit that is sent again with the same `id` acts once."""

    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,40}$")] | None = None


class PlayEdit(_Edit):
    """Plays `moves` from the position. Those that the chapter knows, in any mirror image, add nothing."""

    op: Literal["play"]
    moves: Annotated[list[_Step], Field(min_length=1, max_length=MAX_PLAYED, fail_fast=True)]


class CommentEdit(_Edit):
    """`was` is the comment that was shown. With `continues`, one undo takes back the last one too."""

    op: Literal["comment"]
    text: Annotated[str, Field(max_length=MAX_COMMENT)]
    was: str
    continues: bool = False


class LabelEdit(_Edit):
    """An empty text is no label."""

    op: Literal["label"]
    point: Point
    text: Annotated[str, Field(max_length=MAX_LABEL)]
    was: str


class MarkEdit(_Edit):
    op: Literal["mark"]
    point: Point
    shape: Shape | None
    was: Shape | None


class PromoteEdit(_Edit):
    """The way to the position becomes the main line."""

    op: Literal["promote"]


class ReorderEdit(_Edit):
    """These continuations of the position come first, and the others keep their order."""

    op: Literal["reorder"]
    steps: Annotated[list[_Step], Field(max_length=MAX_CONTINUATIONS, fail_fast=True)]


class VersionedEdit(_Edit):
    """`delete` removes the step to the position, and all after it. `version` is the chapter's, as shown."""

    op: Literal["delete", "undo", "redo"]
    version: _Version


Edit = PlayEdit | CommentEdit | LabelEdit | MarkEdit | PromoteEdit | ReorderEdit | VersionedEdit


class StudySearch(_Body):
    """In one `study`, or else in all of the asker's own. The position's rule does not matter."""

    position: Position
    study: _Text | None = None


class StudyCatalog(View):
    name_length: Range
    description_length: Range
    comment_length: Range
    label_length: Range
    studies: Range
    chapters: Range
    undo: Range
    file_bytes: Range


class StudySummary(View):
    """`club` is set while it is shared with one. `bytes` count toward its owner's quota."""

    id: str
    name: str
    owner: UserView
    sharing: Sharing | str
    club: str | None
    club_name: str | None
    chapter_count: int
    bytes: int
    updated_at: int


class StudyQuota(View):
    """In bytes."""

    used: int
    limit: int


class StudyList(View):
    """The asker's own, and what others share with the asker's clubs. The last changed come first."""

    items: list[StudySummary]
    shared: list[StudySummary]
    quota: StudyQuota


class ChapterSummary(View):
    """`version` grows with each edit of its tree."""

    id: str
    name: str
    rule: Rule
    size: int
    opening: Opening
    version: int
    bytes: int


class StudyView(StudySummary):
    """`version` grows with each change to what is here, but not with edits inside a chapter."""

    version: int
    description: str
    editors: Editors | str
    may_edit: bool
    chapters: list[ChapterSummary]


class StudyChoice(View):
    """A decision in an opening, as in a record."""

    seat: Seat
    color: Color | None
    count: int | None
    points: tuple[Point, ...]


class StudyLabel(View):
    point: Point
    text: str


class StudyMark(View):
    point: Point
    shape: Shape | str


class StudyMove(View):
    """`step` is what a path calls it. With no `color` it is no move, and with no `point` a pass."""

    step: str
    color: Color | None
    point: Point | None
    commented: bool


class Continuation(StudyMove):
    """`twins` are its mirror images on this board. One that is `transposed` was entered by another order."""

    twins: list[Point]
    transposed: bool


class LineStep(StudyMove):
    """A node, as in a record. `alternatives` are the first few others at its fork, of `fork` in all.

    `place` is its own among them, from 0.
    """

    black: tuple[Point, ...]
    white: tuple[Point, ...]
    cleared: tuple[Point, ...]
    to_move: Color | None
    choices: list[StudyChoice]
    alternatives: list[StudyMove]
    fork: int
    place: int


class Transposition(View):
    """Another way to the position, with its comment if that differs from the one shown."""

    path: list[str]
    symmetry: int
    comment: str


class ChapterView(View):
    """One position of a chapter, and the line through it.

    `line` starts with the root, whose step is empty, and `line[depth]` is the position. That is short of what
    was asked for if the rest is not in the chapter. With `goes_on`, the line is longer than what was sent.
    `undo` and `redo` name the `op` that each would act on.
    """

    chapter: str
    version: int
    symmetry: int
    line: list[LineStep]
    depth: int
    goes_on: bool
    setup: Setup
    comment: str
    labels: list[StudyLabel]
    marks: list[StudyMark]
    continuations: list[Continuation]
    transpositions: list[Transposition]
    undo: str | None
    redo: str | None


class StaleEditBody(ErrorBody):
    """How an edit of a tree is refused with `stale_edit`."""

    now: ChapterView


class StudyPlace(View):
    """`path` and `symmetry` show the position just as the asker has it."""

    study: str
    study_name: str
    chapter: str
    chapter_name: str
    path: list[str]
    symmetry: int
    comment: str
    continuations: list[StudyMove]


class StudyPlaces(View):
    """One place for each chapter that has the position. Unless `complete`, a limit ended the search."""

    items: list[StudyPlace]
    complete: bool


class TransposingMove(StudyMove):
    """`path` and `symmetry` are the chapter's own way to the position that the move gives."""

    twins: list[Point]
    path: list[str]
    symmetry: int


class TransposingMoves(View):
    """Moves that are not a position's continuations, and yet give one that the chapter has.

    Unless `complete`, a limit ended the search.
    """

    items: list[TransposingMove]
    complete: bool


class StudyChanged(View):
    """The tree of `chapter` is now at `version`. With no chapter, the study has changed or gone."""

    type: Literal["study_changed"] = "study_changed"
    study: str
    chapter: str | None = None
    version: int | None = None
