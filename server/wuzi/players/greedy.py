from collections import Counter
from functools import cache

from wuzi.players.player import Player, Turn
from wuzi.rules import Board, Color, Point, winning_line

# What five points in a line are worth, by how many stones of one color, and none of the other, they hold.
ATTACK = (1, 6, 40, 400, 2000)
DEFENSE = (0, 4, 25, 200, 1000)


class GreedyPlayer(Player):
    """Looks no further than its own move: it plays where its lines and its opponent's are worth most."""

    def play(self, turn: Turn) -> Point | None:
        worth = _worth(turn.board, turn.color, ATTACK) + _worth(turn.board, turn.color.opponent, DEFENSE)

        def appeal(point: Point) -> tuple[bool, bool, int, float]:
            wins, blocks = (
                worth[point] >= DEFENSE[4] and bool(winning_line(turn.board, point, color, turn.rule))
                for color in (turn.color, turn.color.opponent)
            )
            return wins, blocks, worth[point], self.random.random()

        return max(turn.legal_points, key=appeal, default=None)


def _worth(board: Board, color: Color, values: tuple[int, ...]) -> Counter[Point]:
    own, other = set(board.stones(color)), set(board.stones(color.opponent))
    worth = Counter[Point]()
    for line in _lines_of_five(board.size):
        if other.isdisjoint(line) and (empty := line - own):
            for point in empty:
                worth[point] += values[5 - len(empty)]
    return worth


@cache
def _lines_of_five(size: int) -> list[frozenset[Point]]:
    board = Board(size)
    return [
        frozenset(Point(x + across * step, y + up * step) for step in range(5))
        for x, y in board.empty_points()
        for across, up in ((1, 0), (0, 1), (1, 1), (1, -1))
        if Point(x + 4 * across, y + 4 * up) in board
    ]
