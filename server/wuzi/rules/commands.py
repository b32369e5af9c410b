"""What can be asked of a game."""

from dataclasses import dataclass
from typing import ClassVar

from wuzi.rules.board import Color
from wuzi.rules.events import OfferKind, Seat
from wuzi.rules.openings import OpeningAction
from wuzi.rules.point import Point


@dataclass(frozen=True, slots=True)
class Move:
    """Place a stone in the position called `version` or, with no point, pass."""

    version: int
    point: Point | None


@dataclass(frozen=True, slots=True)
class ChooseColor:
    action: ClassVar[OpeningAction] = "choose_color"
    version: int
    color: Color


@dataclass(frozen=True, slots=True)
class Declare:
    """Say how many fifth moves Black must propose."""

    action: ClassVar[OpeningAction] = "declare"
    version: int
    count: int


@dataclass(frozen=True, slots=True)
class Propose:
    action: ClassVar[OpeningAction] = "propose"
    version: int
    points: tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Select:
    """Keep one of the proposed fifth moves."""

    action: ClassVar[OpeningAction] = "select"
    version: int
    point: Point


@dataclass(frozen=True, slots=True)
class ClaimFoul:
    """Say that the opponent's last stone was a foul."""

    version: int


@dataclass(frozen=True, slots=True)
class Redo:
    """In a solo game, play again what the last undo took back."""

    version: int


@dataclass(frozen=True, slots=True)
class ChangeSides:
    """In a solo game, have the seats exchange colors."""

    version: int


@dataclass(frozen=True, slots=True)
class Offer:
    kind: OfferKind


@dataclass(frozen=True, slots=True)
class Answer:
    kind: OfferKind
    accept: bool


@dataclass(frozen=True, slots=True)
class Resign:
    pass


@dataclass(frozen=True, slots=True)
class Abort:
    """Call the game off before it is under way."""


@dataclass(frozen=True, slots=True)
class CallOff:
    """An operator or organizer aborts the game, however far it has come and whatever its policy."""


@dataclass(frozen=True, slots=True)
class Presence:
    """The seat's player has left, or is back."""

    present: bool


@dataclass(frozen=True, slots=True)
class Tick:
    """End the game if a clock or a countdown has run out."""


@dataclass(frozen=True, slots=True)
class Resume:
    """The server could not run this game from `since` until now, so that time is refunded.

    The clocks of the `awaited` seats stand until a `Presence` says whether their players are back.
    """

    since: int
    awaited: tuple[Seat, ...] = ()


Choice = ChooseColor | Declare | Propose | Select
SeatCommand = Move | Choice | ClaimFoul | Redo | ChangeSides | Offer | Answer | Resign | Abort | Presence
Command = SeatCommand | Tick | Resume | CallOff
