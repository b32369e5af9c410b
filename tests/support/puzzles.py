"""Puzzles of the stock, picked by what they are like. Ids and order change when the stock is made again."""

from functools import cache
from typing import NamedTuple

from scripts.puzzle_checks.fours import find_win, wins_with
from scripts.puzzle_checks.position import Position
from wuzi.puzzles import stock
from wuzi.puzzles.terms import Goal, Puzzle
from wuzi.rules import Point


class Picked(NamedTuple):
    """`moves` is what the function that picked it says. Points are as in the stock, not turned."""

    id: str
    puzzle: Puzzle
    moves: tuple[Point, ...] = ()


def matching(goal=None, *, rule=None, theme=None, plies=None):
    """Easiest first. `plies` is the solution's length, with the replies."""
    return [
        Picked(name, puzzle)
        for name, puzzle in stock.load().items()
        if goal in (None, puzzle.problem.goal)
        and rule in (None, puzzle.problem.rule)
        and theme in (None, *puzzle.themes)
        and plies in (None, len(puzzle.solution))
    ]


def short(goal, *, rule=None):
    return min(matching(goal, rule=rule), key=lambda picked: len(picked.puzzle.solution))


@cache
def two_orders():
    """A win by fours whose first two fours may change places. `moves` are the solver's, so changed.

    Every reply but the last is forced, and the five is whichever end that reply leaves.
    """
    for picked in matching(Goal.FOURS):
        first, second, *rest = picked.puzzle.solution[::2]
        start = start_of(picked.puzzle)
        if len(rest) > 1 and _has_one_block(start, second) and wins_with(start, (second, first, *rest)):
            moves = second, first, *rest
            if not wins_with(start, moves[:-2]):
                return picked._replace(moves=moves)
    raise LookupError("The stock has no win with two orders.")


@cache
def losing_four():
    """A win by fours. `moves` is a first four that throws the win away."""
    for picked in matching(Goal.FOURS):
        start = start_of(picked.puzzle)
        for four in start.fours():
            if _has_one_block(start, four):
                after = start.after(four)
                if find_win(after.after(after.fives(start.to_move)[0])) is None:
                    return picked._replace(moves=(four,))
    raise LookupError("The stock has no four that loses.")


def idle_move(puzzle):
    """A legal first move, as far from the stones as can be. It fails whatever the goal."""
    start = start_of(puzzle)
    stones = [*start.board.stones(start.to_move), *start.board.stones(start.to_move.opponent)]
    return max(start.legal_points(), key=lambda p: min(max(abs(p.x - s.x), abs(p.y - s.y)) for s in stones))


def start_of(puzzle):
    return Position.of(puzzle.problem)


def _has_one_block(position, four):
    after = position.after(four)
    fives = after.fives(position.to_move)
    return len(fives) == 1 and after.is_legal(fives[0])
