"""The limits on positions: on one that somebody submits, and on how many go into one list."""

from collections.abc import Iterable
from itertools import accumulate

from wuzi.protocol.errors import Rejection
from wuzi.rules import Refusal, Rule, Settings, Setup, foul_points

# The stones and moves of all the set-ups in one list of games or seeks.
MAX_LISTED_POINTS = 20_000


def check_fouls_can_be_judged(rule: Rule, size: int, setup: Setup | None) -> None:
    """A game that is already stored is never held to this."""
    if setup and rule.has_fouls(setup.to_move):
        try:
            foul_points(setup.board(size), setup.to_move)
        except Refusal as refusal:
            raise Rejection(refusal.code, str(refusal)) from None


def how_many_fit(listed: Iterable[Settings]) -> int:
    """How many of these, from the first on, go into one list."""
    setups = (each.setup for each in listed)
    sizes = (len(setup.black) + len(setup.white) + len(setup.moves) if setup else 0 for setup in setups)
    return sum(total <= MAX_LISTED_POINTS for total in accumulate(sizes))
