"""Positions outside any game, and what the rules and the engine say of them."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, model_validator

from wuzi.engine.terms import Outlook
from wuzi.protocol.views import Stone, View
from wuzi.records import Record
from wuzi.rules import Foul, Next, Point, Rule, Setup, Verdict
from wuzi.rules.settings import check_size

# Taraguchi-10 has the most proposals of any opening rule.
MAX_LINES = 10
# The sides of the squares that opening rules keep a stone in.
CentralSquare = Literal[3, 5, 7, 9]


class Position(BaseModel):
    model_config = ConfigDict(extra="forbid")

    rule: Rule = Rule.FREESTYLE
    size: int = 15
    setup: Setup = Setup()

    @model_validator(mode="after")
    def _fits_on_the_board(self) -> Self:
        check_size(self.size)
        self.setup.board(self.size)
        return self


class PositionView(View):
    """Either `next` or `verdict` is null.

    `foul` is the foul that the last move was, if any. `in_opening` says that `setup.opening` has steps left.
    """

    stones: list[Stone]
    next: Next | None
    verdict: Verdict | None
    opening_name: str | None
    foul: Foul | None = None
    in_opening: bool = False


class LineView(View):
    """Best play after one move. A proven win is given up to its five.

    `mirrors` are the other points where the first move would be the same by symmetry. `reliable` says how
    many of the moves can be trusted.
    """

    moves: tuple[Point, ...]
    outlook: Outlook
    mirrors: tuple[Point, ...] = ()
    reliable: int = 1


class Records(BaseModel):
    """The games in a file. A field that has its default value is left out."""

    games: list[Record]
