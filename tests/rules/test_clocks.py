import pytest

from tests.support.table import Table
from wuzi.rules import Answer, Offer, Presence, Resume, TimeControl, deadline


def test_clocks_start_once_both_have_moved_and_earn_the_increment():
    table = Table(clock=TimeControl(60, 2))
    table.play("h8 i9", thinking=5000)
    assert table.clocks == (60_000, 60_000)
    table.play("j10", thinking=5000)
    table.wait(1500)
    assert table.clocks == (57_000, 58_500)


def test_the_flag_waits_two_seconds_for_a_move_in_flight():
    table = Table("h8 i9")
    assert deadline(table.game) == table.now + 602_000
    table.wait(601_999)
    assert (table.result, table.clocks) == (None, (0, 600_000))
    table.wait(1)
    assert (table.result, table.clocks) == ((1, "timeout"), (0, 600_000))


@pytest.mark.parametrize(("lag", "result", "moves"), [(400, None, 3), (200, (1, "timeout"), 2)])
def test_a_late_move_stands_only_if_lag_explains_it(lag, result, moves):
    table = Table("h8 i9")
    table.play("j10", thinking=600_300, lag=lag)
    assert (table.result, len(table.game.moves)) == (result, moves)


def test_a_draw_cannot_be_accepted_after_ones_own_flag():
    table = Table("h8 i9")
    table.do(1, Offer("draw"))
    table.now += 600_001
    table.do(0, Answer("draw", True))
    assert table.result == (1, "timeout")


def test_lag_is_refunded_until_the_quota_is_spent():
    table = Table("h8 i9")
    charged = []
    for black, white in ("a1", "o1"), ("a3", "o3"), ("a5", "o5"), ("a7", "o7"):
        before = table.clocks[0]
        table.play(black, thinking=5000, lag=5000)
        table.play(white)
        charged.append(before - table.clocks[0])
    assert charged == [3000, 3000, 4000, 4000]


def test_lag_never_adds_time():
    table = Table("h8 i9")
    table.play("j10", thinking=100, lag=900)
    assert table.clocks == (600_000, 600_000)


@pytest.mark.parametrize("moves", ["", "h8"])
def test_a_game_that_somebody_never_starts_is_aborted(moves):
    table = Table(moves)
    table.wait(29_999)
    assert table.result is None
    table.wait(1)
    assert table.result == (None, "aborted")


@pytest.mark.parametrize(("initial", "limit"), [(600, 60_000), (120, 30_000)])
def test_leaving_loses_after_a_countdown(initial, limit):
    table = Table("h8 i9", clock=TimeControl(initial))
    table.do(1, Presence(False))
    table.wait(limit - 1)
    assert table.result is None
    table.wait(1)
    assert table.result == (0, "left")


def test_returning_stops_the_countdown():
    table = Table("h8 i9")
    table.do(1, Presence(False))
    table.wait(59_000)
    table.do(1, Presence(True))
    table.wait(100_000)
    assert table.result is None


@pytest.mark.parametrize(("later", "result"), [(2000, (None, "abandoned")), (20_000, (0, "left"))])
def test_when_both_leave(later, result):
    table = Table("h8 i9")
    table.do(1, Presence(False))
    table.wait(later)
    table.do(0, Presence(False))
    table.wait(120_000)
    assert table.result == result


@pytest.mark.parametrize("settings", [{"clock": None}, {"solo": True}])
def test_untimed_and_solo_games_wait(settings):
    table = Table("h8", **settings)
    assert table.do(1, Presence(False)) == ()
    assert deadline(table.game) is None


def test_an_outage_is_refunded_and_restarts_the_countdown():
    table = Table("h8 i9")
    table.do(1, Presence(False))
    table.wait(50_000)
    went_down = table.now
    table.now += 3_600_000
    table.do(None, Resume(went_down))
    assert table.clocks == (550_000, 600_000)
    assert deadline(table.game) == table.now + 60_000


def test_an_outage_is_refunded_only_once():
    table = Table("h8 i9")
    table.wait(50_000)
    went_down = table.now
    table.now += 10_000
    table.do(None, Resume(went_down))
    table.do(None, Resume(went_down))
    assert table.clocks == (550_000, 600_000)
