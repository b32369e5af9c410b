"""Five in a row: whether a stone makes one, and whether a color still can."""

from wuzi.rules.board import Board, Color, run_through, starts_of_five
from wuzi.rules.point import Point
from wuzi.rules.rule import Rule


def winning_line(board: Board, point: Point, color: Color, rule: Rule) -> tuple[Point, ...]:
    """The line with which a stone of `color` on `point` wins, end to end. Empty if it does not win."""
    stones, bit = board.bits(color), board.bit(point)
    for step in board.steps:
        if not stones & (bit << step | bit >> step):
            continue
        length, _, after = run_through(stones, bit, step)
        if length == 5 or (length > 5 and rule.overline_wins(color)):
            return tuple(board.points(sum(after >> step * back for back in range(1, length + 1))))
    return ()


def has_room_for_five(board: Board, color: Color, rule: Rule) -> bool:
    """Whether some five points in a line are free of the opponent, and would win if `color` filled them."""
    stones = board.bits(color)
    room = stones | board.empty_bits
    for step in board.steps:
        starts = starts_of_five(room, step)
        if not rule.overline_wins(color):
            starts &= ~(stones << step | stones >> 5 * step)
        if starts:
            return True
    return False
