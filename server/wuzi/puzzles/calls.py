"""What the server asks of an engine worker. Each imports the solver only there, since that loads Numba."""

from wuzi.puzzles.terms import Flaw, Judgment, Problem, Puzzle
from wuzi.rules import Point


def judge(problem: Problem, moves: tuple[Point, ...]) -> Judgment:
    from wuzi.puzzles.judge import judge

    return judge(problem, moves)


def solve(problem: Problem, moves: tuple[Point, ...]) -> tuple[Point, ...] | None:
    from wuzi.puzzles.judge import solve

    return solve(problem, moves)


def examine(problem: Problem) -> Puzzle | Flaw:
    from wuzi.puzzles.examine import examine

    return examine(problem)
