"""What can be asked of a game."""

from dataclasses import dataclass

from wuzi.rules.events import OfferKind
from wuzi.rules.point import Point


@dataclass(frozen=True, slots=True)
class Move:
    """Place a stone in the position called `version` or, with no point, pass."""

    version: int
    point: Point | None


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
    """Call the game off before both seats have moved."""


@dataclass(frozen=True, slots=True)
class Presence:
    """The seat's player has gone, or is back."""

    present: bool


@dataclass(frozen=True, slots=True)
class Tick:
    """End the game if a clock or a countdown has run out."""


@dataclass(frozen=True, slots=True)
class Resume:
    """Whoever keeps the time was away from `since` until now."""

    since: int


SeatCommand = Move | Offer | Answer | Resign | Abort | Presence
Command = SeatCommand | Tick | Resume
