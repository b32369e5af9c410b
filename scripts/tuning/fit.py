"""Fitting the network by Adam: the value to the targets, and the policy to the best moves."""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit

from wuzi.engine import scales
from wuzi.engine.position import at
from wuzi.engine.state import CHANNELS
from wuzi.engine.weights import TABLES

from .floats import add_to, load, new_vectors
from .games import Games, save_whole
from .gradient import ROWS, STARTS, Layers, add_gradient
from .samples import NO_BEST, Samples, extract
from .sharing import new_terms

BATCH = 1024
# Positions are taken out of this many games at a time, so memory does not grow with the number of games.
GAMES_AT_ONCE = 6000
_WARM_UP_STEPS = 50
# The largest weight that the engine's 16 bits can hold, in the tables where it may be reached.
_MAX_FACTOR, _FACTORS = 32_700 / (1 << scales.FACTOR), ("window_in", "window_out", "move_in")


class Fit:
    """The terms as they are fitted, with what Adam knows of each."""

    def __init__(self, jobs: int = 1) -> None:
        self._terms = new_terms(np.random.default_rng(0))
        self._values, self._means, self._squares, self._slopes = new_vectors(4, len(self._terms.rates))
        self._values[:] = self._terms.first_values
        self._steps = 0
        self.rows = new_vectors(ROWS)
        self._workers = [(new_vectors(ROWS), Layers.new(), Layers.new()) for _ in range(jobs)]
        self._expand()

    def tables(self) -> dict[str, np.ndarray]:
        parts = np.split(self.rows.copy(), STARTS[1:-1])
        return {name: part.reshape(*TABLES[name], CHANNELS) for name, part in zip(TABLES, parts, strict=True)}

    def save(self, path: Path, rounds: int) -> None:
        counts = np.array([self._steps, rounds])
        save_whole(path, values=self._values, means=self._means, squares=self._squares, counts=counts)

    def restore(self, path: Path) -> int:
        """Take up a saved fit, and give the number of rounds that it had done."""
        with np.load(path) as saved:
            self._values[:], self._means[:], self._squares[:] = (
                saved["values"],
                saved["means"],
                saved["squares"],
            )
            self._steps, rounds = saved["counts"].tolist()
        self._expand()
        return int(rounds)

    def train(self, played: Games, epochs: float, rate: float, first_round: int = 0) -> Iterator[int]:
        """Train at a rate that falls to nothing, and yield the number of rounds done after each."""
        shares = math.ceil(len(played.games) / GAMES_AT_ONCE)
        rounds = math.ceil(epochs * shares)
        with ThreadPoolExecutor(len(self._workers)) as pool:
            for done in range(first_round, rounds):
                share_of = np.random.default_rng(done // shares).permutation(len(played.games)) % shares
                samples = extract(played.only(share_of == done % shares))
                order = np.random.default_rng(done).permutation(len(samples.positions))
                batches = np.array_split(order, math.ceil(len(order) / BATCH))
                for number, batch in enumerate(batches):
                    self._step(pool, batch, samples, rate * (1.01 - (done + number / len(batches)) / rounds))
                yield done + 1

    def losses(self, samples: Samples) -> tuple[float, float]:
        """The mean cross-entropies of the value and of the policy."""
        positions = samples.positions
        value, policy = add_gradient(np.arange(len(positions)), samples, self.rows, *self._workers[0])
        return value / len(positions), policy / np.count_nonzero(positions["best"] != NO_BEST)

    def _step(self, pool: ThreadPoolExecutor, batch: np.ndarray, samples: Samples, rate: float) -> None:
        def gradient(part: np.ndarray, worker: tuple[np.ndarray, Layers, Layers]) -> np.ndarray:
            worker[0][:] = 0
            add_gradient(part, samples, self.rows, *worker)
            return worker[0]

        self._slopes[:] = 0
        for slopes in pool.map(gradient, np.array_split(batch, len(self._workers)), self._workers):
            _add_rows(self._slopes, self._terms.members, slopes, self._terms.rows)
        self._steps += 1
        rate *= min(1, self._steps / _WARM_UP_STEPS)
        moments = self._values, self._slopes, self._means, self._squares
        _adam(*moments, rate * self._terms.rates, rate * self._terms.decays, 1 / (1 - 0.995**self._steps))
        self._expand()

    def _expand(self) -> None:
        self.rows[:] = 0
        _add_rows(self.rows, self._terms.rows, self._values, self._terms.members)
        for name, table in zip(TABLES, np.split(self.rows, STARTS[1:-1]), strict=True):
            if name in _FACTORS:
                table.clip(-_MAX_FACTOR, _MAX_FACTOR, out=table)


@njit(_nrt=False)
def _add_rows(targets: Any, target_rows: Any, sources: Any, source_rows: Any) -> None:
    for index in range(len(target_rows)):
        add_to(targets[at(target_rows[index])], load(sources[at(source_rows[index])]))


@njit(fastmath=True, error_model="numpy")
def _adam(
    values: Any, slopes: Any, means: Any, squares: Any, rates: Any, decays: Any, correction: float
) -> None:
    # The tiny number keeps terms that no position uses from fading into denormals, which are very slow.
    tiny, damping = np.float32(1e-15), np.float32(0.05)
    for term in range(len(values)):
        rate, kept = np.float32(rates[term]), np.float32(1 - decays[term])
        for channel in range(CHANNELS):
            slope = slopes[term, channel] + tiny
            means[term, channel] += np.float32(0.1) * (slope - means[term, channel])
            squares[term, channel] += np.float32(0.005) * (slope * slope - squares[term, channel])
            step = means[term, channel] / (np.sqrt(squares[term, channel] * np.float32(correction)) + damping)
            values[term, channel] = values[term, channel] * kept - rate * step
