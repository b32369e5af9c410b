"""A puzzle's starting rating, from how often each of the engine's levels finds the way.

The levels count far ahead with no effort, and people do not. So the length of the line, and the moves that
tempt along it, count too.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from math import log2
from typing import NamedTuple

from wuzi.engine.engine import Engine
from wuzi.engine.prover import shared_prover
from wuzi.engine.terms import Handicap, Line, Position, SearchLimits
from wuzi.players.levels import LEVELS, Level
from wuzi.puzzles.moves import only_block
from wuzi.puzzles.temptations import position_of
from wuzi.puzzles.terms import Goal, Problem
from wuzi.rules import Point

LOWEST, HIGHEST = 600, 2700
TRIES = 3

# The top level thinks by the clock, so it would not measure the same twice.
_LEVELS = [level for level in LEVELS.values() if level.nodes]
_LEVEL_GAP = 250
_OTHER_WIN_NODES = 30_000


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
        rating = 0.6 * self.levels + 450 * log2(self.moves) + 80 * log2(1 + self.temptations) - 400
        return round(min(HIGHEST, max(LOWEST, rating)))


class _Step(NamedTuple):
    """A choice of the solver's, and the solution's `move`. `among` is None for the whole board."""

    position: Position
    move: Point
    among: list[Point] | None


def level_rating(problem: Problem, solution: Sequence[Point]) -> float:
    """Each level adds its gap to the next, times the chance that it fails (the Spearman-Kärber estimate)."""
    is_right = cache(partial(_is_right, problem.goal))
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
            yield _Step(position, point, among)
        position = position.after(point)


def _share_solved(level: Level, steps: Sequence[_Step], is_right: Callable[[Position, Line], bool]) -> float:
    engine, share = _engine(), 1.0
    limits = SearchLimits(nodes=level.nodes, depth=level.depth)
    for position, move, among in steps:
        right = 0
        for seed in range(TRIES):
            _give_way(position)
            engine.clear()
            handicap = Handicap(seed=seed, noise=level.noise, max_fours=level.fours)
            lines = engine.analyze(position, limits, among=among, handicap=handicap).lines
            right += any(line.moves[0] == move or is_right(position, line) for line in lines)
        share *= right / TRIES
        if not share:
            break
    return share


def _give_way(position: Position) -> None:
    """Raise `Interrupted` if the worker is wanted for a move. Only the prover's searches look for that."""
    prover = shared_prover()
    prover.start(position)
    prover.fours(budget=0)


def _is_right(goal: Goal, position: Position, line: Line) -> bool:
    """Whether a level's move wins in another way than the solution's."""
    if goal is Goal.DEFEND:
        return False
    prover, after = shared_prover(), position.after(line.moves[0])
    prover.start(after)
    if goal is Goal.THREATS:
        return (line.wins_in or 0) > 0 or bool(prover.defense(_OTHER_WIN_NODES).wins)
    if (block := only_block(prover, after)) is None:
        return True
    prover.move_to(after.after(block))
    return bool(prover.fours(_OTHER_WIN_NODES).wins)


@cache
def _engine() -> Engine:
    return Engine(table_megabytes=1)
