"""The goals as they are defined, with every legal move tried for both sides. It uses only `wuzi.rules`."""

import random
from functools import cache

from scripts.puzzle_checks.position import Position
from wuzi.rules import Board, Color, Point, Rule, winning_line


class BruteForce:
    """A length is in plies, the five included, and None means that there is no win."""

    def __init__(self) -> None:
        self.fours, self.attack, self.defense = cache(self._fours), cache(self._attack), cache(self._defense)

    def _fours(self, position: Position) -> int | None:
        """The shortest win by fours."""
        if position.fives(position.to_move):
            return 1
        lengths = [self.after_four(position.after(four)) for four in position.fours()]
        return min((length + 1 for length in lengths if length), default=None)

    def after_four(self, position: Position) -> int | None:
        if position.fives(position.to_move):
            return None
        block, *others = position.fives(position.to_move.opponent)
        if others or not position.is_legal(block):
            return 2
        length = self.fours(position.after(block))
        return length and length + 1

    def _attack(self, position: Position) -> bool:
        """Whether the side to move wins by threats."""
        return bool(self.fours(position)) or any(
            self.defense(position.after(p)) for p in position.legal_points()
        )

    def _defense(self, position: Position) -> bool:
        """Whether the move just played is a threat, and wins against every reply."""
        if position.fives(position.to_move) or not self.fours(position.after(None)):
            return False
        # Replies that stop the fours come first, which only saves time.
        replies = sorted(map(position.after, position.legal_points()), key=lambda it: bool(self.fours(it)))
        return all(map(self.attack, replies))

    def holds(self, position: Position, move: Point) -> bool:
        """Whether the move stops every win by threats, or is a four after whose block some move does."""
        after = position.after(move)
        if after.fives(after.to_move):
            return move in position.fives(position.to_move)
        if not (fives := after.fives(position.to_move)):
            return not self.attack(after)
        if len(fives) > 1 or not after.is_legal(fives[0]):
            return True
        blocked = after.after(fives[0])
        return any(self.holds(blocked, point) for point in blocked.legal_points())


def crowded_position(rng: random.Random, rule: Rule, size: int, empty: int) -> Position:
    """Patches of one color leave many threes, fours and fouls on few points. Nobody has a four."""
    board, points = Board(size), Board(size).empty_points()
    middle, lean = Point(rng.randrange(size), rng.randrange(size)), rng.choice([0.1, 0.25, 0.5, 0.75, 0.9])
    rng.shuffle(points)
    for point in points:
        if len(board.empty_points()) <= empty:
            break
        is_near = max(abs(point.x - middle.x), abs(point.y - middle.y)) <= size // 2
        color = Color.BLACK if rng.random() < (lean if is_near else 1 - lean) else Color.WHITE
        for stone in color, color.opponent:
            placed = board.place(point, stone)
            if not winning_line(board, point, stone, rule) and not Position(rule, placed, stone).fives(stone):
                board = placed
                break
    return Position(rule, board, rng.choice(list(Color)))
