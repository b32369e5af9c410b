"""A tournament as immutable values. A change makes new ones, and shares the rest."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from wuzi.rules import SEATS, Point, Result, Seat, Settings
from wuzi.store.db.rows import User

Scores = tuple[float, float]
Status = Literal["open", "running", "finished"]
EntrantStatus = Literal["invited", "active", "paused", "withdrawn", "removed"]
Outcome = Literal["played", "forfeit", "bye", "void"]
Obstacle = Literal["too_few_players", "too_many_rounds", "cannot_pair"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    """What the director has chosen. `pause` and `wait` are seconds.

    `slow_games` is the server's cap on a user's slow games, as it was when the tournament was made.
    Most of it is stored as JSON, so a field that is added needs a default.
    """

    name: str
    description: str
    format: Literal["swiss", "round_robin"]
    settings: Settings
    rounds: int | None
    cycles: int | None
    starts_at: int | None
    pause: int | None
    wait: int
    entry: Literal["open", "code", "list"]
    players: Literal["people", "bots", "both"]
    guests: bool
    late_entry: bool
    openings: tuple[tuple[Point, ...], ...]
    tiebreaks: tuple[str, ...]
    undo: bool
    computer: bool
    computer_level: int | None
    over_the_board: bool
    chat: bool
    club: str | None = None
    slow_games: int | None = None

    @property
    def is_slow(self) -> bool:
        """Whether its games have days a move, and so all start at once."""
        return self.settings.pace == "slow"

    def opening_in(self, round: int) -> tuple[Point, ...]:
        return self.openings[(round - 1) % len(self.openings)] if self.openings else ()


@dataclass(frozen=True, slots=True)
class Pairing:
    """Who is to meet, by user id in seat order. Without a second player it is the bye."""

    players: tuple[int, int | None]
    over_the_board: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Head:
    """A tournament's own row, which is all that a list shows.

    `fixed` are the boards that a director has made for the next round. At `due_at` the server has something
    to do: start a round, or end a tournament that is stuck or forgotten. In a slow one that has started,
    it is to call off the games whose boards a change has closed.
    """

    id: str
    plan: Plan
    director: User
    code: str
    created_at: int
    version: int = 0
    status: Status = "open"
    round: int = 0
    playing: int = 0
    player_count: int = 0
    paused: bool = False
    obstacle: Obstacle | None = None
    fixed: tuple[Pairing, ...] = ()
    log_length: int = 0
    next_round_at: int | None = None
    due_at: int | None = None
    started_at: int | None = None
    ended_at: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Entrant:
    """`number` is the order of entry. The `seed` is given when the tournament starts, or on a late entry."""

    user: User
    status: EntrantStatus
    rating: int | None
    number: int
    seed: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Board:
    """`computer` is the seat of the computer, if it stands in for a bye."""

    round: int
    number: int
    players: tuple[int, int | None]
    computer: Seat | None = None
    game: str | None = None
    scores: Scores | None = None
    outcome: Outcome | None = None
    over_the_board: bool = False
    corrected: bool = False
    fixed: bool = False

    @property
    def entrants(self) -> list[tuple[Seat, int]]:
        """Each seat that an entrant holds, with their id."""
        seated = zip(SEATS, self.players, strict=True)
        return [(seat, player) for seat, player in seated if player is not None and seat != self.computer]


@dataclass(frozen=True, slots=True, kw_only=True)
class LogLine:
    id: int
    at: int
    kind: str
    by: User | None = None
    round: int | None = None
    board: int | None = None
    players: tuple[User, ...] = ()
    scores: Scores | None = None
    previous: Scores | None = None
    text: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Tournament:
    """`entrants` are by user id. `message` is the directors' latest."""

    head: Head
    helpers: tuple[User, ...]
    entrants: Mapping[int, Entrant]
    rounds: tuple[tuple[Board, ...], ...]
    message: LogLine | None

    @property
    def plan(self) -> Plan:
        return self.head.plan

    def boards(self) -> Iterator[Board]:
        return (board for boards in self.rounds for board in boards)

    def current_boards(self) -> tuple[Board, ...]:
        """The latest round's, or in a slow tournament every round's. No others can be open."""
        return tuple(self.boards()) if self.plan.is_slow or not self.rounds else self.rounds[-1]

    def field(self) -> list[Entrant]:
        """Those who are in the standings, in seeding order: by rating, and then in order of entry."""
        if self.head.round:
            seeded = [each for each in self.entrants.values() if each.seed]
            return sorted(seeded, key=lambda each: each.seed or 0)
        active = [each for each in self.entrants.values() if each.status == "active"]
        return sorted(active, key=lambda each: (-(each.rating or 0), each.number))

    def active_ids(self) -> list[int]:
        return [each.user.id for each in self.field() if each.status == "active"]

    def is_directed_by(self, user: User) -> bool:
        return any(director.id == user.id for director in (self.head.director, *self.helpers))


def result_of_game(result: Result, absent: tuple[Seat, ...]) -> tuple[Scores, Outcome]:
    """What a finished game means for its board. `absent` are the seats whose players did not come."""
    if result.counts:
        first = 0.5 if result.winner is None else float(result.winner == 0)
        return (first, 1 - first), "played"
    if absent:
        return forfeited_by(absent), "forfeit"
    return (0, 0), "void"


def forfeited_by(absent: tuple[Seat, ...]) -> Scores:
    return float(0 not in absent), float(1 not in absent)
