"""Wins by threats and only defenses, against every legal reply on the whole board."""

from collections.abc import Callable

from wuzi.rules import Point

from .fours import find_win, wins_with
from .position import Position, Unsound

# Suggests the attacker's move. Nothing that it says is believed.
Advice = Callable[[Position], Point | None]

_REMEMBERED_WINS = 8


class Search:
    """`replies` counts the defender's moves that were tried."""

    def __init__(self, advice: Advice) -> None:
        self._advice = advice
        self._won = set[Position]()
        self._without_fours = set[Position]()
        self._recent_wins = list[tuple[Point, ...]]()
        self.replies = 0

    def check_win(self, position: Position, move: Point | None = None) -> None:
        """The side to move must win by threats, beginning with `move` if one is given."""
        attacker = position.to_move
        if move is None:
            if position in self._won or self._wins_by_fours(position):
                return
            move = self._advice(position)
        if move is None or not position.is_legal(move):
            raise Unsound(f"no win was shown for {_described(position)}")
        after = position.after(move)
        if after.fives(attacker.opponent):
            raise Unsound(f"after {move} the defender makes five, with {_described(position)}")
        if not self._wins_by_fours(after.after(None)):
            raise Unsound(f"{move} threatens no win by fours for {_described(position)}")
        for reply in after.legal_points():
            self.replies += 1
            self.check_win(after.after(reply))
        self._won.add(position)

    def check_defense(self, position: Position, defense: Point) -> None:
        """A pass must lose to threats, as must every move but `defense` that is not a four.

        That the defense holds, and that the defender has no win, is checked only to a small depth.
        """
        if not position.is_legal(defense) or position.is_four(defense):
            raise Unsound(f"{defense} is a four, or is not legal")
        if self._wins_by_fours(position):
            raise Unsound("the defender wins by fours")
        if self._wins_with_one_threat(position.after(defense)):
            raise Unsound(f"{defense} does not hold")
        for move in None, *position.legal_points():
            if move is None or (move != defense and not position.is_four(move)):
                self.replies += 1
                self.check_win(position.after(move))

    def _wins_by_fours(self, position: Position) -> bool:
        # Most replies are far away and change nothing, so the latest wins are tried before any search.
        if any(wins_with(position, fours) for fours in self._recent_wins):
            return True
        fours = find_win(position, self._without_fours)
        if fours is not None:
            self._recent_wins = [fours, *self._recent_wins][:_REMEMBERED_WINS]
        return fours is not None

    def _wins_with_one_threat(self, position: Position) -> bool:
        """Whether the side to move wins by fours, at once or after some move and every reply to it."""
        if self._wins_by_fours(position):
            return True
        return any(
            not after.fives(after.to_move)
            and self._wins_by_fours(after.after(None))
            and all(self._wins_by_fours(after.after(reply)) for reply in after.legal_points())
            for after in map(position.after, position.legal_points())
        )


def _described(position: Position) -> str:
    board, color = position.board, position.to_move
    own, other = (" ".join(map(str, board.stones(side))) for side in (color, color.opponent))
    return f"{color} with {own} against {other}"
