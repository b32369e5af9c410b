"""Who plays whom, on what terms, and in which order."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from math import comb
from pathlib import Path
from typing import NamedTuple

from wuzi.arena.entries import entry_name
from wuzi.arena.sprt import Sprt
from wuzi.pairing import round_robin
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
    """Every two players meet in `games` games. A move may take `move_time` and `tolerance` seconds more.

    `time_odds` multiplies `move_time` for every player but the first. A game that reaches `draw_after` moves
    is drawn.
    """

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
    broken_loses: bool = False
    own_folder: bool = True
    memory: int | None = None
    time_odds: float = 1
    draw_after: int | None = None

    @cached_property
    def names(self) -> list[str]:
        """A player that is entered again is numbered."""
        names = [one_line(_name(player)) for player in self.players]
        copies = (names[: index + 1].count(name) for index, name in enumerate(names))
        return [name + (f" ({copy})" if copy > 1 else "") for name, copy in zip(names, copies, strict=True)]

    @property
    def total(self) -> int:
        return self.games * comb(len(self.players), 2)

    def move_time_of(self, entrant: int) -> float | None:
        return self.move_time and self.move_time * (self.time_odds if entrant else 1)

    def schedule(self) -> Iterator[ScheduledGame]:
        """The games round by round, two to a pairing, so that a contest that is cut short is still fair."""
        rng, numbers = random.Random(self.seed), count(1)
        rounds = round_robin.schedule(range(len(self.players)))
        pairs = [(p.first, p.second) for pairings in rounds for p in pairings if p.second is not None]
        for played in range(0, self.games, 2):
            start = self.starts[played // 2 % len(self.starts)] if self.starts else None
            settings = replace(self.settings, setup=start)
            is_reversed = start is None and rng.random() < 0.5
            for pair in pairs:
                first, second = pair[::-1] if is_reversed else pair
                for entrants in [(first, second), (second, first)][: self.games - played]:
                    seeds = rng.getrandbits(32), rng.getrandbits(32)
                    yield ScheduledGame(next(numbers), entrants, seeds, settings)


def _name(player: str) -> str:
    return entry_name(Path(player.removeprefix("entry:"))) if player.startswith("entry:") else player
