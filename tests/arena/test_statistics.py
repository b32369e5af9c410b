import random
from collections import Counter
from math import isfinite, log, log10, sqrt

import pytest

from wuzi.arena.elo import estimate
from wuzi.arena.sprt import Sprt


def test_a_match_gives_the_elo_of_its_score_with_one_draw_added():
    first, second = estimate([[0, 75], [25, 0]])
    assert first.elo == pytest.approx(-second.elo) == pytest.approx(200 * log10(75.5 / 25.5))
    assert 2 * first.error == pytest.approx(1.96 * 400 / log(10) * sqrt(1 / 75.5 + 1 / 25.5))


def test_a_round_robin_recovers_the_ratings_that_made_it():
    true = [300, 100, -50, -350]
    points = [[(a != b) * 1e5 / (1 + 10 ** ((b - a) / 400)) for b in true] for a in true]
    assert [rating.elo for rating in estimate(points)] == pytest.approx(true, abs=0.1)


def test_perfect_scores_are_finite_and_in_order_and_no_games_give_no_error_bar():
    ladder = estimate([[1000 * (a < b) for b in range(12)] for a in range(12)])
    assert all(isfinite(elo + error) for elo, error in ladder)
    assert ladder == sorted(ladder, reverse=True)
    assert estimate([[0, 1, 0], [0, 0, 0], [0, 0, 0]])[2] == (pytest.approx(0), None)
    assert estimate([[0, 0], [0, 0]]) == [(0, None)] * 2


@pytest.mark.parametrize(("elo", "right"), [(0, False), (60, True)])
def test_the_sequential_test_errs_about_once_in_twenty(elo, right):
    rng, share, verdicts = random.Random(1), 1 / (1 + 10 ** (-elo / 400)), Counter()
    for _ in range(300):
        pairs = Counter()
        while (verdict := Sprt(0, 60).verdict(pairs)) is None:
            pairs[sum(rng.random() < share for _ in range(2)) / 2] += 1
        verdicts[verdict] += 1
    assert 0.01 < verdicts[not right] / 300 < 0.08


def test_the_sequential_test_ends_on_draws_alone_but_not_on_a_short_streak():
    assert Sprt(0, 20).verdict({0.5: 100}) is False
    assert Sprt(0, 20).verdict({1: 3}) is None
