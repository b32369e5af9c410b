"""The results so far."""

from collections import Counter
from dataclasses import dataclass, field

from wuzi.arena.elo import Estimate, estimate
from wuzi.arena.referee import Referee
from wuzi.rules import SEATS, other


@dataclass
class Standing:
    """`points` are what it scored against each player, by that one's index."""

    index: int
    name: str
    points: list[float]
    scores: Counter[float] = field(default_factory=Counter)
    forfeits: int = 0
    seconds: float = 0
    answers: int = 0

    @property
    def wins_draws_losses(self) -> tuple[int, int, int]:
        return self.scores[1], self.scores[0.5], self.scores[0]

    @property
    def milliseconds_a_move(self) -> float:
        return 1000 * self.seconds / max(1, self.answers)


class Standings:
    """In a match, `pairs` counts the first player's mean scores over each two games, colors reversed."""

    def __init__(self, names: list[str]) -> None:
        self.players = [Standing(index, name, [0] * len(names)) for index, name in enumerate(names)]
        self.games = 0
        self.pairs = Counter[float]()
        self._unpaired: dict[int, float] = {}

    def add(self, played: Referee) -> None:
        self.games += 1
        entrants = played.scheduled.entrants
        for seat in SEATS:
            standing = self.players[entrants[seat]]
            standing.points[entrants[other(seat)]] += played.score(seat)
            standing.scores[played.score(seat)] += 1
            standing.forfeits += seat in played.forfeits
            standing.seconds += played.seconds[seat]
            standing.answers += played.answers[seat]
        if len(self.players) == 2:
            pair, score = (played.scheduled.number - 1) // 2, played.score(SEATS[entrants.index(0)])
            if pair in self._unpaired:
                self.pairs[(self._unpaired.pop(pair) + score) / 2] += 1
            else:
                self._unpaired[pair] = score

    def ranked(self) -> list[tuple[Standing, Estimate]]:
        rated = zip(self.players, estimate([standing.points for standing in self.players]), strict=True)
        return sorted(rated, key=lambda row: -round(row[1].elo, 3))


def places(ranked: list[tuple[Standing, Estimate]]) -> list[int]:
    """Players with the same rating share a place."""
    ratings = [round(estimate.elo, 3) for _, estimate in ranked]
    return [ratings.index(rating) + 1 for rating in ratings]
