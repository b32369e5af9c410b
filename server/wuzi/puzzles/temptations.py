"""The moves that a player is likely to try, right or wrong."""

from dataclasses import replace

from wuzi.engine.prover import shared_prover
from wuzi.engine.terms import Position
from wuzi.puzzles.moves import is_legal
from wuzi.puzzles.terms import Goal, Problem
from wuzi.rules import Point

# Only this many of the most promising points are looked at, each with this many nodes.
_POINTS, _NODES = 40, 3000


def position_of(problem: Problem) -> Position:
    return Position(problem.setup.board(problem.size), problem.setup.to_move, problem.rule)


def passed(position: Position) -> Position:
    return replace(position, color=position.color.opponent)


def tempting_moves(position: Position, goal: Goal) -> list[Point]:
    """An attacker tries fours and threats. A defender tries fours, and whatever puts the loss off."""
    prover = shared_prover()
    prover.start(position)
    if fives := prover.fives(own=True) or prover.fives(own=False):
        return [point for point in fives if is_legal(position, point)]
    points = prover.by_promise()
    fours = [point for point in points if prover.is_four(point) and is_legal(position, point)]
    if goal is Goal.FOURS:
        return fours
    quiet = [point for point in points[:_POINTS] if not prover.is_four(point) and is_legal(position, point)]
    if goal is Goal.THREATS:
        return fours + [point for point in quiet if _wins_by_fours(passed(position.after(point)))]
    threat = _plies_to_win(passed(position))
    return fours + [point for point in quiet if _plies_to_win(position.after(point)) > threat]


def _wins_by_fours(position: Position) -> bool:
    prover = shared_prover()
    prover.start(position)
    return bool(prover.fours(_NODES).wins)


def _plies_to_win(position: Position) -> int:
    """A win that is not found at a glance counts as longer than any other."""
    prover = shared_prover()
    prover.start(position)
    found = prover.attack(_NODES, _NODES)
    return found.plies if found.wins else position.board.size**2
