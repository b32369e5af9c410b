"""What a bot returns, as the rules' own types."""

import operator
import reprlib
from contextlib import suppress
from typing import Any

from wuzi.rules import ChooseColor, ClaimFoul, Color, Command, Declare, Move, Point, Propose, Resign, Select

# A near miss is an illegal move. Farther out, a point has no name to refuse it by.
_FARTHEST = 26


class Nonsense(ValueError):
    def __init__(self, answer: object, wanted: str) -> None:
        super().__init__(f"it returned {reprlib.repr(answer)}, which is not {wanted}")


def as_point(answer: Any) -> Point:
    """From a Point, "h8", or any pair of whole numbers."""
    with suppress(TypeError, ValueError):
        if isinstance(answer, str):
            return Point.parse(answer.strip())
        x, y = map(int, map(operator.index, answer))
        if max(abs(x), abs(y)) < _FARTHEST and not isinstance(answer, set | frozenset | dict | bytes):
            return Point(x, y)
    raise Nonsense(answer, "a point on the board, such as one of turn.legal_points")


def as_move(answer: object) -> Point | None:
    return None if answer is None or (isinstance(answer, str) and answer == "pass") else as_point(answer)


def as_command(answer: object, version: int) -> Command:
    """A copy that holds nothing of the bot's own making, so that another process can read it."""
    try:
        match answer:
            case Move(point=point):
                return Move(version, as_move(point))
            case ChooseColor(color=color):
                return ChooseColor(version, Color(color))
            case Declare(count=count):
                return Declare(version, int(operator.index(count)))
            case Propose(points=points):
                return Propose(version, tuple(map(as_point, points)))
            case Select(point=point):
                return Select(version, as_point(point))
            case ClaimFoul():
                return ClaimFoul(version)
            case Resign():
                return Resign()
    except Nonsense:
        raise
    except (TypeError, ValueError) as error:
        raise Nonsense(answer, f"a sound choice: {error}") from None
    raise Nonsense(answer, "a move, an opening choice, a claim or a resignation")
