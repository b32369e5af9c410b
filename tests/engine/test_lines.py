import pytest
from pydantic import TypeAdapter

from tests.support.positions import position
from tests.support.table import points
from wuzi.engine.analyst import Analyst
from wuzi.engine.engine import Engine
from wuzi.engine.review import Judgment
from wuzi.engine.terms import SearchLimits, SearchRequest, Stop
from wuzi.rules import Color, Rule, distinct_points
from wuzi.services.study.lines import LineSearch

SYMMETRIC = position("h8 h10", "h9 h7", rule=Rule.RENJU)


@pytest.fixture(scope="module")
def analyst():
    return Analyst()


def lines_of(analyst, at, *options, nodes=30_000):
    search = LineSearch(at, *options)
    return search.views(analyst.analyze(search.request(nodes)))


def test_ten_lines_are_ten_moves_that_no_symmetry_makes_the_same(analyst):
    for at in position(), position("h8", color=Color.WHITE), SYMMETRIC:
        lines = lines_of(analyst, at, 10)
        assert len(distinct_points(at.board, [line.moves[0] for line in lines])) == 10
    assert [lines[0].moves[0], *lines[0].mirrors] == points("i9 g9")
    assert not any(line.mirrors for line in lines_of(analyst, position("h8 j9", "h9 a1"), 10))


def test_a_central_square_keeps_the_moves_inside_it(analyst):
    lines = lines_of(analyst, position("h8", color=Color.WHITE), 10, False, 3)
    assert {str(line.moves[0]): len(line.mirrors) for line in lines} == {"h9": 3, "i9": 3}
    full = position("g7 h7 i8 g9 h9", "i7 g8 h8 i9", Color.WHITE)
    assert lines_of(analyst, full, 3, True, 3) == lines_of(analyst, full, 3, False, 3) == []


def test_the_most_level_moves_are_level_when_searched_by_themselves(analyst):
    assert lines_of(analyst, SYMMETRIC, 1)[0].outlook.black_chance > 0.8
    lines = lines_of(analyst, SYMMETRIC, 3, True, nodes=200_000)
    distances = [abs(line.outlook.black_chance - 0.5) for line in lines]
    assert distances == sorted(distances)
    (reply,) = Engine().analyze(SYMMETRIC.after(lines[0].moves[0]), SearchLimits(nodes=100_000)).lines
    assert 0.35 < reply.winning_chance < 0.65


def test_a_search_for_level_moves_ends_when_it_is_stopped_or_all_is_proven(analyst):
    (stop := Stop()).set()
    assert len(analyst.analyze(SearchRequest(SYMMETRIC, 10**12, 3, level=True), stop).lines) == 3
    lost = position("a1 a3 o1", "f8 g8 h8 i8")
    lines = lines_of(analyst, lost, 3, True, nodes=10**12)
    assert [(line.outlook.winner, line.reliable) for line in lines] == [(Color.WHITE, 2)] * 2


def test_a_move_that_has_only_just_become_best_comes_with_a_reply_except_in_a_review():
    at, bare, analyst, cut_short = position("m13 i11", "j12", Color.WHITE), Engine(), Analyst(), 0
    for nodes in range(1, 3000, 100):
        bare.clear()
        lines = bare.analyze(at, SearchLimits(nodes=nodes), lines=5).lines
        cut_short += any(len(line.moves) == 1 for line in lines)
        analyst._engine.clear()
        assert analyst.analyze(SearchRequest(at, nodes, 5)).lines == lines
        analyst._engine.clear()
        assert all(len(line.moves) > 1 for line in lines_of(analyst, at, 5, nodes=nodes))
    assert cut_short


@pytest.mark.parametrize(
    ("mark", "winner", "length", "reliable"),
    [
        ("blunder", None, 12, 1),
        ("blunder", "white", 6, 1),
        ("missed_win", None, 11, 11),
        ("inaccuracy", "black", 3, 3),
        (None, None, 0, 0),
    ],
)
def test_a_stored_review_tells_how_much_of_a_better_line_is_reliable(mark, winner, length, reliable):
    outlook = {"black_chance": 0.5, "winner": winner, "plies": None}
    better = [f"a{row + 1}" for row in range(length)]
    stored = {"color": "black", "point": "h8", "outlook": outlook, "mark": mark, "better": better}
    assert TypeAdapter(Judgment).validate_python(stored).reliable == reliable
