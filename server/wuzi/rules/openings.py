"""Opening rules: each is a table of steps, and the functions below are their one interpreter."""

from enum import StrEnum
from typing import Literal, NamedTuple

from wuzi.rules.board import Board
from wuzi.rules.point import Point

OpeningAction = Literal["move", "choose_color", "declare", "propose", "select"]


class Opening(StrEnum):
    FREE = "free"
    CENTER = "center"
    PRO = "pro"
    LONG_PRO = "long_pro"
    SWAP = "swap"
    SWAP2 = "swap2"
    RIF = "rif"
    YAMAGUCHI = "yamaguchi"
    SOOSORV8 = "soosorv8"
    TARAGUCHI10 = "taraguchi10"


class Zone(NamedTuple):
    """The points inside, or outside, the square of that width around the center."""

    side: Literal["inside", "outside"]
    width: int

    def holds(self, point: Point, size: int) -> bool:
        is_inside = max(abs(point.x - size // 2), abs(point.y - size // 2)) <= self.width // 2
        return is_inside == (self.side == "inside")

    def points(self, board: Board) -> tuple[Point, ...]:
        return tuple(point for point in board.empty_points() if self.holds(point, board.size))

    def __str__(self) -> str:
        return (
            "on the center"
            if self.width == 1
            else f"{self.side} the central {self.width}x{self.width} square"
        )


class Step(NamedTuple):
    """One thing to do.

    `by` is whoever holds the next stone's color, or the same or the other seat as in the step before.
    `number` is the most that may be declared, or how many to propose if not as declared. The player may
    leave this step, and all after it, by taking the first of `instead`.
    """

    action: OpeningAction
    by: Literal["holder", "same", "other"] = "holder"
    zone: Zone | None = None
    number: int | None = None
    instead: "Steps" = ()


Steps = tuple[Step, ...]

_CENTER, _3X3, _5X5, _7X7, _9X9 = (Zone("inside", width) for width in (1, 3, 5, 7, 9))
_STONE, _ANOTHER_STONE = Step("move"), Step("move", "same")
_SWAP = Step("choose_color", "other")
_SELECT = Step("select", "other")
_RENJU_OPENING = Step("move", zone=_CENTER), Step("move", "same", _3X3), Step("move", "same", _5X5)

STEPS: dict[Opening, Steps] = {
    Opening.FREE: (),
    Opening.CENTER: (Step("move", zone=_CENTER), Step("move", zone=_3X3), Step("move", zone=_5X5)),
    Opening.PRO: (Step("move", zone=_CENTER), _STONE, Step("move", zone=Zone("outside", 5))),
    Opening.LONG_PRO: (Step("move", zone=_CENTER), _STONE, Step("move", zone=Zone("outside", 7))),
    Opening.SWAP: (_STONE, _ANOTHER_STONE, _ANOTHER_STONE, _SWAP),
    Opening.SWAP2: (
        *(_STONE, _ANOTHER_STONE, _ANOTHER_STONE),
        _SWAP._replace(instead=(Step("move", "other"), _ANOTHER_STONE, _SWAP)),
    ),
    Opening.RIF: (*_RENJU_OPENING, _SWAP, _STONE, Step("propose", number=2), _SELECT),
    Opening.YAMAGUCHI: (
        *_RENJU_OPENING,
        Step("declare", "same", number=20),
        _SWAP,
        _STONE,
        Step("propose"),
        _SELECT,
    ),
    Opening.SOOSORV8: (
        *(*_RENJU_OPENING, _SWAP),
        *(_STONE, Step("declare", "same", number=8), _SWAP),
        *(Step("propose"), _SELECT),
    ),
    Opening.TARAGUCHI10: (
        *(Step("move", zone=_CENTER), _SWAP),
        *(Step("move", zone=_3X3), _SWAP),
        *(Step("move", zone=_5X5), _SWAP),
        *(Step("move", zone=_7X7), _SWAP._replace(instead=(Step("propose", number=10), _SELECT))),
        *(Step("move", zone=_9X9), _SWAP),
    ),
}


def choices(steps: Steps) -> dict[OpeningAction, Steps]:
    """What may be done now, each with the steps that it begins."""
    return {branch[0].action: branch for branch in (steps, steps[0].instead) if branch} if steps else {}


def has_swaps(opening: Opening) -> bool:
    return any(step.action == "choose_color" for step in STEPS[opening])


def needs_center(opening: Opening) -> bool:
    return any(step.zone for step in STEPS[opening])


def smallest_board(opening: Opening) -> int:
    """Room for every zone, and for the most proposals even if a symmetry pairs the points off."""
    widths = [step.zone.width + 2 * (step.zone.side == "outside") for step in STEPS[opening] if step.zone]
    size, most = max([5, *widths]), max((step.number or 0 for step in STEPS[opening]), default=0)
    while size**2 - 4 < 2 * most:
        size += 2
    return size
