"""Users, games and seeks as clients see them. Times are in milliseconds."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from wuzi.rules import Clocks, Color, Next, Point, Policy, Result, Seat, Settings

SeekKind = Literal["anyone", "user", "link", "rematch"]


class View(BaseModel):
    # The SDK exports these classes. A field that is added to a released one needs a default, or programs that
    # build or store them would break.
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)

    def frame(self) -> bytes:
        return self.__pydantic_serializer__.to_json(self)


class UserView(View):
    """The computer has a `computer_level`, or is the `engine` of that name. A `bot` is a user's program.

    `id` never changes and is never given to anybody else. A `name` can do both.
    """

    id: int = 0
    name: str
    guest: bool
    computer_level: int | None
    engine: str | None
    bot: bool


class PlayerView(UserView):
    """`rating` is from before the game, and `rating_change` is set when a rated game ends."""

    color: Color
    rating: int | None
    rating_change: int | None


class Stone(View):
    point: Point
    color: Color


class OfferView(View):
    """`removes` lists the stones that an undo would take back."""

    kind: Literal["undo", "draw", "rematch"]
    seat: Seat
    removes: tuple[Point, ...] = ()


class CountdownView(View):
    """Unless `seat` makes its first move, or comes back, the game ends in `remaining`."""

    kind: Literal["first_move", "away"]
    seat: Seat
    remaining: int


class GameState(View):
    """What any event may change. `running` is the seat whose clock is going.

    `declared` is the number of fifth moves that has been declared, and `proposals` are those on offer now.
    `may_swap` says that colors can still change. After an outage, the clocks of the `awaited` seats stand
    until their players are back. In a slow game, `deadline` is the instant at which this turn runs out.
    `has_acted` says which seats have made a move or an opening's choice.
    """

    seq: int
    version: int
    next: Next | None
    clocks: Clocks | None
    running: Seat | None
    awaited: tuple[Seat, ...] = ()
    black_seat: Seat
    in_opening: bool
    may_swap: bool
    declared: int | None
    proposals: tuple[Point, ...]
    opening_name: str | None
    can_abort: bool
    can_undo: tuple[bool, bool]
    can_redo: bool
    can_change_sides: bool
    offers: list[OfferView]
    countdowns: list[CountdownView]
    deadline: int | None = None
    has_acted: tuple[bool, bool] | None = None


class TournamentBoard(View):
    """A tournament's id, and a board in it. Rounds and boards count from 1."""

    id: str
    round: int
    board: int


class GameSummary(View):
    """A game that an operator has `voided` keeps its result, but counts for nothing.

    In the lobby, a slow or untimed game between two people says which seat is `to_move`, and a slow one the
    `deadline` for that.
    """

    id: str
    settings: Settings
    players: list[PlayerView]
    moves: list[str]
    opening_name: str | None
    result: Result | None
    started_at: int
    ended_at: int | None
    voided: bool
    tournament: TournamentBoard | None = None
    to_move: Seat | None = None
    deadline: int | None = None


class GameView(GameSummary, GameState):
    """A whole game. `stones` are in the order played, and `rematch` is the id of the game that followed."""

    stones: list[Stone]
    winning_line: tuple[Point, ...]
    rematch: str | None
    policy: Policy = Policy()


class SeekView(View):
    """`seat` is the seat that `user` wants, and `opponent` the one user who may accept.

    A seek with `expires_at` waits until then, whether or not its user is online.
    """

    id: str
    kind: SeekKind
    user: UserView
    rating: int | None
    opponent: str | None
    opponent_id: int | None = None
    settings: Settings
    seat: Seat | None
    rematch_of: str | None
    computer_fallback: bool
    bots: bool
    expires_at: int | None = None


SeekEnding = Literal["accepted", "declined", "canceled", "expired"]


class ClosedSeek(View):
    """`cause` says why the server closed it, and may gain values. `game` is the game that it became."""

    seek: str
    reason: SeekEnding
    cause: str | None = None
    game: str | None = None


class LobbyView(View):
    """The public seeks, those made by or for this user, and this user's unfinished games."""

    seeks: list[SeekView]
    games: list[GameSummary]
    computer_levels: list[int]
    engines: list[str]
    announcement: str | None
    closed_seeks: list[ClosedSeek] = []


Room = Literal["players", "spectators"]


class ChatLine(View):
    id: int
    user_id: int = 0
    name: str
    text: str
    at: int
