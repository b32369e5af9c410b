"""What can happen in a game. An event records what was decided, so a replay never judges a move again.

A replay does read the tables of opening steps, to know who acts next, and which colors a rule gives fouls.
Times are milliseconds, and `at` counts from the Unix epoch. Pairs are indexed by seat.
"""

from dataclasses import dataclass, field
from typing import Literal, TypeVar

from wuzi.rules.board import Color
from wuzi.rules.point import Point
from wuzi.rules.policy import Policy
from wuzi.rules.settings import Settings

T = TypeVar("T")

Seat = Literal[0, 1]
SEATS: tuple[Seat, Seat] = (0, 1)
Clocks = tuple[int, int]
OfferKind = Literal["undo", "draw"]
Reason = Literal[
    "five",
    "foul",
    "resignation",
    "timeout",
    "left",
    "agreement",
    "full_board",
    "passes",
    "no_five_possible",
    "aborted",
    "abandoned",
]
VOID_REASONS = ("aborted", "abandoned")


def other(seat: Seat) -> Seat:
    return 1 if seat == 0 else 0


def with_seat(pair: tuple[T, T], seat: Seat, value: T) -> tuple[T, T]:
    return (value, pair[1]) if seat == 0 else (pair[0], value)


@dataclass(frozen=True, slots=True)
class Result:
    winner: Seat | None
    reason: Reason

    @property
    def counts(self) -> bool:
        """False for a game that was called off, which is no draw and changes no rating."""
        return self.reason not in VOID_REASONS


@dataclass(frozen=True, slots=True, kw_only=True)
class Started:
    """Always the first event. `solo` says that one person plays alone: both seats, or the computer."""

    kind: Literal["started"] = "started"
    at: int
    settings: Settings
    solo: bool
    policy: Policy = field(default_factory=Policy)


@dataclass(frozen=True, slots=True, kw_only=True)
class Acted:
    """What every use of a turn records. `lag_quota` is what the seat has left."""

    at: int
    seat: Seat
    clocks: Clocks | None
    lag_quota: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Moved(Acted):
    """A stone was placed or, with no `point`, the turn was passed."""

    kind: Literal["moved"] = "moved"
    color: Color
    point: Point | None
    redone: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class ColorChosen(Acted):
    kind: Literal["color_chosen"] = "color_chosen"
    color: Color


@dataclass(frozen=True, slots=True, kw_only=True)
class Declared(Acted):
    kind: Literal["declared"] = "declared"
    count: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Proposed(Acted):
    kind: Literal["proposed"] = "proposed"
    points: tuple[Point, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Selected(Acted):
    """One proposal became a stone of `color`, and the others went."""

    kind: Literal["selected"] = "selected"
    color: Color
    point: Point


@dataclass(frozen=True, slots=True, kw_only=True)
class ClaimFailed:
    """`seat` claimed a foul that was none, and lost `penalty` from its clock."""

    kind: Literal["claim_failed"] = "claim_failed"
    at: int
    seat: Seat
    penalty: int


@dataclass(frozen=True, slots=True, kw_only=True)
class SidesChanged:
    """The seats exchanged colors, and with them the stones on the board and the turn."""

    kind: Literal["sides_changed"] = "sides_changed"
    at: int
    clocks: Clocks | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Offered:
    kind: Literal["offered"] = "offered"
    at: int
    seat: Seat
    offer: OfferKind


@dataclass(frozen=True, slots=True, kw_only=True)
class Declined:
    """`seat` said no to the other seat's offer."""

    kind: Literal["declined"] = "declined"
    at: int
    seat: Seat
    offer: OfferKind


@dataclass(frozen=True, slots=True, kw_only=True)
class Undone:
    """`seat` was allowed to take back the last `moves` moves, which had placed the stones in `removed`."""

    kind: Literal["undone"] = "undone"
    at: int
    seat: Seat
    moves: int
    removed: tuple[Point, ...]
    clocks: Clocks | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Left:
    kind: Literal["left"] = "left"
    at: int
    seat: Seat


@dataclass(frozen=True, slots=True, kw_only=True)
class Returned:
    kind: Literal["returned"] = "returned"
    at: int
    seat: Seat


@dataclass(frozen=True, slots=True, kw_only=True)
class Resumed:
    """The server was away or slow. The running clock got `refund` back, and every countdown began again.

    The `awaited` seats are not back yet. The clock of each stands until it acts, returns or has left.
    """

    kind: Literal["resumed"] = "resumed"
    at: int
    refund: int
    awaited: tuple[Seat, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Ended:
    """Always the last event. `line` is the winning line, if there is one.

    `absent` are the seats whose players did not come to a game that they had to attend. `aborted_by` is
    the seat that aborted the game, or was not there to begin it.
    """

    kind: Literal["ended"] = "ended"
    at: int
    result: Result
    clocks: Clocks | None
    line: tuple[Point, ...] = ()
    absent: tuple[Seat, ...] = ()
    aborted_by: Seat | None = None


Event = (
    Started
    | Moved
    | ColorChosen
    | Declared
    | Proposed
    | Selected
    | ClaimFailed
    | SidesChanged
    | Offered
    | Declined
    | Undone
    | Left
    | Returned
    | Resumed
    | Ended
)
