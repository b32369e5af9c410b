"""The words in which puzzles are set and judged."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from wuzi.rules import Point, Rule, Setup


class Goal(StrEnum):
    FOURS = "fours"
    THREATS = "threats"
    DEFEND = "defend"


class Theme(StrEnum):
    STRAIGHT_FOUR = "straight_four"
    FOUR_THREE = "four_three"
    DOUBLE_FOUR = "double_four"
    DOUBLE_THREE = "double_three"
    FORCED_FOUL = "forced_foul"
    ESCAPE_FOUL = "escape_foul"
    COUNTER_FOUR = "counter_four"
    OVERLINE = "overline"
    LONG = "long"


# Why a move fails.
Fault = Literal["not_a_four", "not_a_threat", "foul", "ignores_four", "no_win_left", "still_loses"]
# Why a position is no puzzle.
Flaw = Literal["game_over", "no_win", "no_threat", "no_defense", "several_defenses", "can_win", "unsettled"]


@dataclass(frozen=True, slots=True)
class Problem:
    """The side to move is to reach the `goal`."""

    rule: Rule
    size: int
    setup: Setup
    goal: Goal


@dataclass(frozen=True, slots=True)
class Judgment:
    """What the last move of a line is worth. `unsettled` means that the budget ran out first.

    Only `continue` has a `reply`. Only `failed` has a `fault`, and perhaps the opponent's `refutation`.
    """

    status: Literal["continue", "solved", "failed", "unsettled"]
    reply: Point | None = None
    fault: Fault | None = None
    refutation: Point | None = None


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A sound problem. `solution` is one line of several, with its replies. `rating` is where it starts."""

    problem: Problem
    solution: tuple[Point, ...]
    themes: frozenset[Theme]
    rating: int
