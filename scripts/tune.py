"""Make the engine's weights from its own games. docs/engine.md gives the recipe for the shipped ones."""

import os
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import log10
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from tuning import fit as fitting
from tuning.first_guess import first_guess
from tuning.matches import duel, tune_knobs
from tuning.samples import Samples, extract
from tuning.self_play import training_games
from wuzi.engine import weights
from wuzi.engine.engine import Engine

GAMES_PER_FILE = 200

app = typer.Typer(help=__doc__, add_completion=False, pretty_exceptions_enable=False)
WeightsFile = Annotated[Path, typer.Option("--weights")]
CORES = os.cpu_count() or 1


@app.command()
def reset(path: WeightsFile = weights.SHIPPED) -> None:
    """Replace the weights with a crude first guess."""
    first_guess().save(path)


@app.command()
def play(
    folder: Path,
    games: int,
    nodes: int = 3000,
    seed: int = 0,
    jobs: int = CORES,
    path: WeightsFile = weights.SHIPPED,
) -> None:
    """Play games, and add their positions to a folder."""
    folder.mkdir(parents=True, exist_ok=True)
    seeds = range(seed * 10_000, seed * 10_000 + games // GAMES_PER_FILE)
    with ProcessPoolExecutor(jobs) as pool:
        print(sum(pool.map(partial(_play_file, folder, weights.load(path), nodes), seeds)), "positions")


def _play_file(folder: Path, tuned: weights.Weights, nodes: int, seed: int) -> int:
    samples = extract(
        training_games(Engine(table_megabytes=2, tuned=tuned), seed, GAMES_PER_FILE, nodes), tuned
    )
    np.savez(folder / f"{seed}.npz", positions=samples.positions, cells=samples.cells)
    return len(samples.positions)


@app.command()
def fit(folders: list[Path], epochs: int = 10, path: WeightsFile = weights.SHIPPED) -> None:
    """Fit the evaluation and the policy, from scratch, to the positions in some folders."""
    files = [np.load(file) for folder in folders for file in sorted(folder.glob("*.npz"))]
    samples = Samples(*(np.concatenate([file[part] for file in files]) for part in Samples._fields))
    print(len(samples.positions), "positions")
    fitting.fit(samples, weights.load(path).knobs, epochs).save(path)


@app.command()
def knobs(
    trials: int, nodes: int = 10_000, seed: int = 0, jobs: int = CORES, path: WeightsFile = weights.SHIPPED
) -> None:
    """Tune the search's knobs. A trial is eight games."""
    with ProcessPoolExecutor(jobs) as pool:
        tune_knobs(weights.load(path), pool, jobs, trials, nodes, seed).save(path)


@app.command()
def compare(first: Path, second: Path, games: int = 400, nodes: int = 10_000, jobs: int = CORES) -> None:
    """Play two weights files against each other."""
    match = partial(duel, weights.load(first), weights.load(second), pairs=5, nodes=nodes)
    with ProcessPoolExecutor(jobs) as pool:
        shares = list(pool.map(match, range(games // 10)))
    share, error = statistics.mean(shares), 2 * statistics.stdev(shares) / len(shares) ** 0.5
    elo = 400 * log10(max(share, 0.001) / max(1 - share, 0.001))
    print(f"{first} scores {share:.1%} ± {error:.1%} ({elo:+.0f} Elo)")


if __name__ == "__main__":
    app()
