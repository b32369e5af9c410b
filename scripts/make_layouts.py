"""Find level layouts for Swap and Swap2. docs/openings.md explains how they are used."""

import os
import random
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import product
from pathlib import Path
from typing import Annotated

import typer

from wuzi.engine.engine import Engine
from wuzi.engine.terms import Position, SearchLimits
from wuzi.players.layouts import SHIPPED, SIZE, STONES
from wuzi.rules import Board, Color, Point, Rule
from wuzi.rules.symmetry import symmetries

# A layout must look level at every one of these numbers of nodes, to within so much score. Most fail cheaply,
# and one that only crosses zero on its way up or down fails too.
CHECKS = (3000, 50), (30_000, 35), (200_000, 25), (1_000_000, 20)


def main(
    count: Annotated[int, typer.Option(min=1)] = 20, path: Path = SHIPPED, jobs: int = os.cpu_count() or 1
) -> None:
    """Write up to `count` layouts for each rule. Those that come twice are written once."""
    with ProcessPoolExecutor(jobs) as pool:
        found = sorted(set(pool.map(_find, product(Rule, range(count)))))
    path.write_text("".join(f"{line}\n" for line in found), "ascii", newline="\n")
    print(len(found), "layouts")


def _find(task: tuple[Rule, int]) -> str:
    rule, rng = task[0], random.Random(str(task))
    while not _is_level(rule, stones := _scattered(rng)):
        pass
    first = min(tuple(map(turned, stones[::way])) for turned in symmetries(SIZE) for way in (1, -1))
    return " ".join([rule, *map(str, first)])


def _scattered(rng: random.Random) -> list[Point]:
    x, y, spread = rng.randrange(SIZE), rng.randrange(SIZE), rng.randint(2, 5)
    return rng.sample(
        [p for p in Board(SIZE).empty_points() if max(abs(p.x - x), abs(p.y - y)) <= spread], STONES
    )


def _is_level(rule: Rule, stones: list[Point]) -> bool:
    position = Position(
        Board.of(SIZE, black=stones[::2], white=stones[1::2]), Color.WHITE, rule, tuple(stones[1:])
    )
    _engine().clear()
    return all(
        abs(_engine().analyze(position, SearchLimits(nodes=nodes)).lines[0].score) <= margin
        for nodes, margin in CHECKS
    )


@cache
def _engine() -> Engine:
    return Engine(table_megabytes=8)


if __name__ == "__main__":
    typer.run(main)
