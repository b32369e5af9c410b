"""Putting a rule and a position into a search's state."""

import random

import numpy as np

from wuzi.engine import shapes
from wuzi.engine.position import set_up
from wuzi.engine.state import CELLS, EMPTY, MARGIN, MAX_MOVES, WALL, WIDTH, State, cell_of
from wuzi.engine.terms import Position
from wuzi.rules import Color, Point, Rule


def install_rule(s: State, rule: Rule) -> None:
    conditions = shapes.win_conditions(rule)
    s.shape_table[:] = shapes.shape_table(rule)
    s.pattern_table[:] = shapes.pattern_table()
    s.foul_table[:] = shapes.foul_table()
    s.threat_table[:] = [shapes.threat_table(condition) for condition in conditions]
    s.has_fouls[:] = [condition == shapes.FIVE_WITHOUT_FOUL for condition in conditions]
    # This mask has the low bit of each neighbor in a row that a stone can affect. The fifth neighbor matters
    # only under rules where an overline does not win.
    s.reach = 0x055154 if rule is Rule.FREESTYLE else 0x155155
    s.zobrist_keys[:] = np.frombuffer(random.Random(0).randbytes(16 * CELLS), np.int64).reshape(2, CELLS)
    s.logarithms[1:] = np.round(16 * np.log(np.arange(1, MAX_MOVES)))


def install_position(s: State, position: Position, overlooked: tuple[Point, ...] = ()) -> None:
    board, stones = position.board, s.stones
    stones[:] = WALL
    stones.reshape(WIDTH, WIDTH)[MARGIN : MARGIN + board.size, MARGIN : MARGIN + board.size] = EMPTY
    for stone, points in (1, board.stones(Color.BLACK)), (2, board.stones(Color.WHITE)), (WALL, overlooked):
        stones[[cell_of(point) for point in points]] = stone
    s.center = cell_of(Point(board.size // 2, board.size // 2))
    s.turn = position.color is Color.WHITE
    s.played[:2] = [0, 0, *map(cell_of, position.recent[-2:])][-2:]
    set_up(s)
