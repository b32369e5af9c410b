from wuzi.players.player import Player
from wuzi.players.point_values import ATTACK, DEFENSE, point_values
from wuzi.players.turn import Turn
from wuzi.rules import Point, winning_line


class GreedyPlayer(Player):
    """Looks no further than its own move: it plays where its rows and its opponent's are worth most."""

    def play(self, turn: Turn) -> Point | None:
        value = point_values(turn.board, turn.color, ATTACK) + point_values(
            turn.board, turn.color.opponent, DEFENSE
        )

        def priority(point: Point) -> tuple[bool, bool, int, float]:
            wins, blocks = (
                value[point] >= DEFENSE[4] and bool(winning_line(turn.board, point, color, turn.rule))
                for color in (turn.color, turn.color.opponent)
            )
            return wins, blocks, value[point], self.random.random()

        return max(turn.legal_points, key=priority, default=None)
