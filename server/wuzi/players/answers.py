"""Converts what a bot returns into the rules' own types."""

import operator
import reprlib
from contextlib import suppress
from typing import Any

from wuzi.rules import ChooseColor, ClaimFoul, Color, Command, Declare, Move, Point, Propose, Resign, Select

# A point just off the board is passed on, for the rules to refuse as an illegal move. One that is farther out
# has no column letter, so the rules could not name it in their refusal.
_MAX_COORDINATE = 26


class BadAnswer(ValueError):
    def __init__(self, answer: object, wanted: str) -> None:
        super().__init__(f"it returned {reprlib.repr(answer)}, which is not {wanted}")


def as_point(answer: Any) -> Point:
    """Accepts a Point, a name like "h8", or any pair of whole numbers."""
    with suppress(TypeError, ValueError):
        if isinstance(answer, str):
            return Point.parse(answer.strip())
        x, y = map(int, map(operator.index, answer))
        if max(abs(x), abs(y)) < _MAX_COORDINATE and not isinstance(answer, set | frozenset | dict | bytes):
            return Point(x, y)
    raise BadAnswer(answer, "a point on the board, such as one of turn.legal_points")


def as_move(answer: object) -> Point | None:
    return None if answer is None or (isinstance(answer, str) and answer == "pass") else as_point(answer)


def as_command(answer: object, version: int) -> Command:
    """Rebuild a command from plain values, since another process could not unpickle the bot's own classes."""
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
    except BadAnswer:
        raise
    except (TypeError, ValueError) as error:
        raise BadAnswer(answer, f"a sound choice: {error}") from None
    raise BadAnswer(answer, "a move, an opening choice, a claim or a resignation")
