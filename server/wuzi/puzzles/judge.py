"""Judging answers by solving, so that every sound one counts. docs/engine.md explains how.

An answer depends only on its arguments, and is the same in every orientation of the board.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from wuzi.engine.terms import Position
from wuzi.puzzles.attack import Attack
from wuzi.puzzles.defense import Defense
from wuzi.puzzles.terms import Flaw, Goal, Judgment, Problem
from wuzi.rules import Board, Color, Point, Rule, Setup
from wuzi.rules.setup import verdict
from wuzi.rules.symmetry import symmetries

_Turning = Callable[[Point], Point]


def judge(problem: Problem, moves: Sequence[Point]) -> Judgment:
    """What the last of the moves is worth. The others are accepted moves and their replies."""
    return judge_and_count(problem, moves)[0]


def judge_and_count(problem: Problem, moves: Sequence[Point]) -> tuple[Judgment, int]:
    """As `judge`, with the nodes that it searched."""
    if len(moves) % 2 == 0:
        raise ValueError("A line to judge must end with the solver's move.")
    solver, turn, turn_back = _solver_for(problem, moves)
    judgment = solver.judge([turn(point) for point in moves])
    reply, refutation = (point and turn_back(point) for point in (judgment.reply, judgment.refutation))
    return replace(judgment, reply=reply, refutation=refutation), solver.nodes


def solve(problem: Problem, moves: Sequence[Point] = ()) -> tuple[Point, ...] | None:
    """How the line goes on to the end, with the replies that `judge` gives. None if no way is found."""
    if len(moves) % 2:
        raise ValueError("A line to go on from must end with a reply.")
    solver, turn, turn_back = _solver_for(problem, moves)
    line = solver.solve([turn(point) for point in moves])
    return line and tuple(map(turn_back, line))


def flaw_of(problem: Problem) -> Flaw | None:
    """Why the problem is no puzzle. If it is one, `solve` solves it, and `judge` accepts that line."""
    if verdict(problem.setup.board(problem.size), problem.rule):
        return "game_over"
    return _solver_for(problem, ())[0].flaw()


def warm_up() -> None:
    """Build the tables that the first answer under each rule would wait for."""
    three = Setup(black=(Point(3, 3), Point(4, 3), Point(5, 3)))
    for rule in Rule.FREESTYLE, Rule.STANDARD, Rule.RENJU:
        solve(Problem(rule, 9, three, Goal.THREATS))


def _solver_for(problem: Problem, moves: Sequence[Point]) -> tuple[Attack | Defense, _Turning, _Turning]:
    """Budgets make results depend on the order of the cells, so the board is always turned one way."""
    size, board = problem.size, problem.setup.board(problem.size)
    played = board
    for point in moves:  # the kernels trust their points
        played = played.place(point, Color.BLACK)
    stones, turnings = [board.stones(color) for color in Color], symmetries(size)
    turn = min(turnings, key=lambda turning: [sorted(map(turning, points)) for points in stones])
    turn_back = next(back for back in turnings if back(turn(Point(0, 1))) == Point(0, 1))
    black, white = (map(turn, points) for points in stones)
    position = Position(Board.of(size, black=black, white=white), problem.setup.to_move, problem.rule)
    solver = Defense(position) if problem.goal is Goal.DEFEND else Attack(position, problem.goal)
    return solver, turn, turn_back
