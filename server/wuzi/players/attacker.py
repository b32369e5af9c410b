from wuzi.players.player import Player
from wuzi.players.point_values import ATTACK, point_values
from wuzi.players.turn import Turn
from wuzi.rules import Point, winning_line


class AttackerPlayer(Player):
    """Builds its own rows, and never defends."""

    def play(self, turn: Turn) -> Point | None:
        value = point_values(turn.board, turn.color, ATTACK)

        def priority(point: Point) -> tuple[bool, int, float]:
            wins = value[point] >= ATTACK[4] and bool(winning_line(turn.board, point, turn.color, turn.rule))
            return wins, value[point], self.random.random()

        return max(turn.legal_points, key=priority, default=None)
