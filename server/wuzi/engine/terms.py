"""What goes into a search and what comes out."""

import ctypes
from dataclasses import dataclass
from math import exp

from wuzi.rules import Board, Color, Point, Rule

# A forced win in n plies scores WIN - n. Any other score is the log-odds of winning, times SCALE.
WIN = 30_000
PROVEN = WIN - 1000
SCALE = 200
MAX_DEPTH = 60


@dataclass(frozen=True, slots=True)
class Position:
    """`recent` holds the last moves, newest last. They only help to order the search."""

    board: Board
    color: Color
    rule: Rule = Rule.FREESTYLE
    recent: tuple[Point, ...] = ()

    def after(self, point: Point) -> "Position":
        board = self.board.place(point, self.color)
        return Position(board, self.color.opponent, self.rule, (*self.recent[-1:], point))


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    """A search ends at the first limit that it meets, or once it has nothing left to learn.

    It never runs past `seconds`. It aims at `usual_seconds`, and takes longer when it is unsure.
    """

    seconds: float | None = None
    usual_seconds: float | None = None
    nodes: int | None = None
    depth: int = MAX_DEPTH


@dataclass(frozen=True, slots=True, kw_only=True)
class Quirks:
    """Ways to play less than perfectly.

    Each move gets a random bonus of up to `whim`. The opponent's stones in `overlooked` block lines but
    threaten nothing. A win by fours is seen only if it takes at most `fours` of them.
    """

    seed: int = 0
    whim: int = 0
    overlooked: tuple[Point, ...] = ()
    fours: int = 24


@dataclass(frozen=True, slots=True)
class Line:
    """Best play after one move, and its score for the side to move."""

    moves: tuple[Point, ...]
    score: int

    @property
    def wins_in(self) -> int | None:
        """Plies to a proven five: positive for the side to move, negative for its opponent."""
        if abs(self.score) < PROVEN:
            return None
        return WIN - self.score if self.score > 0 else -WIN - self.score

    @property
    def winning_chance(self) -> float:
        return chance(self.score)


@dataclass(frozen=True, slots=True)
class Analysis:
    """`lines` has the best first. It is empty only if there is no legal point."""

    lines: tuple[Line, ...]
    depth: int
    nodes: int
    seconds: float


@dataclass(frozen=True, slots=True)
class Probe:
    """A search at full strength, for someone who studies a position. `but` is a move to leave out."""

    position: Position
    nodes: int
    lines: int = 1
    but: Point | None = None


@dataclass(frozen=True, slots=True)
class Outlook:
    """Black's chance of winning. Where a win is proven, `winner` makes five within `plies` more stones."""

    black_chance: float
    winner: Color | None
    plies: int | None

    @classmethod
    def of(cls, score: int, color: Color) -> "Outlook":
        """What a score for `color` means."""
        for_black = score if color is Color.BLACK else -score
        if abs(score) >= PROVEN:
            return cls(float(for_black > 0), Color.BLACK if for_black > 0 else Color.WHITE, WIN - abs(score))
        return cls(round(min(0.999, max(0.001, chance(for_black))), 3), None, None)

    def chance_of(self, color: Color) -> float:
        return self.black_chance if color is Color.BLACK else 1 - self.black_chance


def chance(score: int) -> float:
    return 1 / (1 + exp(-score / SCALE))


class Stop:
    """A signal that any thread can give, and that compiled code can see."""

    def __init__(self) -> None:
        self._flag = ctypes.c_int64(0)
        self.address = ctypes.addressof(self._flag)

    def set(self) -> None:
        self._flag.value = 1

    def is_set(self) -> bool:
        return bool(self._flag.value)

    def __reduce__(self) -> tuple[type["Stop"], tuple[()]]:
        """Another process gets a signal of its own."""
        return Stop, ()


def limits_for_clock(time_left: float, increment: float, *, at_most: float) -> Limits:
    """A share of a game clock, in seconds, which may be infinite. Most games end within twenty more moves."""
    spare = max(0.0, time_left - min(1.0, 0.1 + time_left / 20))
    seconds = min(at_most, spare / 5 + increment / 2, spare / 2)
    return Limits(seconds=seconds, usual_seconds=spare / 22 + increment * 0.7)
