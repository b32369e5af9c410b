import pytest

from wuzi.rules.glicko import Rating, rate_period


def test_glickmans_worked_example():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    new = rate_period(Rating(1500, 200, 0.06), games, tau=0.5)
    # The paper rounds at every step, so its last digits are one off.
    assert new.rating == pytest.approx(1464.06, abs=0.01)
    assert new.deviation == pytest.approx(151.52, abs=0.01)
    assert 0.05999 <= new.volatility < 0.06


def test_a_first_game_between_newcomers():
    assert [round(Rating().after_game(Rating(), score).rating) for score in (1, 0.5, 0)] == [1662, 1500, 1338]


def test_a_huge_upset_stays_within_bounds():
    new = Rating(400, 45, 0.1).after_game(Rating(3200, 45), 1)
    assert 400 < new.rating < 420
    assert new.volatility == 0.1


def test_a_year_away_makes_a_settled_rating_provisional():
    settled = Rating(1800, 60)
    assert not settled.after_idle(300).provisional
    assert settled.after_idle(366).provisional
    assert settled.after_idle(100_000).deviation == 350
