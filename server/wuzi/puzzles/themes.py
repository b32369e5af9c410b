"""What a win is made of, as the rules see it."""

from collections.abc import Sequence
from typing import NamedTuple

from wuzi.puzzles.terms import Theme
from wuzi.rules import Board, Color, Foul, Point, Refusal, Rule, foul_at, winning_line
from wuzi.rules.fouls import is_known_foul

# A win is long from this many of the winner's moves, the five included and blocks left out.
LONG_MOVES = 7

_DIRECTIONS = (1, 0), (0, 1), (1, 1), (1, -1)
_SHAPES = {Theme.STRAIGHT_FOUR, Theme.FOUR_THREE, Theme.DOUBLE_FOUR, Theme.DOUBLE_THREE}


class _Stone(NamedTuple):
    """A move, with the `board` before it."""

    rule: Rule
    board: Board
    color: Color
    point: Point

    @property
    def after(self) -> Board:
        return self.board.place(self.point, self.color)

    def fives(self, direction: tuple[int, int] | None = None) -> list[Point]:
        """The points where a five through this stone can now be made."""
        after = self.after
        return [
            point
            for step in ([direction] if direction else _DIRECTIONS)
            for point in self._free_points(step)
            if self.point in winning_line(after, point, self.color, self.rule)
        ]

    def threes(self) -> int:
        """In how many directions this stone makes an open three."""
        return sum(not self.fives(step) and self._is_three(step) for step in _DIRECTIONS)

    def _is_three(self, direction: tuple[int, int]) -> bool:
        next_stones = (self._replace(board=self.after, point=point) for point in self._free_points(direction))
        return any(len(stone.fives(direction)) > 1 for stone in next_stones)

    def _free_points(self, direction: tuple[int, int]) -> list[Point]:
        (x, y), (across, up) = self.point, direction
        row = (Point(x + across * far, y + up * far) for far in range(-4, 5) if far)
        return [point for point in row if point in self.board and self.board[point] is None]


def themes_of_win(rule: Rule, board: Board, color: Color, line: Sequence[Point]) -> frozenset[Theme]:
    """The themes of a line that begins with a move of `color` and ends with its five."""
    stones = _stones(rule, board, color, line)
    own = stones[::2]
    tests = {
        Theme.ESCAPE_FOUL: any(_was_foul(own[index].point, own[:index]) for index in range(len(own) - 1)),
        Theme.COUNTER_FOUR: _counter_fours(stones) > 0,
        Theme.OVERLINE: any(map(_makes_six, own)) or any(map(_has_false_five, stones[:-1])),
        Theme.LONG: len(own) - _counter_fours(stones) >= LONG_MOVES,
    }
    return frozenset(_finish(own) | {theme for theme, applies in tests.items() if applies})


def themes_of_defense(wins: Sequence[frozenset[Theme]]) -> frozenset[Theme]:
    """A defense has the shape of the first of the wins that it stops, and escapes the foul in any of them."""
    escape = {Theme.ESCAPE_FOUL} if any(Theme.FORCED_FOUL in themes for themes in wins) else set()
    return wins[0] & {*_SHAPES, Theme.LONG} | escape


def moves_to_find(rule: Rule, board: Board, color: Color, line: Sequence[Point]) -> int:
    """The winner's moves, without the blocks of fours that only put the end off."""
    return len(line) // 2 + 1 - _counter_fours(_stones(rule, board, color, line))


def _stones(rule: Rule, board: Board, color: Color, line: Sequence[Point]) -> list[_Stone]:
    stones = []
    for index, point in enumerate(line):
        stones.append(_Stone(rule, board, color.opponent if index % 2 else color, point))
        board = stones[-1].after
    return stones


def _counter_fours(stones: Sequence[_Stone]) -> int:
    return sum(bool(reply.fives()) for reply in stones[1:-2:2])


def _finish(own: Sequence[_Stone]) -> set[Theme]:
    """The shape that could not be stopped."""
    if len(own) < 2:
        return set()
    *before, last_four, five = own
    fives = last_four.fives()
    if len(fives) == 1 and (foul := _foul(last_four, fives[0])):
        return {Theme.FORCED_FOUL, Theme.OVERLINE} if foul is Foul.OVERLINE else {Theme.FORCED_FOUL}
    if len(fives) < 2:
        return set()
    row = winning_line(five.board, five.point, five.color, five.rule)
    rows = [set(winning_line(last_four.after, point, five.color, five.rule)) for point in fives]
    if len(set.intersection(*rows)) < 4:
        return {Theme.DOUBLE_FOUR}
    three = next((stone for stone in reversed(before) if stone.point in row), None)
    if three and three.fives():
        return {Theme.FOUR_THREE}
    return {Theme.DOUBLE_THREE if three and three.threes() > 1 else Theme.STRAIGHT_FOUR}


def _foul(four: _Stone, block: Point) -> Foul | None:
    defender = four.color.opponent
    try:
        return foul_at(four.after, block, defender) if four.rule.has_fouls(defender) else None
    except Refusal:
        return None


def _was_foul(point: Point, earlier: Sequence[_Stone]) -> bool:
    return any(s.rule.has_fouls(s.color) and is_known_foul(s.board, point, s.color) for s in earlier)


def _makes_six(stone: _Stone) -> bool:
    return len(winning_line(stone.board, stone.point, stone.color, Rule.FREESTYLE)) > 5


def _has_false_five(stone: _Stone) -> bool:
    """Whether the stone seems to threaten a five that would be six, and so would not win."""
    return stone.fives() != stone._replace(rule=Rule.FREESTYLE).fives()
