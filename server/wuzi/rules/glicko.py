"""Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system". The Greek names are that paper's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import exp, log, pi, sqrt

SCALE = 400 / log(10)
TAU = 0.75
MAX_DEVIATION, MIN_DEVIATION = 350.0, 45.0
MAX_VOLATILITY = 0.1
PROVISIONAL_DEVIATION = 110.0
# At this pace a settled deviation of 60 becomes provisional again after a year without play.
PERIODS_PER_DAY = 0.215


@dataclass(frozen=True, slots=True)
class Rating:
    rating: float = 1500.0
    deviation: float = MAX_DEVIATION
    volatility: float = 0.06

    @property
    def provisional(self) -> bool:
        return self.deviation > PROVISIONAL_DEVIATION

    def after_idle(self, days: float) -> "Rating":
        growth = max(0.0, days) * PERIODS_PER_DAY * (self.volatility * SCALE) ** 2
        return replace(self, deviation=min(MAX_DEVIATION, sqrt(self.deviation**2 + growth)))

    def after_game(self, opponent: "Rating", score: float) -> "Rating":
        """The rating after one game, for a score of 1, 0.5 or 0."""
        new = rate_period(self, [(opponent, score)], TAU)
        deviation = min(MAX_DEVIATION, max(MIN_DEVIATION, new.deviation))
        return Rating(new.rating, deviation, min(MAX_VOLATILITY, new.volatility))


def rate_period(player: Rating, games: Sequence[tuple[Rating, float]], tau: float) -> Rating:
    """One rating period of at least one game, each given as the opponent and the player's score."""
    information = surprise = 0.0
    for opponent, score in games:
        g = 1 / sqrt(1 + 3 * (opponent.deviation / SCALE) ** 2 / pi**2)
        expected = 1 / (1 + exp(-g * (player.rating - opponent.rating) / SCALE))
        information += g**2 * expected * (1 - expected)
        surprise += g * (score - expected)

    phi = player.deviation / SCALE
    sigma = _new_volatility(phi, player.volatility, 1 / information, surprise / information, tau)
    phi = 1 / sqrt(1 / (phi**2 + sigma**2) + information)
    return Rating(player.rating + SCALE * phi**2 * surprise, SCALE * phi, sigma)


def _new_volatility(phi: float, sigma: float, v: float, delta: float, tau: float) -> float:
    """The root of the paper's f, by the Illinois method."""
    origin = log(sigma**2)

    def f(x: float) -> float:
        spread = phi**2 + v + exp(x)
        return exp(x) * (delta**2 - spread) / (2 * spread**2) - (x - origin) / tau**2

    a = origin
    if delta**2 > phi**2 + v:
        b = log(delta**2 - phi**2 - v)
    else:
        b = a - tau
        while f(b) < 0:
            b -= tau

    f_a, f_b = f(a), f(b)
    while abs(b - a) > 1e-6:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return exp(a / 2)
