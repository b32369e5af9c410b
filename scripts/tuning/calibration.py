"""Making the engine's scores mean what they claim: the log-odds of winning against itself."""

import random
from dataclasses import replace

import numpy as np

from wuzi.engine.engine import Engine
from wuzi.engine.terms import SCALE
from wuzi.engine.weights import Weights

from .matches import ScoredGame, play, random_start, rule_for

# Lopsided starts too, or few games would test the large scores.
_HEAD_START = 400


def scored_games(tuned: Weights, count: int, nodes: int, seed: int) -> list[ScoredGame]:
    engine, rng = Engine(table_megabytes=8, tuned=tuned), random.Random(seed)
    return [
        play(random_start(rng, rule_for(seed), engine, _HEAD_START), [engine] * 2, nodes)
        for _ in range(count)
    ]


def odds_and_outcomes(games: list[ScoredGame]) -> tuple[np.ndarray, np.ndarray]:
    odds = np.array([score / SCALE for game in games for score in game.scores])
    return odds, np.array([game.outcome for game in games for _ in game.scores])


def best_factor(odds: np.ndarray, outcomes: np.ndarray) -> float:
    """What to multiply the log-odds by, so that the outcomes are likeliest."""
    factors = np.arange(0.25, 4, 0.01)
    losses = [(np.logaddexp(0, factor * odds) - outcomes * factor * odds).sum() for factor in factors]
    return float(factors[np.argmin(losses)])


def rescaled(tuned: Weights, factor: float) -> Weights:
    """The search's margins are scores too, so they grow alike and it plays about as before."""
    knobs = {
        name: round(value * factor) if "margin" in name else value for name, value in tuned.knobs.items()
    }
    return replace(tuned, tables=tuned.tables | {"value": tuned.tables["value"] * factor}, knobs=knobs)
