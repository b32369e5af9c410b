"""Scores, tie-breaks and ranks. A game that is still running counts for nothing yet.

In a Swiss, a round that a player did not play counts as an opponent with the player's own score, and an
opponent's rounds after withdrawing count as draws. In a round robin a forfeit counts as a game, and a bye not
at all.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations, groupby
from typing import Generic, assert_never

from wuzi.pairing.rounds import P, Result, Round, results


class Tiebreak(StrEnum):
    BUCHHOLZ = "buchholz"
    BUCHHOLZ_CUT_1 = "buchholz_cut_1"
    BUCHHOLZ_CUT_2 = "buchholz_cut_2"
    BUCHHOLZ_MEDIAN = "buchholz_median"
    SONNEBORN_BERGER = "sonneborn_berger"
    DIRECT = "direct"
    WINS = "wins"


SWISS_TIEBREAKS = (Tiebreak.BUCHHOLZ_CUT_1, Tiebreak.BUCHHOLZ, Tiebreak.SONNEBORN_BERGER, Tiebreak.WINS)
ROUND_ROBIN_TIEBREAKS = (Tiebreak.DIRECT, Tiebreak.SONNEBORN_BERGER, Tiebreak.WINS)


@dataclass(frozen=True, slots=True)
class Standing(Generic[P]):
    """Players who are level on everything share a rank."""

    rank: int
    player: P
    score: float
    tiebreaks: tuple[float, ...]


def standings(
    players: Sequence[P], rounds: Sequence[Round[P]], tiebreaks: Sequence[Tiebreak], *, swiss: bool
) -> list[Standing[P]]:
    """The winner first. Those who share a rank stay in the order of `players`."""
    table = _Table(players, rounds, swiss)
    values: dict[P, tuple[float, ...]] = {player: (table.scores[player],) for player in players}
    for tiebreak in tiebreaks:
        for level in _level_groups(values):
            for player, value in zip(level, table.values(tiebreak, level), strict=True):
                values[player] += (value,)
    ranked: list[Standing[P]] = []
    for level in _level_groups(values):
        rank = len(ranked) + 1
        ranked += [Standing(rank, player, values[player][0], values[player][1:]) for player in level]
    return ranked


def _level_groups(values: dict[P, tuple[float, ...]]) -> list[list[P]]:
    best_first = sorted(values, key=values.__getitem__, reverse=True)
    return [list(group) for _, group in groupby(best_first, values.__getitem__)]


class _Table(Generic[P]):
    def __init__(self, players: Sequence[P], rounds: Sequence[Round[P]], swiss: bool) -> None:
        self._swiss = swiss
        self._rounds = len(rounds)
        self._results = defaultdict[P, list[Result[P]]](list)
        self.scores = defaultdict[P, float](float)
        for player, result in results(rounds):
            self._results[player].append(result)
            self.scores[player] += result.score or 0
        self._met = {player: sorted(self._opposition(player)) for player in players}

    def values(self, tiebreak: Tiebreak, level: list[P]) -> list[float]:
        """For players who are level so far."""
        if tiebreak is Tiebreak.DIRECT:
            return self._direct(level)
        values = []
        for player in level:
            met = self._met[player]
            scores = [theirs for theirs, _ in met]
            match tiebreak:
                case Tiebreak.BUCHHOLZ:
                    values.append(sum(scores))
                case Tiebreak.BUCHHOLZ_CUT_1:
                    values.append(sum(scores[1:]))
                case Tiebreak.BUCHHOLZ_CUT_2:
                    values.append(sum(scores[2:]))
                case Tiebreak.BUCHHOLZ_MEDIAN:
                    values.append(sum(scores[1:-1]))
                case Tiebreak.SONNEBORN_BERGER:
                    values.append(sum(theirs * gained for theirs, gained in met))
                case Tiebreak.WINS:
                    own = self._results[player]
                    values.append(sum(result.score == 1 and result.opponent is not None for result in own))
                case _:
                    assert_never(tiebreak)
        return values

    def _opposition(self, player: P) -> list[tuple[float, float]]:
        """For each round that counts, the opponent's score and what the player gained."""
        own, met = self._results[player], []
        for result in own:
            if result.score is None:
                continue
            if result.opponent is not None and (result.kind == "game" or not self._swiss):
                met.append((self._score_as_opponent(result.opponent), result.score))
            elif self._swiss:
                met.append((self.scores[player], result.score))
        missed = self._rounds - len({result.round for result in own}) if self._swiss else 0
        return met + [(self.scores[player], 0)] * missed

    def _score_as_opponent(self, player: P) -> float:
        rounds_since_leaving = self._rounds - 1 - self._results[player][-1].round
        return self.scores[player] + (rounds_since_leaving / 2 if self._swiss else 0)

    def _direct(self, level: list[P]) -> list[float]:
        """Points from the games among them, if they have all met."""
        among = set(level)
        met: set[tuple[P, P | None]] = set()
        points = Counter[P]()
        for player in level:
            for result in self._results[player]:
                if result.opponent in among and result.score is not None:
                    met.add((player, result.opponent))
                    points[player] += round(2 * result.score)
        have_all_met = all(pair in met for pair in combinations(level, 2))
        return [points[player] / 2 if have_all_met else 0 for player in level]
