"""A sequential probability ratio test, which ends a match as soon as it has shown enough."""

from collections.abc import Mapping
from math import log
from typing import NamedTuple

# Each wrong verdict has a chance of 5%.
BOUND = log(0.95 / 0.05)


class Sprt(NamedTuple):
    """Is the first player `high` Elo stronger than the second, or only `low`?"""

    low: float
    high: float

    def log_likelihood_ratio(self, pairs: Mapping[float, int]) -> float:
        """The log-likelihood ratio, by the normal approximation.

        `pairs` counts the first player's mean scores over two games with the colors reversed: such games are
        not independent. A won and a lost pair are added, or a short streak would seem to have no variance.
        """
        counts = [*pairs.items(), (0, 1), (1, 1)]
        total = sum(times for _, times in counts)
        mean = sum(score * times for score, times in counts) / total
        variance = sum((score - mean) ** 2 * times for score, times in counts) / total
        low, high = (1 / (1 + 10 ** (-elo / 400)) for elo in self)
        return float((total - 2) * (high - low) * (2 * mean - low - high) / (2 * variance))

    def verdict(self, pairs: Mapping[float, int]) -> bool | None:
        """True for `high`, False for `low`, and None if more games are needed."""
        llr = self.log_likelihood_ratio(pairs)
        return llr > 0 if abs(llr) >= BOUND else None
