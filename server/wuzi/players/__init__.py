"""Things that choose moves. A player is a subclass of `Player` that overrides `play`.

The names exported here are public. Importing them does not load the engine.
"""

from wuzi.players.greedy import GreedyPlayer
from wuzi.players.levels import LEVELS, LevelPlayer
from wuzi.players.player import Player
from wuzi.players.random_player import RandomPlayer
from wuzi.players.turn import Turn

__all__ = ["LEVELS", "GreedyPlayer", "LevelPlayer", "Player", "RandomPlayer", "Turn", "player_named"]


def player_named(name: str, seed: int | None = None) -> Player:
    """`random`, `greedy`, or `level:1` to `level:8`."""
    levels = {f"level:{number}": number for number in LEVELS}
    if name in levels:
        return LevelPlayer(levels[name], seed)
    if name in ("random", "greedy"):
        return RandomPlayer(seed) if name == "random" else GreedyPlayer(seed)
    raise ValueError(f"There is no player called {name!r}. Try random, greedy, or level:1 to level:8.")
