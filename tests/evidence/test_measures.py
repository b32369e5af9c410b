import random
from functools import reduce

import pytest

from wuzi import rules
from wuzi.engine.review import Judgment, Review
from wuzi.engine.terms import Outlook
from wuzi.evidence.comparison import compare
from wuzi.evidence.measures import MEASURES, Total, measure
from wuzi.rules import Color, Move, Point, Settings, Started

QUIET = "a1 o1 a5 o5 a9 o9"


def outlook(told):
    """Black's chance, or the plies to Black's five."""
    return Outlook(1.0, Color.BLACK, told) if isinstance(told, int) else Outlook(told, None, None)


def black_s(moves, before, after, times=()):
    """Only the last move changes the outlook."""
    game = rules.start(Started(at=0, settings=Settings(clock=None), solo=True))
    for move in moves.split():
        events = rules.decide(game, game.to_move, Move(game.version, Point.parse(move)), 0)
        game = reduce(rules.apply, events, game)
    outlooks = [*[before] * (len(game.plies) - 1), after]
    judged = (
        Judgment(*ply[1:3], outlook(each), None, ()) for ply, each in zip(game.plies, outlooks, strict=True)
    )
    return measure(game, Review(outlook(before), tuple(judged), None), 0, dict(times))


@pytest.mark.parametrize(
    ("moves", "before", "after", "agreement", "loss"),
    [
        pytest.param(f"{QUIET} h8", 0.6, 0.595, (1, 1), (0.005, 1), id="as good as the best"),
        pytest.param(f"{QUIET} h8", 0.6, 0.4, (0, 1), (0.2, 1), id="a mistake"),
        pytest.param("a1 o1 a5 o5 h8", 0.6, 0.4, (0, 0), (0, 0), id="an opening stone"),
        pytest.param(f"{QUIET} h8", 0.02, 0.0, (0, 0), (0, 0), id="lost already"),
        pytest.param(f"{QUIET} h8", 0.98, 0.5, (0, 0), (0.48, 1), id="as good as won"),
        pytest.param(f"{QUIET} h8", 5, 4, (0, 0), (0, 1), id="a plain win"),
        pytest.param(f"{QUIET} h8", 15, 14, (1, 1), (0, 1), id="a long win, found"),
        pytest.param(f"{QUIET} h8", 15, 20, (0, 1), (0, 1), id="a long win, put off"),
        pytest.param(f"{QUIET} h8", 15, 0.7, (0, 1), (0.3, 1), id="a long win, missed"),
        pytest.param("a1 f6 a5 g7 a9 i9 h8", 0.5, 0.2, (0, 0), (0.3, 1), id="answering a split three"),
        pytest.param("a1 o1 a5 o2 a9 o3 h8", 0.5, 0.2, (0, 1), (0.3, 1), id="a three against the edge"),
        # Black's move before the last counts in these two.
        pytest.param("a1 o1 a5 o2 a9 o3 a13 o5 o4", 0.5, 0.5, (1, 1), (0, 1), id="blocking a four"),
        pytest.param("a1 o1 a2 o5 a3 o9 a4 o13 a5", 0.5, 0, (1, 1), (0, 1), id="making five"),
    ],
)
def test_which_moves_count(moves, before, after, agreement, loss):
    found = black_s(moves, before, after)
    assert (found["agreement"], found["loss"]) == (agreement, pytest.approx(loss))


def test_the_spread_of_times_is_of_the_player_s_own_moves_after_the_opening():
    moves = f"{QUIET} a13 o13 e1 k1 e5 k5 e9 k9 e13"
    even = {version: 3000 if version > 5 and version % 2 == 0 else version for version in range(15)}
    assert black_s(moves, 0.5, 0.5, even)["time_spread"] == (0, 5)
    assert black_s(moves, 0.5, 0.5, even | {6: 1000, 8: 5000})["time_spread"].mean == pytest.approx(
        2**0.5 / 3
    )
    assert black_s(moves, 0.5, 0.5, dict.fromkeys(even, 0))["time_spread"] == (0, 0)
    assert black_s(moves.rsplit(maxsplit=2)[0], 0.5, 0.5, even)["time_spread"] == (0, 0)


def test_about_one_honest_player_in_twenty_falls_outside_the_usual_range():
    rng = random.Random(1)

    def player(games, share=0.45):
        totals = (Total(sum(rng.random() < share for _ in range(6)), 6) for _ in range(games))
        return [dict.fromkeys(MEASURES, total) for total in totals]

    def finding(measure, own, peers=12):
        return compare(measure, own, [player(5) for _ in range(peers)]).finding

    assert 5 <= sum(finding("loss", player(20)) != "usual" for _ in range(400)) <= 30

    def of_own_style(games):
        return player(games, rng.uniform(0.15, 0.75))

    styled = [compare("loss", of_own_style(20), [of_own_style(2) for _ in range(20)]) for _ in range(200)]
    assert sum(each.finding != "usual" for each in styled) <= 20
    assert [finding(each, player(20, 0.9)) for each in MEASURES] == [
        "more_like_an_engine",
        "less_like_an_engine",
        "less_like_an_engine",
    ]
    assert finding("loss", player(20, 0.05)) == "more_like_an_engine"
    assert finding("agreement", player(2, 1)) == "too_few_moves"
    assert finding("agreement", player(20, 1), peers=4) == "too_few_peers"
