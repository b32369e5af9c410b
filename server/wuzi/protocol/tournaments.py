"""Tournaments: bodies, views and pushes. `pause` and `wait` are seconds, and instants are milliseconds.

A set of words that the server sends is also open to any string, since later releases may add to it.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from wuzi.protocol.catalog import Range
from wuzi.protocol.rest import MAX_PAGE, Page
from wuzi.protocol.views import ChatLine, UserView, View
from wuzi.rules import Clocks, Point, Result, Seat, Settings

MAX_SWISS_PLAYERS, MAX_ROUND_ROBIN_PLAYERS = 512, 64
# By cycles. Either is under 200 games, which start in one transaction.
MAX_SLOW_PLAYERS = {1: 20, 2: 14}
MAX_SLOW_ENTRIES = 10
MAX_SWISS_ROUNDS = 30
MAX_HELPERS = 10
MAX_OPENINGS, MAX_OPENING_STONES = 64, 20
MAX_NAME, MAX_DESCRIPTION, MAX_MESSAGE = 80, 2000, 500
MAX_PAUSE = 7 * 24 * 60 * 60
MIN_WAIT, MAX_WAIT = 10, 60 * 60

TournamentFormat = Literal["swiss", "round_robin"]
TournamentStatus = Literal["open", "running", "finished"]
EntryKind = Literal["open", "code", "list"]
PlayerKinds = Literal["people", "bots", "both"]
# A player is `paused` after not coming to a game. Joining again ends that, and `withdrawn` too.
EntrantStatus = Literal["invited", "active", "paused", "withdrawn", "removed"]
Outcome = Literal["played", "forfeit", "bye", "void"]
Obstacle = Literal["too_few_players", "too_many_rounds", "cannot_pair"]
LogKind = Literal[
    "created",
    "edited",
    "round_started",
    "started",
    "paused",
    "resumed",
    "ended",
    "finished",
    "player_added",
    "player_invited",
    "player_removed",
    "pairing_changed",
    "result_set",
    "message",
    "code_changed",
    "no_show",
    "game_voided",
    "stalled",
]
CallReason = Literal[
    "round_soon",
    "round_put_off",
    "started",
    "bye",
    "forfeit_win",
    "over_the_board",
    "no_show",
    "added",
    "invited",
    "removed",
    "message",
    "finished",
]

_Text = Annotated[str, Field(max_length=200)]
_Score = Annotated[float, Field(ge=0, le=1, multiple_of=0.5)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class TournamentChanges(_Body):
    """What is left out stays as it is, or in a new tournament has its default.

    A Swiss has 5 `rounds` by default. In a round robin the field decides them, and 1 or 2 mean `cycles`.
    Without a `pause` the director starts each round. A player has `wait` seconds for their first move.
    Each of `openings` is a code such as "D4", or moves such as "h8 h9 i9". The rounds take them in turn.
    With `computer` the odd player meets the computer, at `computer_level` or else near their rating.
    `over_the_board` starts no games, and the director enters every result. `invited` is the entry list.
    `guests` is by default whether the games are casual, and `tiebreaks` the catalog's order for the format.
    Only members enter the tournament of a `club`, which one of its leaders makes. That cannot be changed.
    With days a move it is slow: a round robin whose rounds all start at once, without `pause` or `wait`.
    """

    name: _Text = ""
    description: Annotated[str, Field(max_length=MAX_DESCRIPTION)] = ""
    format: TournamentFormat = "swiss"
    settings: Settings = Settings()
    rounds: Annotated[int, Field(ge=1, le=2 * MAX_ROUND_ROBIN_PLAYERS)] | None = None
    cycles: Literal[1, 2] | None = None
    starts_at: Annotated[int, Field(ge=0)] | None = None
    pause: Annotated[int, Field(ge=0, le=MAX_PAUSE)] | None = None
    wait: Annotated[int, Field(ge=MIN_WAIT, le=MAX_WAIT)] = 60
    entry: EntryKind = "open"
    invited: Annotated[list[_Text], Field(max_length=MAX_SWISS_PLAYERS)] = []
    players: PlayerKinds = "both"
    guests: bool | None = None
    late_entry: bool = True
    helpers: Annotated[list[_Text], Field(max_length=MAX_HELPERS)] = []
    openings: Annotated[list[_Text], Field(max_length=MAX_OPENINGS)] = []
    tiebreaks: Annotated[list[_Text], Field(max_length=10)] | None = None
    undo: bool = False
    computer: bool = False
    computer_level: Annotated[int, Field(ge=1, le=8)] | None = None
    over_the_board: bool = False
    chat: bool = True
    club: _Text | None = None


class NewTournament(TournamentChanges):
    """A new tournament needs only a name. `TournamentChanges` explains the rest."""

    name: _Text


class Joining(_Body):
    code: _Text | None = None


class PlayerNames(_Body):
    names: Annotated[list[_Text], Field(min_length=1, max_length=MAX_SWISS_PLAYERS)]


class FixedBoard(_Body):
    """Names in seat order. With no second player it is the bye, or the game against the computer."""

    players: tuple[_Text, _Text | None]
    over_the_board: bool = False


class FixedBoards(_Body):
    """The server pairs whoever is on none of these. `force` allows a repeat or a second bye in a Swiss."""

    round: int
    boards: Annotated[list[FixedBoard], Field(max_length=MAX_SWISS_PLAYERS // 2)]
    force: bool = False


class RoundStart(_Body):
    """With a `round`, nothing starts unless that is the next, so that asking twice is harmless."""

    round: int | None = None


class BoardResult(_Body):
    """In seat order. A `forfeit` was not played, which matters to tie-breaks and to later pairings."""

    scores: tuple[_Score, _Score]
    forfeit: bool = False


class DirectorMessage(_Body):
    text: Annotated[str, Field(max_length=MAX_MESSAGE)]


class TournamentQuery(BaseModel):
    status: TournamentStatus | None = None
    cursor: str | None = None
    limit: int = Field(default=20, ge=1, le=MAX_PAGE)


class TournamentSummary(View):
    """`round` is the last to have started, and 0 before the first. `playing` counts its open boards.

    `next_round_at` is when the next round, or the first, starts by itself. `obstacle` says why it could
    not. `rounds` is null in a round robin that has not started. One that finished in round 0 was called off.
    `version` grows with every change. `club` is the id of the club whose members alone may enter.
    Once a slow one has started, `round` is its last, and `playing` counts the open boards of all rounds.
    """

    id: str
    version: int
    name: str
    format: TournamentFormat | str
    status: TournamentStatus
    settings: Settings
    director: UserView
    round: int
    rounds: int | None
    cycles: int
    playing: int
    player_count: int
    entry: EntryKind | str
    players: PlayerKinds | str
    guests: bool
    paused: bool
    obstacle: Obstacle | str | None
    starts_at: int | None
    next_round_at: int | None
    created_at: int
    started_at: int | None
    ended_at: int | None
    club: str | None = None


class PrescribedOpening(View):
    name: str | None
    moves: tuple[Point, ...]


class TournamentDetails(TournamentSummary):
    """`tiebreaks` are in the order in which they count. `takes_entries` is whether a newcomer could join."""

    description: str
    helpers: list[UserView]
    pause: int | None
    wait: int
    late_entry: bool
    takes_entries: bool
    openings: list[PrescribedOpening]
    tiebreaks: list[str]
    undo: bool
    computer: bool
    computer_level: int | None
    over_the_board: bool
    chat: bool


class EntrantView(UserView):
    """`rating` is from the time of entry, and a guest has none. `seed` counts from 1."""

    rating: int | None
    seed: int
    status: EntrantStatus | str


class TournamentStanding(EntrantView):
    """Players who are level in everything share a rank. Within it, the order is by `seed`."""

    rank: int
    score: float
    tiebreaks: dict[str, float]


class BoardView(View):
    """`players`, `player_ids` and `scores` are in seat order. `scores` and `outcome` are null until the end.

    A bye has no second player. `computer` is the seat of the computer, which is not in the standings.
    `corrected` says that a director set the result, and `fixed` that a director made the pairing.
    """

    board: int
    players: tuple[str, str | None]
    player_ids: tuple[int, int | None]
    game: str | None
    scores: tuple[float, float] | None
    outcome: Outcome | str | None
    computer: Seat | None
    over_the_board: bool
    corrected: bool
    fixed: bool
    round: int | None = None


class LogEntry(View):
    """`by` is the director who acted, or null for the server. `players` are those whom it is about.

    `text` is a message's words, the fields that were `edited` with spaces between them, or the obstacle
    that `stalled` a round. `scores` and `previous` are a board's result after and before a change.
    """

    id: int
    at: int
    kind: LogKind | str
    by: str | None
    round: int | None
    board: int | None
    players: list[str]
    scores: tuple[float, float] | None
    previous: tuple[float, float] | None
    text: str | None


class TournamentView(TournamentDetails):
    """It is the same for everybody. `boards` are those of `round`, and `message` is the directors' latest.

    `invited` are on the entry list, and have not joined. A slow one has its other rounds in `earlier_boards`.
    """

    standings: list[TournamentStanding]
    invited: list[str]
    boards: list[BoardView]
    message: LogEntry | None
    earlier_boards: list[BoardView] = Field(default_factory=list)


class RoundView(View):
    round: int
    opening: PrescribedOpening | None
    items: list[BoardView]


class CrosstableCell(View):
    """`opponent` is a user's id, and null for a bye. `score` is null while the game runs."""

    board: int
    opponent: int | None
    computer_level: int | None
    seat: Seat
    score: float | None
    outcome: Outcome | str | None
    game: str | None


class CrosstableRow(TournamentStanding):
    """`cells` has one item for each round so far, which is null where the player was not paired."""

    cells: list[CrosstableCell | None]


class Crosstable(Page):
    items: list[CrosstableRow]


class TournamentPage(Page):
    items: list[TournamentSummary]


class LogPage(Page):
    items: list[LogEntry]


class Placing(View):
    tournament: TournamentSummary
    rank: int
    score: float


class PlacingPage(Page):
    items: list[Placing]


class OwnTournament(View):
    """`status` is null for a director who has not entered."""

    tournament: TournamentSummary
    status: EntrantStatus | str | None
    directs: bool


class OwnTournaments(View):
    """`at` is the server's time, for a countdown."""

    items: list[OwnTournament]
    at: int


class EntryCode(View):
    code: str


class WallBoard(View):
    """The board's `moves` follow the first `keep` that the client has. In a whole wall, `keep` is 0.

    They alternate in color, from `settings.setup.first` or else Black. `clocks` are as of the wall's `at`.
    """

    board: int
    game: str
    keep: int
    moves: list[str]
    black_seat: Seat
    clocks: Clocks | None
    running: Seat | None
    result: Result | None
    round: int | None = None


class Wall(View):
    """Every game of the round. Unless it is `whole`, it has only the boards that have changed.

    A slow tournament has the games of its other rounds in `earlier_boards`.
    """

    type: Literal["wall"] = "wall"
    tournament: str
    round: int
    whole: bool
    at: int
    boards: list[WallBoard]
    earlier_boards: list[WallBoard] = Field(default_factory=list)


class TournamentShown(View):
    """It comes with `watch_tournament`, and replaces whatever the client holds."""

    type: Literal["tournament"] = "tournament"
    tournament: TournamentView


class TournamentChanged(View):
    """What has changed since the last push. Applying it twice does no harm.

    `entrants` are new or changed, and `gone` are the ids of those who have left the standings. Each of
    `ranks` is a user's id, rank, score, and tie-breaks in the tournament's order. `boards` are the changed
    ones of `tournament.round`, and all of them if that is new. `invited` is null if it is as before.
    `log` has the latest new entries, up to 50, oldest first. `earlier_boards` are those that changed.
    """

    type: Literal["tournament_changed"] = "tournament_changed"
    tournament: TournamentDetails
    entrants: list[EntrantView]
    gone: list[int]
    ranks: list[tuple[int, int, float, list[float]]]
    boards: list[BoardView]
    invited: list[str] | None
    message: LogEntry | None
    log: list[LogEntry]
    earlier_boards: list[BoardView] = Field(default_factory=list)


class TournamentCall(View):
    """For a player, on every socket, watching or not. `at` is the server's time, and `text` a `message`'s."""

    type: Literal["tournament_call"] = "tournament_call"
    reason: CallReason | str
    tournament: TournamentSummary
    at: int
    text: str | None = None


class TournamentChatShown(View):
    """It comes with `watch_tournament`: the chat's last 100 lines, oldest first."""

    type: Literal["tournament_chat_lines"] = "tournament_chat_lines"
    tournament: str
    lines: list[ChatLine]


class TournamentChatSaid(View):
    type: Literal["tournament_chat"] = "tournament_chat"
    tournament: str
    line: ChatLine


class FormatEntry(View):
    """`tiebreaks` is the default order. A round robin's `rounds` follow from its players."""

    id: str
    players: Range
    rounds: Range | None
    tiebreaks: list[str]


class TournamentCatalog(View):
    """`openings` are the 26 named ones, on a 15x15 board. `computer_levels` is empty if that is off.

    `slow_players` is the largest field of a slow round robin, with one cycle and with two.
    """

    formats: list[FormatEntry]
    tiebreaks: list[str]
    openings: list[PrescribedOpening]
    computer_levels: list[int]
    pause: Range
    wait: Range
    helpers: Range
    name_length: Range
    description_length: Range
    message_length: Range
    slow_players: tuple[int, int] | None = None


TournamentPush = (
    TournamentShown | TournamentChanged | Wall | TournamentCall | TournamentChatShown | TournamentChatSaid
)
