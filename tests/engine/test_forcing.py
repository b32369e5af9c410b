import random

import pytest

from wuzi.engine.forcing import win_by_fours
from wuzi.engine.install import install_position, install_rule
from wuzi.engine.kernel import Argument
from wuzi.engine.prover import shared_prover
from wuzi.engine.state import NO_CELL, new_state
from wuzi.engine.terms import Position
from wuzi.rules import Board, Color, Point, Rule, winning_line


def scattered(chance, rule):
    now = Position(Board(), Color.BLACK, rule)
    for x, y in chance.sample([(x, y) for x in range(3, 12) for y in range(3, 12)], chance.randint(16, 28)):
        if not winning_line(now.board, Point(x, y), now.color, rule):
            now = now.after(Point(x, y))
    return now


@pytest.mark.slow
@pytest.mark.parametrize("rule", Rule)
def test_the_quick_search_for_fours_claims_only_true_wins_and_finds_most_long_ones(rule):
    s, chance, prover, found = new_state(), random.Random(1), shared_prover(), []
    argument = Argument(s)
    install_rule(s, rule)
    while len(found) < 100:
        now = scattered(chance, rule)
        prover.start(now)
        if prover.fives(own=True) or prover.fives(own=False):
            continue
        install_position(s, now)
        claims, exact = win_by_fours(argument, 24, NO_CELL) > 0, prover.fours(100_000, 10_000)
        if claims and not exact.wins:  # it may end in a double three
            assert prover.attack(500_000).wins
        if exact.plies >= 7:
            found.append(claims)
    assert sum(found) >= 80
