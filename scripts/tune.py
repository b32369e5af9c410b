"""Make the engine's weights from its own games. docs/engine.md gives the recipe for the shipped ones.

A set of weights is a folder. `play`, `fit` and `knobs` can be stopped at any time: run them again to go on.
"""

import json
import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, replace
from functools import partial
from itertools import chain
from math import log10
from pathlib import Path
from statistics import mean, stdev
from typing import Annotated

import numpy as np
import typer

from tuning import calibration
from tuning.fit import Fit
from tuning.games import Games
from tuning.matches import duel
from tuning.samples import extract
from tuning.self_play import self_play
from tuning.spsa import Progress, tune_knobs
from wuzi.arena.sprt import Sprt
from wuzi.engine import weights

GAMES_PER_FILE = 400
PAIRS_PER_DUEL = 5
CORES = os.cpu_count() or 1

app = typer.Typer(help=__doc__, add_completion=False, pretty_exceptions_enable=False)
Existing = Annotated[Path, typer.Argument(exists=True, file_okay=False)]
Source = Annotated[Path, typer.Option("--weights", exists=True, file_okay=False)]
Jobs = Annotated[int, typer.Option(min=1)]


@app.command()
def new(target: Path) -> None:
    """Make an untrained network, to start from nothing."""
    _refuse_to_replace(target)
    replace(weights.load(), tables=Fit().tables()).save(target)
    print(f"wrote {target}")


def _refuse_to_replace(target: Path) -> None:
    if (target / "network.npz").exists():
        raise typer.BadParameter(f"{target} already holds weights. Name a new folder.")


@app.command()
def play(
    folder: Path,
    games: int,
    nodes: int = 1000,
    seed: Annotated[int, typer.Option(min=0, help="Give each folder its own.")] = 0,
    source: Source = weights.SHIPPED,
    jobs: Jobs = CORES,
) -> None:
    """Play games, and keep them in a folder."""
    folder.mkdir(parents=True, exist_ok=True)
    files = [folder / f"{seed}-{number}.npz" for number in range(-(-games // GAMES_PER_FILE))]
    with ProcessPoolExecutor(jobs) as pool:
        missing = (file for file in files if not file.exists())
        for file in pool.map(partial(_play_file, source, nodes), missing):
            print(file, flush=True)


def _play_file(source: Path, nodes: int, file: Path) -> Path:
    self_play(weights.load(source), list(map(int, file.stem.split("-"))), GAMES_PER_FILE, nodes).save(file)
    return file


@app.command()
def fit(
    target: Annotated[Path, typer.Argument(help="The folder for the new weights.")],
    folders: Annotated[list[Path], typer.Argument(help="What `play` wrote.", exists=True, file_okay=False)],
    epochs: Annotated[float, typer.Option(help="How many times to go through the games.")] = 3,
    rate: Annotated[float, typer.Option(help="The learning rate at its highest.")] = 0.02,
    after: Annotated[Path | None, typer.Option(help="Go on from this earlier fit.", exists=True)] = None,
    source: Annotated[
        Path, typer.Option("--knobs", help="Copy these weights' knobs.", exists=True)
    ] = weights.SHIPPED,
    jobs: Jobs = CORES,
) -> None:
    """Fit a network to the games in some folders. The first file of each is held out, to judge it by."""
    held_out, training = list[Games](), list[Games]()
    for folder in folders:
        files = sorted(folder.glob("*.npz"))
        if len(files) < 2:
            raise typer.BadParameter(f"{folder} needs at least {2 * GAMES_PER_FILE} games. Run `play` first.")
        held_out.append(Games.load(files[0]))
        training += map(Games.load, files[1:])
    played, fitting, saved, done = Games.joined(training), Fit(jobs), target / "fit.npz", 0
    _claim(target, {"games": len(played.games), "epochs": epochs, "rate": rate})
    if saved.exists():
        done = fitting.restore(saved)
    elif after:
        if not (after / saved.name).exists():
            raise typer.BadParameter(f"{after} has no {saved.name}. Name a folder that `fit` wrote.")
        fitting.restore(after / saved.name)
    test = extract(Games.joined(held_out))
    for rounds in fitting.train(played, epochs, rate, done):
        fitting.save(saved, rounds)
        print(
            "round {}: value loss {:.4f}, policy loss {:.3f}".format(rounds, *fitting.losses(test)),
            flush=True,
        )
    replace(weights.load(source), tables=fitting.tables()).save(target)


def _claim(target: Path, terms: dict[str, float]) -> None:
    """Work that was stopped can go on only as it began."""
    if not (note := target / "terms.json").exists():
        _refuse_to_replace(target)
    elif (began := json.loads(note.read_bytes())) != terms:
        raise typer.BadParameter(f"{target} was begun with {began}, not {terms}. Name a new folder.")
    target.mkdir(parents=True, exist_ok=True)
    note.write_text(json.dumps(terms))


@app.command()
def knobs(source: Existing, target: Path, trials: int, nodes: int = 10_000, jobs: Jobs = CORES) -> None:
    """Tune the search's knobs. A trial is eight games."""
    tuned, saved = weights.load(source), target / "spsa.json"
    progress = Progress(**json.loads(saved.read_bytes())) if saved.exists() else Progress({**tuned.knobs})
    _claim(target, {"trials": trials, "nodes": nodes})
    with ProcessPoolExecutor(jobs) as pool:
        for _ in tune_knobs(tuned, progress, pool, jobs, trials, nodes):
            saved.with_suffix(".part").write_text(json.dumps(asdict(progress)))
            saved.with_suffix(".part").replace(saved)
    progress.applied_to(tuned).save(target)


@app.command()
def gate(
    candidate: Existing,
    source: Source = weights.SHIPPED,
    nodes: int = 10_000,
    sprt: tuple[float, float] = (0, 30),
    games: int = 4000,
    jobs: Jobs = CORES,
) -> None:
    """Play a candidate against the weights in use until the SPRT ends. Fails unless it is stronger."""
    match = partial(duel, weights.load(candidate), weights.load(source), pairs=PAIRS_PER_DUEL, nodes=nodes)
    shares, verdict = list[float](), None
    with ProcessPoolExecutor(jobs) as pool:
        for more in pool.map(match, range(max(1, games // (2 * PAIRS_PER_DUEL)))):
            shares += more
            if (verdict := Sprt(*sprt).verdict(Counter(shares))) is not None:
                break
        pool.shutdown(cancel_futures=True)
    share, error = mean(shares), 2 * stdev(shares) / len(shares) ** 0.5
    elo = 400 * log10(max(share, 0.001) / max(1 - share, 0.001))
    result = {True: "passed", False: "failed", None: "undecided"}[verdict]
    print(f"{result}: {share:.1%} ± {error:.1%} ({elo:+.0f} Elo) in {2 * len(shares)} games")
    raise typer.Exit(0 if verdict else 1)


@app.command()
def calibrate(
    source: Existing, target: Path, games: int = 400, nodes: int = 100_000, jobs: Jobs = CORES
) -> None:
    """Scale the scores, so that a winning chance is the share of the points that the engine then makes."""
    _refuse_to_replace(target)
    tuned = weights.load(source)
    with ProcessPoolExecutor(jobs) as pool:
        batches = pool.map(partial(calibration.scored_games, tuned, 10, nodes), range(max(1, games // 10)))
        odds, outcomes = calibration.odds_and_outcomes(list(chain.from_iterable(batches)))
    factor = calibration.best_factor(odds, outcomes)
    calibration.rescaled(tuned, factor).save(target)
    print(f"scores are multiplied by {factor:.2f}")
    chances, points = 1 / (1 + np.exp(-factor * abs(odds))), np.where(odds < 0, 1 - outcomes, outcomes)
    for tenth in range(5, 10):
        if (chosen := chances // 0.1 == tenth).any():
            said, made = chances[chosen].mean(), points[chosen].mean()
            print(f"{chosen.sum()} positions: said {said:.1%}, made {made:.1%}")


if __name__ == "__main__":
    app()
