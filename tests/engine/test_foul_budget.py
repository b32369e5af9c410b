import io

from tests.support.positions import turn_in
from tests.support.tangle import BOARD, STONES, TOO_COMPLEX
from wuzi.engine.analyst import Analyst
from wuzi.engine.engine import Engine
from wuzi.engine.review import review
from wuzi.engine.terms import Position, SearchLimits
from wuzi.players import AttackerPlayer, HumanPlayer
from wuzi.rules import Color, Rule, Setup, foul_at

TANGLED = Position(BOARD, Color.BLACK, Rule.RENJU)


def test_the_engine_ends_its_search_and_picks_a_point_that_the_rules_allow():
    found = Engine(table_megabytes=4).analyze(TANGLED, SearchLimits(nodes=20_000), lines=3)
    assert found.nodes < 40_000
    assert {foul_at(BOARD, line.moves[0], Color.BLACK) for line in found.lines} == {None}


def test_a_game_with_a_stone_that_cannot_be_judged_is_reviewed():
    found = Analyst().review(review(Rule.RENJU, 22, Setup(black=STONES, moves=(TOO_COMPLEX,)), 0))
    assert [move.point for move in found.moves] == [TOO_COMPLEX]


def test_a_bot_is_offered_only_points_that_can_be_judged_and_claims_no_foul_that_cannot():
    turn = turn_in(TANGLED)
    assert TOO_COMPLEX not in turn.legal_points
    assert foul_at(BOARD, AttackerPlayer(0).play(turn), Color.BLACK) is None
    after = Position(BOARD.place(TOO_COMPLEX, Color.BLACK), Color.WHITE, Rule.RENJU)
    assert not AttackerPlayer(0).claims_foul(turn_in(after, moves=(TOO_COMPLEX,)))


def test_a_person_at_a_terminal_is_told_to_play_elsewhere(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{TOO_COMPLEX}\na1\n"))
    assert str(HumanPlayer().play(turn_in(TANGLED))) == "a1"
    assert f"Too many threes depend on each other to judge {TOO_COMPLEX}." in capsys.readouterr().out
