"""REST bodies."""

from pydantic import BaseModel

from wuzi.protocol.errors import ErrorCode
from wuzi.protocol.views import GameSummary, UserView, View
from wuzi.rules import Rule


class Credentials(BaseModel):
    name: str
    password: str


class Session(View):
    token: str
    user: UserView


class WhoAmI(View):
    """`user` is null for a request with no valid token."""

    user: UserView | None


class Results(View):
    wins: int
    draws: int
    losses: int


class RatingView(Results):
    rating: int
    deviation: int
    provisional: bool
    games: int


class Profile(UserView):
    """Only the rules, and the levels, at which the user has finished a game are listed."""

    created_at: int
    ratings: dict[Rule, RatingView]
    against_computer: dict[int, Results]


class RatingPoint(View):
    game: str
    at: int
    rating: int
    deviation: int
    change: int


class Standing(RatingView):
    rank: int
    name: str


class Page(View):
    """Pass `next_cursor` as `cursor` for the next page. It is null on the last."""

    next_cursor: str | None


class GamePage(Page):
    items: list[GameSummary]


class RatingPage(Page):
    items: list[RatingPoint]


class Leaderboard(Page):
    items: list[Standing]


class ErrorDetail(View):
    code: ErrorCode
    message: str


class ErrorBody(View):
    error: ErrorDetail
