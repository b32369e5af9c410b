"""Things that choose moves. A player is a subclass of `Player` that overrides `play`.

The names exported here are public. Importing them does not load the engine.
"""

from wuzi.players.attacker import AttackerPlayer
from wuzi.players.greedy import GreedyPlayer
from wuzi.players.human import HumanPlayer
from wuzi.players.levels import LEVELS, LevelPlayer
from wuzi.players.player import Player
from wuzi.players.random_player import RandomPlayer
from wuzi.players.turn import Turn

__all__ = [
    "LEVELS",
    "AttackerPlayer",
    "GreedyPlayer",
    "HumanPlayer",
    "LevelPlayer",
    "Player",
    "RandomPlayer",
    "Turn",
    "player_named",
]

_SAMPLES: dict[str, type[Player]] = {
    "random": RandomPlayer,
    "attacker": AttackerPlayer,
    "greedy": GreedyPlayer,
}


def player_named(name: str, seed: int | None = None) -> Player:
    """`random`, `attacker`, `greedy`, or `level:1` to `level:8`."""
    levels = {f"level:{number}": number for number in LEVELS}
    if name in levels:
        return LevelPlayer(levels[name], seed)
    if name in _SAMPLES:
        return _SAMPLES[name](seed)
    raise ValueError(
        f"There is no player called {name!r}. Try random, attacker, greedy, or level:1 to level:8."
    )
