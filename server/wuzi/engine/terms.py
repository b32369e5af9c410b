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
class SearchLimits:
    """A search ends at the first limit that it meets, or once its result is proven.

    `seconds` is a hard limit. `target_seconds` is a soft one, which stretches while the best move changes or
    the score falls.
    """

    seconds: float | None = None
    target_seconds: float | None = None
    nodes: int | None = None
    depth: int = MAX_DEPTH


@dataclass(frozen=True, slots=True, kw_only=True)
class Handicap:
    """Ways to play less than perfectly.

    Each root move gets a random bonus of up to `noise`. The opponent's stones in `overlooked` block rows but
    threaten nothing. A win by fours is seen only if it takes at most `max_fours` of them.
    """

    seed: int = 0
    noise: int = 0
    overlooked: tuple[Point, ...] = ()
    max_fours: int = 24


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
        return winning_chance(self.score)


@dataclass(frozen=True, slots=True)
class Analysis:
    """`lines` has the best, or the most level, first. It is empty only if there is no legal point."""

    lines: tuple[Line, ...]
    depth: int
    nodes: int
    seconds: float


@dataclass(frozen=True, slots=True)
class SearchRequest:
    """A search at full strength, for analysis or a review.

    Only moves `among` those points are tried, and never the `excluded` one. A `level` search looks for the
    moves whose scores are nearest to zero. With `replies`, every line goes on past its first move. Reviews
    do without that, since each extra search changes the scores of those after it.
    """

    position: Position
    nodes: int
    lines: int = 1
    excluded: Point | None = None
    among: tuple[Point, ...] | None = None
    level: bool = False
    replies: bool = False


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
        return cls(round(min(0.999, max(0.001, winning_chance(for_black))), 3), None, None)

    def chance_of(self, color: Color) -> float:
        return self.black_chance if color is Color.BLACK else 1 - self.black_chance


def winning_chance(score: int) -> float:
    return 1 / (1 + exp(-score / SCALE))


def reliable_moves(length: int, is_proven: bool) -> int:
    """How many of a line's moves can be trusted. Without a proof, even the second is often an inaccuracy."""
    return length if is_proven else min(length, 1)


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
        """An address means nothing in another process, so unpickling makes a new signal that is not set."""
        return Stop, ()


def limits_for_clock(time_left: float, increment: float, *, at_most: float) -> SearchLimits:
    """One move's share of a game clock. Times are in seconds, and may be infinite.

    The shares assume that most games end within twenty more moves.
    """
    spare = max(0.0, time_left - min(1.0, 0.1 + time_left / 20))
    seconds = min(at_most, spare / 5 + increment / 2, spare / 2)
    return SearchLimits(seconds=seconds, target_seconds=spare / 22 + increment * 0.7)
