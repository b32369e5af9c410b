from wuzi.players.player import Player
from wuzi.players.turn import Turn
from wuzi.rules import Point


class RandomPlayer(Player):
    """Plays any legal point."""

    def play(self, turn: Turn) -> Point | None:
        return self.random.choice(turn.legal_points) if turn.legal_points else None
