"""One player's measures beside those of their peers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Literal

from wuzi.evidence.measures import Measure, Measures, Total

# How many games are measured: of the player, of all peers, and of any one peer.
OWN_GAMES, PEER_GAMES, GAMES_OF_ONE_PEER = 20, 40, 5
# With fewer than these, nothing is said. The moves are those that a measure counts.
FEWEST_GAMES, FEWEST_MOVES, FEWEST_PEERS = 3, 15, 5

Finding = Literal["too_few_moves", "too_few_peers", "usual", "more_like_an_engine", "less_like_an_engine"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Comparison:
    """About 19 in 20 samples of the player's size would fall in the `usual` range if peers played them."""

    own: Total
    games: int
    theirs: Total
    peers: int
    usual: tuple[float, float] | None
    finding: Finding


def compare(measure: Measure, own: Sequence[Measures], peers: Iterable[Sequence[Measures]]) -> Comparison:
    """`own` has one item for each game, and `peers` one such list for each player."""
    games = _counted(measure, own)
    others = [counted for played in peers if (counted := _counted(measure, played))]
    mine, theirs, usual = Total.of(games), Total.of([Total.of(each) for each in others]), None
    finding: Finding
    if len(games) < FEWEST_GAMES or mine.moves < FEWEST_MOVES:
        finding = "too_few_moves"
    elif len(others) < FEWEST_PEERS or theirs.moves < FEWEST_MOVES:
        finding = "too_few_peers"
    else:
        low, high = usual = _usual_range(measure, games, others)
        is_engine_like = mine.mean > high if measure == "agreement" else mine.mean < low
        outside: Finding = "more_like_an_engine" if is_engine_like else "less_like_an_engine"
        finding = "usual" if low <= mine.mean <= high else outside
    return Comparison(
        own=mine, games=len(games), theirs=theirs, peers=len(others), usual=usual, finding=finding
    )


def _counted(measure: Measure, games: Iterable[Measures]) -> list[Total]:
    return [game[measure] for game in games if game[measure].moves]


def _usual_range(measure: Measure, own: list[Total], peers: Sequence[list[Total]]) -> tuple[float, float]:
    """A one-way analysis of variance, with players as random effects. Each list has one player's games."""
    totals = [Total.of(games) for games in peers]
    pooled, moves, freedom = Total.of(totals), Total.of(own).moves, len(peers) - 1
    mean, players = pooled.mean, [own, *peers]
    between = _squares(totals) / freedom
    within = sum(map(_squares, players)) / sum(len(games) - 1 for games in players)
    # Players differ by more than their games do, and that part does not shrink with a longer sample.
    lasting = max(0, between - within) * max(0, len(peers) / pooled.moves - 1 / moves)
    if measure == "agreement":  # a few peers may happen to scatter less than coins do
        between = max(between, mean * (1 - mean))
    # The first factor is close to Student's t at 95%.
    margin = (2 + 3 / freedom) * sqrt(between * (1 / moves + 1 / pooled.moves) + lasting)
    return max(0, mean - margin), mean + margin if measure == "time_spread" else min(1, mean + margin)


def _squares(parts: Sequence[Total]) -> float:
    mean = Total.of(parts).mean
    return sum(part.moves * (part.mean - mean) ** 2 for part in parts)
