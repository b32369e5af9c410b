from dataclasses import replace

import pytest

from tests.support.table import Table, refused
from wuzi.rules import Answer, ClaimFoul, Offer, Rule, Settings, TimeControl, next_turn

BEFORE_A_FOUL_AT_H8 = "f8 a1 g8 a3 h9 a5 h10 a7"
BEFORE_SIX_AT_H8 = "e8 a1 f8 a3 g8 a5 i8 a7 j8 a9"


def claiming(moves, **settings):
    return Table(moves, **{"rule": Rule.RENJU, "fouls": "claim"} | settings)


def claim(table):
    table.do(table.game.to_move, ClaimFoul(table.game.version))


def test_only_a_rule_with_fouls_has_foul_modes():
    with refused("invalid_settings"):
        Settings(rule=Rule.STANDARD, fouls="lose")


@pytest.mark.parametrize("moves", [BEFORE_A_FOUL_AT_H8, BEFORE_SIX_AT_H8])
def test_in_lose_a_foul_is_not_shown_and_is_played_and_loses(moves):
    table = Table(moves, rule=Rule.RENJU, fouls="lose")
    assert next_turn(table.game).forbidden == ()
    table.play("h8")
    assert (table.game.moves[-1], table.result) == ("h8", (1, "foul"))


@pytest.mark.parametrize("moves", [BEFORE_A_FOUL_AT_H8, BEFORE_SIX_AT_H8])
def test_a_claimed_foul_wins_and_an_unclaimed_one_lapses(moves):
    table = claiming(f"{moves} h8")
    claim(table)
    assert table.result == (1, "foul")

    table = claiming(f"{moves} h8 o1 o15")
    claim(table)
    assert (table.result, table.clocks) == (None, (600_000, 570_000))


def test_a_foul_looks_exactly_like_any_other_move():
    foul, fair = claiming(f"{BEFORE_A_FOUL_AT_H8} h8"), claiming(f"{BEFORE_A_FOUL_AT_H8} o15")
    assert next_turn(foul.game) == next_turn(fair.game)
    assert next_turn(foul.game).actions == ("move", "pass", "claim_foul")
    assert replace(foul.log[-1], point=None) == replace(fair.log[-1], point=None)
    assert next_turn(claiming(BEFORE_A_FOUL_AT_H8).game).forbidden == ()


def test_a_wrong_claim_costs_30_seconds_once_and_no_undo_gives_them_back():
    table = claiming("h8 i9 j10", clock=TimeControl(100))
    table.wait(5000)
    claim(table)
    assert (table.clocks, table.game.to_move) == ((100_000, 65_000), 1)
    with refused("wrong_action"):
        claim(table)
    table.play("a1")
    table.do(1, Offer("undo"))
    table.do(0, Answer("undo", True))
    assert table.clocks == (100_000, 70_000)


def test_a_wrong_claim_with_too_little_time_loses_and_with_no_clock_is_free():
    table = claiming("h8 i9 j10", clock=TimeControl(30))
    claim(table)
    assert (table.result, table.clocks) == ((0, "timeout"), (30_000, 0))
    table = claiming("h8 i9 j10", clock=None)
    claim(table)
    assert table.result is None


def test_a_claim_is_on_offer_only_after_a_stone_that_fouls_bind():
    def offered(moves, **settings):
        return "claim_foul" in next_turn(claiming(moves, **settings).game).actions

    assert [offered(moves) for moves in ("", "h8", "h8 i9", "h8 i9 j10 a1 pass")] == [
        False,
        True,
        False,
        False,
    ]
    assert offered("h8 i9", rule=Rule.RENJU_BOTH)
    assert not offered("h8", fouls="refuse")


@pytest.mark.parametrize("fouls", ["refuse", "lose", "claim"])
def test_when_the_only_block_is_a_foul_black_can_still_pass(fouls):
    table = Table("f8 d4 g8 e5 h9 f6 h10 o15 c3 g7 pass h8", rule=Rule.RENJU, fouls=fouls)
    assert table.result == (1, "five")
