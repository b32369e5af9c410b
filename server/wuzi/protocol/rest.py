"""REST bodies."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from wuzi.protocol.errors import ErrorCode
from wuzi.protocol.views import GameSummary, UserView, View
from wuzi.records import Phrase
from wuzi.rules import Color, Event, Rule

MAX_PAGE = 200


class Credentials(BaseModel):
    name: str
    password: str


class SignIn(Credentials):
    """With `take_guest_games` and a guest's token, that guest's games become the account's."""

    take_guest_games: bool = False


class Confirmation(BaseModel):
    """A guest has no password, and sends any."""

    password: str


class PasswordChange(Confirmation):
    new_password: str


class GameQuery(BaseModel):
    """`opponent` and `outcome` need a `player`. `opening_name` is one of D1 to D13 and I1 to I13."""

    player: str | None = None
    opponent: str | None = None
    outcome: Literal["won", "drawn", "lost"] | None = None
    rule: Rule | None = None
    rated: bool | None = None
    opening_name: str | None = Field(default=None, pattern=r"^[DI]([1-9]|1[0-3])$")
    cursor: str | None = None
    limit: int = Field(default=20, ge=1, le=MAX_PAGE)


class Session(View):
    token: str
    user: UserView


class WhoAmI(View):
    """`user` is null without a valid token. `role` is `user` or `moderator`, and may gain values."""

    user: UserView | None
    role: str = "user"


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
    """Only the rules, and the levels, at which the user has finished a game are listed.

    `results` counts games against people, rated or not. `slow_ratings` come of slow games, and `ratings` of
    live ones.
    """

    created_at: int
    owner: str | None
    ratings: dict[Rule, RatingView]
    results: dict[Rule, dict[Color, Results]]
    against_computer: dict[int, Results]
    slow_ratings: dict[Rule, RatingView] = Field(default={})


class RatingPoint(View):
    game: str
    at: int
    rating: int
    deviation: int
    change: int


class Standing(RatingView):
    rank: int
    user_id: int = 0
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


class Activity(View):
    """`online` counts everyone. `users` and `games` are a selection."""

    online: int
    users: list[UserView]
    games: list[GameSummary]


class NewBot(BaseModel):
    name: str


class BotToken(View):
    id: str
    created_at: int


class NewBotToken(BotToken):
    """`token` is shown only this once."""

    token: str


class BotView(View):
    name: str
    tokens: list[BotToken]


class Bots(View):
    items: list[BotView]


class Log(View):
    """A game's events. The first has `seq` 1."""

    items: list[Annotated[Event, Field(discriminator="kind")]]


class Blocks(View):
    names: list[str]


class ErrorDetail(View):
    """`phrases` come only with an error about a file. They are its message as keys and values.

    `reason` comes with `banned`, if whoever banned the user gave one.
    """

    model_config = ConfigDict(json_schema_serialization_defaults_required=False)

    code: ErrorCode
    message: str
    retry_after: int | None
    phrases: tuple[Phrase, ...] = ()
    reason: str | None = None


class ErrorBody(View):
    error: ErrorDetail
