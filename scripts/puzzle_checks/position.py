"""The few questions that the checks ask of a position. `wuzi.rules` answers them all."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from wuzi.puzzles.terms import Problem
from wuzi.rules import Board, Color, Point, Rule, foul_at, winning_line


class Unsound(Exception):
    """A puzzle is not what it claims to be, or could not be shown to be."""


class Position(NamedTuple):
    rule: Rule
    board: Board
    to_move: Color

    @classmethod
    def of(cls, problem: Problem) -> "Position":
        return cls(problem.rule, problem.setup.board(problem.size), problem.setup.to_move)

    def after(self, move: Point | None) -> "Position":
        """None is a pass."""
        board = self.board if move is None else self.board.place(move, self.to_move)
        return Position(self.rule, board, self.to_move.opponent)

    def is_legal(self, point: Point) -> bool:
        if point not in self.board or self.board[point] is not None:
            return False
        return not (self.rule.has_fouls(self.to_move) and foul_at(self.board, point, self.to_move))

    def legal_points(self) -> list[Point]:
        return [point for point in self.board.empty_points() if self.is_legal(point)]

    def fives(self, color: Color) -> list[Point]:
        """Where one more stone wins. A five is never a foul."""
        board, found = self.board, 0
        stones = board.bits(color)
        for step in board.steps:
            # Points with one to four stones in a row on their left, and on their right.
            left1, right1 = stones << step, stones >> step
            left2, right2 = left1 & left1 << step, right1 & right1 >> step
            left3, right3 = left2 & left2 << step, right2 & right2 >> step
            found |= left3 & (left3 << step | right1) | left2 & right2 | right3 & (right3 >> step | left1)
        return [p for p in board.points(found & board.empty_bits) if winning_line(board, p, color, self.rule)]

    def is_four(self, point: Point) -> bool:
        return bool(self.after(point).fives(self.to_move))

    def fours(self) -> Iterator[Point]:
        """The legal moves after which the side to move has a five to make."""
        board, found = self.board, 0
        stones, empty = board.bits(self.to_move), board.empty_bits
        for step in board.steps:
            for gaps in combinations(range(5), 2):
                starts = -1
                for index in range(5):
                    starts &= (empty if index in gaps else stones) >> index * step
                found |= starts << gaps[0] * step | starts << gaps[1] * step
        return (point for point in board.points(found) if self.is_legal(point) and self.is_four(point))
