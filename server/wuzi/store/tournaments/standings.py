"""A tournament's boards in the terms of `wuzi.pairing`, and the standings that follow from them."""

from typing import NamedTuple

from wuzi.pairing import rounds
from wuzi.pairing.standings import Tiebreak, standings
from wuzi.store.tournaments.values import Board, Tournament


class Place(NamedTuple):
    user_id: int
    rank: int
    score: float
    tiebreaks: dict[str, float]


def history(tournament: Tournament) -> list[list[rounds.Pairing[int]]]:
    return [[*map(_pairing, boards)] for boards in tournament.rounds]


def places(tournament: Tournament) -> list[Place]:
    """The winner first."""
    plan = tournament.plan
    ranked = standings(
        [entrant.user.id for entrant in tournament.field()],
        history(tournament),
        [*map(Tiebreak, plan.tiebreaks)],
        swiss=plan.format == "swiss",
    )
    return [
        Place(row.player, row.rank, row.score, dict(zip(plan.tiebreaks, row.tiebreaks, strict=True)))
        for row in ranked
    ]


def _pairing(board: Board) -> rounds.Pairing[int]:
    (seat, first), *others = board.entrants
    if not others:
        return rounds.Pairing(first, None, board.scores and (board.scores[seat], 0), "bye")
    was_played = board.outcome in (None, "played")
    return rounds.Pairing(first, others[0][1], board.scores, "game" if was_played else "forfeit")
