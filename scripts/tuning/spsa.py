"""Tuning the search's knobs by games (SPSA)."""

import random
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from statistics import mean

from wuzi.engine.weights import Weights

from .matches import duel

PAIRS_PER_TRIAL = 4
# Each knob is tried this far either side of its value: a share of that value, but never less than a floor.
SHIFT, LEAST_SHIFT = 0.3, 3
# A trial moves a knob by STEP x (score - 1/2) x its shift, and less later on. Longer steps follow luck.
STEP = 0.3


@dataclass
class Progress:
    values: dict[str, float]
    trials: int = 0

    def applied_to(self, tuned: Weights, shifts: dict[str, float] | None = None, sign: int = 1) -> Weights:
        moved = {name: value + sign * (shifts or {}).get(name, 0) for name, value in self.values.items()}
        return replace(tuned, knobs={name: max(_least(name), round(value)) for name, value in moved.items()})


def tune_knobs(
    tuned: Weights, progress: Progress, pool: Executor, jobs: int, trials: int, nodes: int
) -> Iterator[None]:
    """Shift every knob up or down at random, play the two opposite settings, and step toward the winner.

    This yields whenever it has changed `progress`.
    """
    while progress.trials < trials:
        rng, values = random.Random(f"{nodes} {progress.trials}"), progress.values
        batch = [
            {name: rng.choice([-1, 1]) * max(LEAST_SHIFT, SHIFT * value) for name, value in values.items()}
            for _ in range(jobs)
        ]
        sides = [[progress.applied_to(tuned, shifts, sign) for sign in (1, -1)] for shifts in batch]
        duels = [
            pool.submit(duel, up, down, rng.getrandbits(32), PAIRS_PER_TRIAL, nodes) for up, down in sides
        ]
        for shifts, result in zip(batch, duels, strict=True):
            step = (mean(result.result()) - 0.5) * STEP * (1 - 0.7 * progress.trials / trials)
            for name, shift in shifts.items():
                values[name] = max(_least(name), values[name] + step * shift)
            progress.trials += 1
        yield


def _least(name: str) -> int:
    """A move that cost no depth could be followed forever."""
    return int(name.endswith("_cost"))
