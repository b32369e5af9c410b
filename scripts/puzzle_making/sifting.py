"""From the finds in a game to at most one puzzle that is good to solve and quick to judge."""

import json
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from puzzle_making.games import SIZE, PlayedGame
from wuzi.engine.prover import shared_prover
from wuzi.engine.terms import Position
from wuzi.puzzles.difficulty import Difficulty
from wuzi.puzzles.examine import measure
from wuzi.puzzles.judge import flaw_of, judge_and_count, solve
from wuzi.puzzles.temptations import position_of, tempting_moves
from wuzi.puzzles.terms import Goal, Problem, Puzzle, Theme
from wuzi.puzzles.themes import themes_of_win
from wuzi.rules import Point

# Every tempting first move must be settled well within the judge's budget: each alone, or threats together.
MOVE_NODES, ALL_THREATS_NODES = 600_000, 250_000
# A position where nearly anything wins is no puzzle. But spare fours can often come first at no cost.
MOST_WINNING_MOVES = {Goal.FOURS: 6, Goal.THREATS: 6, Goal.DEFEND: 5}
MOST_PLIES = 35
# Shorter wins by fours abound, so of each length in plies only this share is looked at.
_SHARES_OF_FOURS = {3: 0.06, 5: 0.12, 7: 0.25, 9: 0.4, 11: 0.7}
_RARE_THEMES = {Theme.DOUBLE_FOUR, Theme.ESCAPE_FOUL, Theme.OVERLINE, Theme.COUNTER_FOUR}


class Candidate(NamedTuple):
    """`game` is its number in its batch."""

    game: int
    ply: int
    solution: tuple[Point, ...]
    themes: frozenset[Theme]
    difficulty: Difficulty

    def puzzle(self, game: PlayedGame, goal: Goal) -> Puzzle:
        problem = Problem(game.rule, SIZE, game.before(self.ply), goal)
        return Puzzle(problem, self.solution, self.themes, self.difficulty.rating)

    def __str__(self) -> str:
        return json.dumps([self.game, self.ply, self.solution, sorted(self.themes), self.difficulty])

    @classmethod
    def parse(cls, line: str) -> "Candidate":
        game, ply, solution, themes, difficulty = json.loads(line)
        points = tuple(Point(*point) for point in solution)
        return cls(game, ply, points, frozenset(map(Theme, themes)), Difficulty(*difficulty))


def best_of(number: int, game: PlayedGame, goal: Goal, finds: Sequence[tuple[int, int]]) -> Candidate | None:
    rng = random.Random(str(game))
    longest_first = sorted(finds, key=lambda find: -find[1])
    tried = rng.sample(finds, min(3, len(finds))) if goal is Goal.THREATS else longest_first[:1]
    for ply, _ in tried:
        problem = Problem(game.rule, SIZE, game.before(ply), goal)
        if goal is Goal.FOURS and not _is_wanted(problem, rng):
            continue
        if not _is_quick_and_narrow(problem) or flaw_of(problem):
            continue
        if (solution := solve(problem)) and len(solution) <= MOST_PLIES:
            return Candidate(number, ply, solution, *measure(problem, solution))
    return None


def _is_wanted(problem: Problem, rng: random.Random) -> bool:
    position, line = position_of(problem), solve(problem) or ()
    themes = themes_of_win(position.rule, position.board, position.color, line)
    share = _SHARES_OF_FOURS.get(len(line), 1) * (8 if themes & _RARE_THEMES else 1)
    return rng.random() < share


def _is_quick_and_narrow(problem: Problem) -> bool:
    position, winning = position_of(problem), 0
    points = tempting_moves(position, problem.goal)
    outcomes = _threats(position, points) if problem.goal is Goal.THREATS else _judged(problem, points)
    for wins in outcomes:
        winning += bool(wins)
        if wins is None or winning > MOST_WINNING_MOVES[problem.goal]:
            return False
    return True


def _judged(problem: Problem, points: Sequence[Point]) -> Iterator[bool | None]:
    for point in points:
        judgment, nodes = judge_and_count(problem, [point])
        yield None if judgment.status == "unsettled" or nodes > MOVE_NODES else judgment.status != "failed"


def _threats(position: Position, points: Sequence[Point]) -> Iterator[bool | None]:
    """The judge would prove the puzzle's own win again for each move. Here they share one search."""
    prover = shared_prover()
    prover.start(position)
    for point in points:
        prover.move_to(position.after(point))
        yield prover.defense(max(1, ALL_THREATS_NODES - prover.nodes)).wins
