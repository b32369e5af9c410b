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
    mine, games = _pooled(measure, own), sum(bool(game[measure].moves) for game in own)
    others = [total for played in peers if (total := _pooled(measure, played)).moves]
    theirs, usual = Total.of(others), None
    finding: Finding
    if games < FEWEST_GAMES or mine.moves < FEWEST_MOVES:
        finding = "too_few_moves"
    elif len(others) < FEWEST_PEERS or theirs.moves < FEWEST_MOVES:
        finding = "too_few_peers"
    else:
        low, high = usual = _usual_range(measure, others, mine.moves)
        is_engine_like = mine.mean > high if measure == "agreement" else mine.mean < low
        outside: Finding = "more_like_an_engine" if is_engine_like else "less_like_an_engine"
        finding = "usual" if low <= mine.mean <= high else outside
    return Comparison(own=mine, games=games, theirs=theirs, peers=len(others), usual=usual, finding=finding)


def _pooled(measure: Measure, games: Iterable[Measures]) -> Total:
    return Total.of([game[measure] for game in games])


def _usual_range(measure: Measure, peers: Sequence[Total], moves: int) -> tuple[float, float]:
    """The scatter is taken between players and not between moves, since one player's moves are alike."""
    pooled, freedom = Total.of(peers), len(peers) - 1
    mean = pooled.mean
    variance = sum(peer.moves * (peer.mean - mean) ** 2 for peer in peers) / freedom
    if measure == "agreement":  # a few peers may happen to scatter less than coins do
        variance = max(variance, mean * (1 - mean))
    # The first factor is close to Student's t at 95%.
    margin = (2 + 3 / freedom) * sqrt(variance * (1 / moves + 1 / pooled.moves))
    return max(0, mean - margin), mean + margin if measure == "time_spread" else min(1, mean + margin)
