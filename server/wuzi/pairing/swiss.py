"""The Swiss system, as a matching of least cost.

Never: the same pair twice, a second bye, or a player's counts of the two seats more than 2 apart. Among the
rounds that are left, `_Cost` says what is avoided first.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from wuzi.pairing.entrants import AVOIDS_THIRD, MUST, Entrant, entrants, seat
from wuzi.pairing.matching import Budget, Edge, cheapest_first
from wuzi.pairing.rounds import P, Pairing, Round

# The most possible pairs that one round may examine in looking ahead: about a fifth of a second.
_LOOK_AHEAD = 40_000
# In a field of more than this many, a player is first offered only those near their place or their ideal
# opponent's. That is several times quicker, and only if it gives no fair round are all pairs tried.
_LARGE, _NEAR = 200, 20


class Unpairable(Exception):
    """No round is possible under the rules."""


class _Cost(NamedTuple):
    """The cost of one pair. Any amount of a later item is better than the least of an earlier one.

    The bye counts as an opponent with the lowest score. With 1,000 players and 100 rounds, all fits 120 bits.
    """

    unfair: int  # one seat for the third time running, or a bye after a win by forfeit
    score_gap: int
    gap_at_top: int  # a gap matters more among the leaders
    squared_gap: int  # two small gaps are better than a large one
    seat_clash: int
    out_of_order: int


def pair(players: Sequence[P], rounds: Sequence[Round[P]], *, rounds_after: int = 0) -> list[Pairing[P]]:
    """The next round for `players`, given best seed first. Top boards come first, and a bye, scoring 1, last.

    `rounds` may name others, who have left. A small field can pair itself into a corner, so a round is
    preferred that leaves `rounds_after` more possible.
    """
    field = sorted(entrants(players, rounds), key=lambda entrant: (-entrant.half_points, entrant.seed))
    budget = Budget(_LOOK_AHEAD)
    options = _rounds(field, budget)
    if len(field) < 2 or (chosen := next(options, None)) is None:
        raise Unpairable
    ahead = min(rounds_after, *(_rounds_left(entrant, len(field)) - 1 for entrant in field))
    # While everybody can still meet over half the field, some round always exists. Seats cost a little more.
    is_tight = ahead > 0 and len(field) <= 2 * (max(len(entrant.met) for entrant in field) + ahead + 2)
    if is_tight and not _can_go_on(field, chosen, ahead, budget):
        chosen = next((option for option in options if _can_go_on(field, option, ahead, budget)), chosen)
    pairings = []
    for upper, lower in sorted(chosen, key=lambda edge: (edge[1] == len(field), edge)):
        if lower == len(field):
            pairings.append(Pairing(players[field[upper].seed], None, (1, 0), "bye"))
        else:
            first, second = seat(field[upper], field[lower])
            pairings.append(Pairing(players[first.seed], players[second.seed]))
    return pairings


def _rounds_left(entrant: Entrant, size: int) -> int:
    return size - 1 - len(entrant.met) + (size % 2 and not entrant.had_bye)


def _can_go_on(field: list[Entrant], played: list[Edge], rounds: int, budget: Budget) -> bool:
    if not rounds:
        return True
    if budget.is_spent:
        return False
    after = list(field)
    for upper, lower in played:
        if lower == len(field):
            after[upper] = replace(field[upper], had_bye=True)
        else:
            upper_opens = seat(field[upper], field[lower])[0] is field[upper]
            after[upper] = field[upper].after_game(field[lower], opened=upper_opens)
            after[lower] = field[lower].after_game(field[upper], opened=not upper_opens)
    return any(_can_go_on(after, option, rounds - 1, budget) for option in _rounds(after, budget))


def _rounds(field: list[Entrant], budget: Budget) -> Iterator[list[Edge]]:
    """The possible rounds, best first, as places in `field`. The place after the last is the bye."""
    size = len(field) + len(field) % 2
    if len(field) > _LARGE:
        costs = dict(_costs(field, _near_pairs(field)))
        best = next(cheapest_first(size, costs, budget), None)
        if best and not any(costs[edge].unfair for edge in best):
            yield best
    yield from cheapest_first(size, dict(_costs(field, combinations(range(len(field)), 2))), budget)


def _near_pairs(field: list[Entrant]) -> Iterator[Edge]:
    group_sizes = Counter(entrant.half_points for entrant in field)
    for upper, one in enumerate(field):
        ideal = upper + group_sizes[one.half_points] // 2
        for lower in range(upper + 1, min(len(field), ideal + _NEAR + 1)):
            is_level = field[lower].half_points == one.half_points
            if lower - upper <= _NEAR or (is_level and lower >= ideal - _NEAR):
                yield upper, lower


def _costs(field: list[Entrant], pairs: Iterable[Edge]) -> Iterator[tuple[Edge, _Cost]]:
    wishes = [entrant.wish for entrant in field]
    group_sizes = Counter(entrant.half_points for entrant in field)
    for upper, lower in pairs:
        one, other = field[upper], field[lower]
        # Of two who want the same seat, the one who needs it less goes without.
        clash = min(abs(wishes[upper]), abs(wishes[lower])) if wishes[upper] * wishes[lower] > 0 else 0
        if clash == MUST or other.seed in one.met:
            continue
        gap = one.half_points - other.half_points
        # A score group's upper half meets its lower half, in order. Between groups, neighbors meet.
        out_of_order = lower - upper - (1 if gap else group_sizes[one.half_points] // 2)
        at_top = one.half_points**2 - other.half_points**2
        yield (upper, lower), _Cost(clash == AVOIDS_THIRD, gap, at_top, gap**2, clash, out_of_order**2)
    if len(field) % 2:
        lowest = field[-1].half_points
        for place, one in enumerate(field):
            if not one.had_bye:
                gap, at_top = one.half_points - lowest, one.half_points**2 - lowest**2
                # These outweigh the games' own, so that the bye goes to the lowest score and seed.
                squared, order = 4 * gap**2, 2 * len(field) * (len(field) - place)
                yield (place, len(field)), _Cost(one.won_by_forfeit, gap, at_top, squared, 0, order)
