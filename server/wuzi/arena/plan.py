"""Who plays whom, on what terms, and in which order."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, count
from math import comb
from typing import NamedTuple

from wuzi.arena.sprt import Sprt
from wuzi.records.text import one_line
from wuzi.rules import Settings, Setup

HUMAN = "human"


class ScheduledGame(NamedTuple):
    """One game of a plan. `entrants` are indexes into the plan's players. They and `seeds` go by seat."""

    number: int
    entrants: tuple[int, int]
    seeds: tuple[int, int]
    settings: Settings


@dataclass(frozen=True, kw_only=True)
class Plan:
    """Every two players meet in `games` games. A move may take `move_time` and `tolerance` seconds more."""

    players: tuple[str, ...]
    games: int = 1
    settings: Settings = field(default_factory=Settings)
    starts: tuple[Setup, ...] = ()
    move_time: float | None = None
    tolerance: float = 1
    illegal_loses: bool = False
    seed: int = 0
    jobs: int = 1
    sprt: Sprt | None = None

    @cached_property
    def names(self) -> list[str]:
        """A player that is entered again is numbered."""
        copies = (self.players[: index + 1].count(player) for index, player in enumerate(self.players))
        return [
            one_line(player) + (f" ({copy})" if copy > 1 else "")
            for player, copy in zip(self.players, copies, strict=True)
        ]

    @property
    def total(self) -> int:
        return self.games * comb(len(self.players), 2)

    def schedule(self) -> Iterator[ScheduledGame]:
        """The games round by round, two to a pairing, so that a contest that is cut short is still fair."""
        rng, numbers = random.Random(self.seed), count(1)
        for played in range(0, self.games, 2):
            start = self.starts[played // 2 % len(self.starts)] if self.starts else None
            settings = replace(self.settings, setup=start)
            for first, second in combinations(range(len(self.players)), 2):
                if start is None and rng.random() < 0.5:
                    first, second = second, first
                for entrants in [(first, second), (second, first)][: self.games - played]:
                    seeds = rng.getrandbits(32), rng.getrandbits(32)
                    yield ScheduledGame(next(numbers), entrants, seeds, settings)
