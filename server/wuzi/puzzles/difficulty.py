"""A puzzle's starting rating, from how often each of the engine's levels finds the way.

The levels count far ahead with no effort, and people do not. So the length of the line, and the moves that
tempt along it, count too.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import log2
from typing import NamedTuple

from wuzi.engine.engine import Engine
from wuzi.engine.prover import shared_prover
from wuzi.engine.terms import Handicap, Position, SearchLimits
from wuzi.players.levels import LEVELS, Level
from wuzi.puzzles.judge import judge
from wuzi.puzzles.temptations import position_of
from wuzi.puzzles.terms import Goal, Problem
from wuzi.rules import Point

LOWEST, HIGHEST = 600, 2700
TRIES = 3

# The top level thinks by the clock, so it would not measure the same twice.
_LEVELS = [level for level in LEVELS.values() if level.nodes]
_LEVEL_GAP = 250


class Difficulty(NamedTuple):
    """`levels` is the rating at which the levels pass from failing to solving.

    `moves` is how many of the winner's must be foreseen, and `temptations` how many other first moves look
    as if they might do.
    """

    levels: float
    moves: int
    temptations: int

    @property
    def rating(self) -> int:
        rating = 0.55 * self.levels + 330 * log2(self.moves) + 70 * log2(1 + self.temptations) - 150
        return round(min(HIGHEST, max(LOWEST, rating)))


class _Step(NamedTuple):
    """A choice of the solver's, after `plies` of the solution. `among` is None for the whole board."""

    plies: int
    position: Position
    among: list[Point] | None


def level_rating(problem: Problem, solution: Sequence[Point]) -> float:
    """Each level adds its gap to the next, times the chance that it fails (the Spearman-Kärber estimate)."""

    @cache
    def is_right(plies: int, point: Point) -> bool:
        if point == solution[plies]:
            return True
        return judge(problem, (*solution[:plies], point)).status in ("continue", "solved")

    steps, rating = list(_steps(problem, solution)), _LEVELS[0].rating - _LEVEL_GAP / 2
    for level in _LEVELS:
        share = _share_solved(level, steps, is_right)
        if share == 1:
            break
        rating += _LEVEL_GAP * (1 - share)
    return rating


def _steps(problem: Problem, solution: Sequence[Point]) -> Iterator[_Step]:
    """A level, like a player, is told whether to look among the fours."""
    prover, position = shared_prover(), position_of(problem)
    for plies, point in enumerate(solution):
        prover.start(position)
        if plies % 2 == 0 and not prover.fives(own=True) and not prover.fives(own=False):
            among, wants_four = None, prover.is_four(point)
            if problem.goal is not Goal.THREATS:
                among = [free for free in position.board.empty_points() if prover.is_four(free) == wants_four]
            yield _Step(plies, position, among)
        position = position.after(point)


def _share_solved(level: Level, steps: Sequence[_Step], is_right: Callable[[int, Point], bool]) -> float:
    engine, share = _engine(), 1.0
    limits = SearchLimits(nodes=level.nodes, depth=level.depth)
    for plies, position, among in steps:
        right = 0
        for seed in range(TRIES):
            engine.clear()
            handicap = Handicap(seed=seed, noise=level.noise, max_fours=level.fours)
            lines = engine.analyze(position, limits, among=among, handicap=handicap).lines
            right += bool(lines) and is_right(plies, lines[0].moves[0])
        share *= right / TRIES
        if not share:
            break
    return share


@cache
def _engine() -> Engine:
    return Engine(table_megabytes=1)
