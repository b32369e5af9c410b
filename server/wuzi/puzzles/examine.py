"""From a problem to a puzzle: whether it is sound, and its solution, themes and starting rating."""

from collections.abc import Sequence

from wuzi.engine.terms import Position
from wuzi.puzzles.difficulty import Difficulty, level_rating
from wuzi.puzzles.judge import flaw_of, solve
from wuzi.puzzles.temptations import passed, position_of, tempting_moves
from wuzi.puzzles.terms import Flaw, Goal, Problem, Puzzle, Theme
from wuzi.puzzles.themes import themes_of_defense, themes_of_win
from wuzi.rules import Color, Point, Setup

# How many wrong defenses are played out, to see what the right one stops.
_WRONG_DEFENSES = 3


def examine(problem: Problem) -> Puzzle | Flaw:
    if flaw := flaw_of(problem):
        return flaw
    if not (solution := solve(problem)):
        return "unsettled"
    themes, difficulty = measure(problem, solution)
    return Puzzle(problem, solution, themes, difficulty.rating)


def measure(problem: Problem, solution: Sequence[Point]) -> tuple[frozenset[Theme], Difficulty]:
    position = position_of(problem)
    others = [point for point in tempting_moves(position, problem.goal) if point != solution[0]]
    if problem.goal is Goal.DEFEND:
        themes, line = _what_is_stopped(position, others)
    else:
        themes, line = themes_of_win(position.rule, position.board, position.color, solution), solution
    return themes, Difficulty(level_rating(problem, solution), len(line) // 2 + 1, len(others))


def _what_is_stopped(position: Position, others: Sequence[Point]) -> tuple[frozenset[Theme], Sequence[Point]]:
    """The themes of the threat itself, and the longest win that follows a pass or a likely wrong defense."""
    threat = passed(position)
    line = _win(threat)
    themes = themes_of_win(threat.rule, threat.board, threat.color, line)
    fours = tempting_moves(position, Goal.FOURS)
    wrong = [point for point in others if point not in fours][:_WRONG_DEFENSES]
    return themes_of_defense(themes), max([line, *(_win(position.after(point)) for point in wrong)], key=len)


def _win(position: Position) -> tuple[Point, ...]:
    black, white = (tuple(position.board.stones(color)) for color in Color)
    setup = Setup(black, white, position.color)
    return solve(Problem(position.rule, position.board.size, setup, Goal.THREATS)) or ()
