from wuzi.players.player import Player, Turn
from wuzi.rules import Point


class RandomPlayer(Player):
    """Plays any legal point."""

    def play(self, turn: Turn) -> Point | None:
        return self.random.choice(turn.legal_points) if turn.legal_points else None
