import pytest

from tests.support.table import Table, board, points, refused
from tests.support.tangle import BOARD, STONES, TOO_COMPLEX
from wuzi.rules import Color, Foul, Point, Rule, Setup, foul_at, foul_points, next_turn
from wuzi.rules.fouls import MAX_TRIAL_STONES, is_known_foul, scan_fouls
from wuzi.rules.turns import next_turns


def tangled(moves="", black="", **settings):
    setup = Setup(black=(*STONES, *points(black)))
    return Table(moves, rule=Rule.RENJU, size=22, setup=setup, **settings)


def test_a_point_or_a_board_past_the_budget_is_refused():
    with refused("position_too_complex"):
        foul_at(BOARD, TOO_COMPLEX, Color.BLACK)
    with refused("position_too_complex"):
        foul_points(BOARD, Color.BLACK)
    assert not is_known_foul(BOARD, TOO_COMPLEX, Color.BLACK)
    assert foul_at(BOARD, Point.parse("k11"), Color.BLACK) is Foul.DOUBLE_THREE


def test_a_scan_stops_at_the_budget_and_leaves_only_legal_points_open():
    scan = scan_fouls(BOARD, Color.BLACK)
    assert scan.trial_stones == MAX_TRIAL_STONES
    assert TOO_COMPLEX in scan.unjudged
    assert set(scan.unjudged) < set(scan.barred)
    left_open = set(BOARD.empty_points()) - set(scan.barred)
    assert {foul_at(BOARD, point, Color.BLACK) for point in left_open} == {None}


def test_threes_are_looked_into_only_until_the_answer_is_known():
    three_threes = board("f8 g8 h9 h10 i9 j10")
    assert scan_fouls(board("f8 g8"), Color.BLACK).trial_stones == 0
    scan = scan_fouls(three_threes, Color.BLACK)
    assert Point.parse("h8") in scan.barred
    assert scan.trial_stones == 2 * len(scan.barred)


@pytest.mark.parametrize("fouls", ["refuse", "lose", "claim"])
def test_a_stone_that_cannot_be_judged_is_refused_and_the_game_goes_on(fouls):
    table = tangled(fouls=fouls)
    assert (TOO_COMPLEX in next_turn(table.game).forbidden) == (fouls == "refuse")
    with refused("position_too_complex"):
        table.play(str(TOO_COMPLEX))
    table.play(f"pass {TOO_COMPLEX} a1")
    assert (table.game.moves, table.result) == (["pass", str(TOO_COMPLEX), "a1"], None)


def test_a_five_is_always_judged():
    assert tangled("a5", black="a1 a2 a3 a4").result == (0, "five")


def test_the_states_of_a_game_share_one_budget_and_the_latest_comes_first():
    table, states = tangled(), []
    for moves in "a1 a22", "a5 a18", "a9 a14":
        table.play(moves)
        states.append(table.game)
    turns = next_turns(states)
    assert [bool(turn.forbidden) for turn in turns] == [False, False, True]
    assert turns[-1] == next_turn(table.game)
