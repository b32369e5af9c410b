"""From a problem to a puzzle: whether it is sound, and its solution, themes and starting rating."""

from collections.abc import Sequence

from wuzi.engine.terms import Position
from wuzi.puzzles.difficulty import Difficulty, level_rating
from wuzi.puzzles.judge import flaw_of, solve
from wuzi.puzzles.temptations import passed, position_of, tempting_moves
from wuzi.puzzles.terms import Flaw, Goal, Problem, Puzzle, Theme
from wuzi.puzzles.themes import moves_to_find, themes_of_defense, themes_of_win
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
        themes, moves = _what_is_stopped(position, others)
    else:
        win = position.rule, position.board, position.color, solution
        themes, moves = themes_of_win(*win), moves_to_find(*win)
    return themes, Difficulty(level_rating(problem, solution), moves, len(others))


def _what_is_stopped(position: Position, others: Sequence[Point]) -> tuple[frozenset[Theme], int]:
    """Of the opponent's wins after a pass and after likely wrong moves: the themes, and the most moves."""
    fours = tempting_moves(position, Goal.FOURS)
    wrong = [point for point in others if point not in fours][:_WRONG_DEFENSES]
    lost = passed(position), *map(position.after, wrong)
    wins = [(after.rule, after.board, after.color, _win(after)) for after in lost]
    wins.sort(key=lambda win: -moves_to_find(*win))
    return themes_of_defense([themes_of_win(*win) for win in wins]), moves_to_find(*wins[0])


def _win(position: Position) -> tuple[Point, ...]:
    black, white = (tuple(position.board.stones(color)) for color in Color)
    setup = Setup(black, white, position.color)
    return solve(Problem(position.rule, position.board.size, setup, Goal.THREATS)) or ()
