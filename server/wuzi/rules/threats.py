"""Threats that anybody sees and must answer. Overlines and fouls are not considered."""

from wuzi.rules.board import Board, Color

_FOURS = ".xxxx", "x.xxx", "xx.xx", "xxx.x", "xxxx."
_OPEN_THREES = "..xxx.", ".x.xx.", ".xx.x.", ".xxx.."


def has_four(board: Board, color: Color) -> bool:
    return any(_has(board, color, pattern) for pattern in _FOURS)


def has_open_three(board: Board, color: Color) -> bool:
    return any(_has(board, color, pattern) for pattern in _OPEN_THREES)


def _has(board: Board, color: Color, pattern: str) -> bool:
    bits = {"x": board.bits(color), ".": board.empty_bits}
    for step in board.steps:
        starts = -1
        for index, cell in enumerate(pattern):
            starts &= bits[cell] >> index * step
        if starts:
            return True
    return False
