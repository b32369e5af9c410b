"""The explorer: what was played in a position, and by whom."""

from typing import Annotated, Literal

from pydantic import Field

from wuzi.protocol.study import Position
from wuzi.protocol.views import View
from wuzi.records import Winner
from wuzi.rules import Color, Point, Rule

MAX_GAMES_LISTED = 100

Month = Annotated[str, Field(pattern=r"^[12][0-9]{3}(-(0[1-9]|1[0-2]))?$")]


class ExplorerQuery(Position):
    """A position, and which games to count: those under its rule, unless `rules` names others.

    `min_rating` is the least mean of the two players' ratings. `since` and `until` are a year or a month,
    like 2024 or 2024-05, and are included. `color` is the one that `player` had.
    """

    rules: list[Rule] = Field(default=[], fail_fast=True)
    min_rating: Literal[0, 1400, 1600, 1800, 2000, 2200, 2400] = 0
    since: Month | None = None
    until: Month | None = None
    player: str | None = Field(default=None, max_length=200)
    color: Color | None = None
    cursor: str | None = None
    limit: int = Field(default=10, ge=1, le=MAX_GAMES_LISTED)


class ExplorerMove(View):
    """`black` and `white` are their wins. `mirrors` are the same move in a symmetric position."""

    point: Point | Literal["pass"]
    mirrors: list[Point | Literal["pass"]]
    games: int
    black: int
    draws: int
    white: int


class ExplorerPlayer(View):
    """`id` is a user's, and null in an imported game."""

    id: int | None
    name: str
    rating: int | None


class ExplorerGame(View):
    """A game played here has an `id`. One from a `collection` has a number, `imported`.

    It reached the position after `ply` moves, and `next` was played, which is null if it ended there.
    `date` is like 2024-05-31, or as much of that as a record gives.
    """

    id: str | None
    imported: int | None
    collection: str | None
    event: str
    rule: Rule
    black: ExplorerPlayer
    white: ExplorerPlayer
    winner: Winner
    date: str
    opening_name: str | None
    ply: int
    next: Point | Literal["pass"] | None


class Explored(View):
    """Points are in the asker's orientation. `games` is one page, newest first, of `total`.

    `black`, `draws` and `white` are the results of all those, including any that ended in the position.
    `partial` says that the player has more games than a search looks at, so the oldest were left out.
    """

    opening_name: str | None
    moves: list[ExplorerMove]
    total: int
    black: int
    draws: int
    white: int
    games: list[ExplorerGame]
    next_cursor: str | None
    partial: bool
