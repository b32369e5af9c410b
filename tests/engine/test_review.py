import pytest

from tests.support.positions import position
from tests.support.table import Table, points
from wuzi.engine.analyst import Analyst
from wuzi.engine.review import review
from wuzi.engine.terms import Analysis, Line, Outlook, SearchRequest
from wuzi.rules import Color, Rule, Setup, winning_line


@pytest.fixture(scope="module")
def analyst():
    return Analyst()


@pytest.fixture
def judge(analyst):
    def judge(moves, black="", white="", rule=Rule.FREESTYLE, unjudged=0):
        plies = tuple(move if move == "pass" else points(move)[0] for move in moves.split())
        return analyst.review(
            review(rule, 15, Setup(tuple(points(black)), tuple(points(white)), moves=plies), unjudged)
        )

    return judge


def marks(found):
    return {number: move.mark for number, move in enumerate(found.moves, 1) if move.mark}


def test_leaving_an_open_three_is_the_move_that_lost(judge):
    found = judge("o15 e8 o1 d8 c8 i8", black="g9 h7 h10", white="f8 g8 h8")
    assert (marks(found), found.losing_move) == ({1: "blunder"}, 1)
    assert str(found.moves[0].better[0]) in ("e8", "i8")
    assert [move.outlook for move in found.moves[-2:]] == [
        Outlook(0, Color.WHITE, 1),
        Outlook(0, Color.WHITE, 0),
    ]


def test_giving_up_a_long_defense_for_a_quick_loss_is_marked_but_did_not_lose_the_game(judge):
    found = judge("o15 e8", black="h9 h7", white="f8 g8 h8")
    assert (marks(found), found.losing_move) == ({1: "mistake"}, None)


def test_a_sound_reply_does_not_lose_the_game_just_because_black_is_far_ahead(judge):
    found = judge("h8 i9")
    assert found.moves[-1].outlook.black_chance > 0.8
    assert (marks(found), found.losing_move) == ({}, None)


def test_a_blunder_that_left_the_game_level_did_not_lose_it():
    class Scripted(Analyst):
        def analyze(self, request):
            stones = 225 - len(request.position.board.empty_points())
            # Black falls from 82% to 48% with its first move, to 23% with its second, and then fades.
            best_other = [300, -999, -16, -999, -240, -999, -500, 700][stones]
            return Analysis((Line(tuple(points("a1")), best_other),), 1, 1, 0)

    setup = Setup(moves=tuple(points("h8 i8 h7 h6 i7 g7 g9")))
    found = Scripted().review(review(Rule.RENJU, 15, setup))
    assert (marks(found)[1], found.losing_move) == ("blunder", 3)


def test_a_missed_win_comes_with_the_whole_win(judge):
    found = judge("a15 e8", black="f8 g8 h8", white="g9 g7 h10")
    assert marks(found)[1] == "missed_win"
    assert len(found.moves[0].better) == 3
    assert found.start == Outlook(1, Color.BLACK, 3)


def test_a_foul_loses_and_stones_laid_out_for_a_swap_are_not_judged(judge):
    arguments = {"black": "f8 g8 h9 h10", "white": "e9 i10 g12 j6", "rule": Rule.RENJU}
    assert judge("h8", **arguments).losing_move == 1
    found = judge("h8", unjudged=1, **arguments)
    assert (marks(found), found.losing_move, found.moves[0].outlook.winner) == ({}, None, Color.WHITE)


def test_a_review_ends_at_the_five_and_takes_passes_and_an_empty_game(judge):
    assert len(judge("e1 h8 h9", black="a1 b1 c1 d1").moves) == 1
    assert marks(judge("pass e1", white="a1 b1 c1 d1", black="h8 h9", rule=Rule.RENJU))[1] == "blunder"
    assert judge("").moves == ()


def test_a_forced_win_is_played_out_to_its_five(analyst):
    game = Table("h8 i7 g8 i8 h9 h7 i9 j9 g6 g7 f7 k10 l11 i10").game
    at = position()
    for ply in game.plies:
        at = at.after(ply.point)
    (line,) = analyst.analyze(SearchRequest(at, 500_000)).lines
    assert 5 <= len(line.moves) <= line.wins_in + 2
    for point in line.moves[:-1]:
        at = at.after(point)
    assert at.color is Color.BLACK
    assert winning_line(at.board, line.moves[-1], at.color, at.rule)
