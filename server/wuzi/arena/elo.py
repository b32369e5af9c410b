"""The ratings that best explain a table of results."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np

_ELO_PER_LOGIT = 400 / log(10)


class Estimate(NamedTuple):
    """`error` is half the width of the 95% interval, or None for a player with no games."""

    elo: float
    error: float | None


def estimate(points: Sequence[Sequence[float]]) -> list[Estimate]:
    """`points[a][b]` is what a scored against b. The ratings average 0.

    Each player is also given one draw, shared among its opponents, so a perfect score has a finite rating.
    """
    scored = np.array(points, dtype=float)
    have_met = scored + scored.T > 0
    scored += have_met * 0.5 / (len(points) - 1)
    games, ratings = scored + scored.T, np.zeros(len(points))
    for _ in range(200):  # Newton's method, in steps short enough not to overshoot
        expected = 1 / (1 + np.exp(ratings[None, :] - ratings[:, None]))
        weights = games * expected * expected.T
        covariance = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, 1e-12, hermitian=True)
        step = covariance @ (scored - games * expected).sum(axis=1)
        longest = np.abs(step).max()
        if longest < 1e-7:
            break
        ratings += step / max(1, longest)
    errors = 1.96 * _ELO_PER_LOGIT * np.sqrt(np.abs(np.diag(covariance)))
    return [
        Estimate(float(_ELO_PER_LOGIT * rating), float(error) if met.any() else None)
        for rating, error, met in zip(ratings, errors, have_met, strict=True)
    ]
