"""Self-play's games, as they are kept in files."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

# `rule` counts the members of `Rule`.
GAME = np.dtype([("rule", np.uint8), ("size", np.uint8), ("length", np.int16)])
# `score` is the search's, for the player of the move.
MOVE = np.dtype([("cell", np.int16), ("score", np.int16)])
# The score of a move that was random, forced or made worse on purpose.
UNSCORED = -32768


class Games(NamedTuple):
    """Each game's `length` says how many of the next `moves` are its own."""

    games: np.ndarray
    moves: np.ndarray

    @classmethod
    def joined(cls, parts: Iterable["Games"]) -> "Games":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    @classmethod
    def load(cls, path: Path) -> "Games":
        with np.load(path) as stored:
            return cls(**stored)

    def save(self, path: Path) -> None:
        save_whole(path, games=self.games, moves=self.moves)

    def only(self, chosen: np.ndarray) -> "Games":
        """The games for which `chosen` is true."""
        return Games(self.games[chosen], self.moves[np.repeat(chosen, self.games["length"])])


def save_whole(path: Path, **arrays: np.ndarray) -> None:
    """An interrupted run leaves the old file or the new one, never half of one."""
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.savez(file, **arrays)  # type: ignore[arg-type]
    unfinished.replace(path)
