"""Short fixed-node matches between two sets of weights, and tuning the search's knobs by them (SPSA)."""

import random
from concurrent.futures import Executor
from dataclasses import replace

from tuning.self_play import play, random_start
from wuzi.engine.engine import Engine
from wuzi.engine.weights import Weights
from wuzi.rules import Rule

PAIRS_PER_TRIAL = 4
# Each knob is tried this far either side of its value, as a share of that value.
PERTURBATION = 0.3


def duel(first: Weights, second: Weights, seed: int, pairs: int, nodes: int) -> float:
    """The first's share of the points, over pairs of games from one start with both colors."""
    rng, points = random.Random(seed), 0.0
    rule = Rule.RENJU if seed % 4 == 3 else Rule.FREESTYLE
    engines = [Engine(table_megabytes=2, tuned=tuned) for tuned in (first, second)]
    for _ in range(pairs):
        start = random_start(rng, rule, engines[rng.randrange(2)])
        points += play(start, engines, nodes, rng).outcome
        points += 1 - play(start, engines[::-1], nodes, rng).outcome
    return points / (2 * pairs)


def tune_knobs(tuned: Weights, pool: Executor, jobs: int, trials: int, nodes: int, seed: int) -> Weights:
    """Shift every knob up or down at random, play the two opposite settings, and step toward the winner."""
    rng = random.Random(seed)
    values = {name: float(value) for name, value in tuned.knobs.items()}

    def shifted(perturbations: dict[str, float], by: float) -> Weights:
        return replace(
            tuned, knobs={name: max(1, round(values[name] + by * perturbations[name])) for name in values}
        )

    for done in range(0, trials, jobs):
        batch = [
            {name: rng.choice([-1, 1]) * max(3, PERTURBATION * value) for name, value in values.items()}
            for _ in range(jobs)
        ]
        duels = [
            pool.submit(
                duel,
                shifted(perturbations, 1),
                shifted(perturbations, -1),
                rng.getrandbits(32),
                PAIRS_PER_TRIAL,
                nodes,
            )
            for perturbations in batch
        ]
        for perturbations, result in zip(batch, duels, strict=True):
            step = (result.result() - 0.5) * 0.5 * (1 - 0.7 * done / trials)
            values = {name: max(1, value + step * perturbations[name]) for name, value in values.items()}
    return replace(tuned, knobs={name: round(value) for name, value in values.items()})
