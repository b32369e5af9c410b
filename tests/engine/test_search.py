import random
import re
import subprocess
import sys
import threading
from dataclasses import replace
from importlib import import_module

import pytest
from numba.core.dispatcher import Dispatcher

from tests.support.data import needs_test_data, read_json_lines
from tests.support.machine import ROOT
from tests.support.positions import ONLY_BLOCK_IS_A_FOUL, crowded, position, turn_in
from tests.support.table import points
from wuzi.engine import weights
from wuzi.engine.engine import Engine
from wuzi.engine.terms import Handicap, Position, SearchLimits, Stop, limits_for_clock
from wuzi.rules import Board, Color, Point, Rule, winning_line

QUIET = position("m13 i11", "j12", Color.WHITE)
GIVES_UP_AT_ONCE = {"losing_move_count": 0, "losing_move_count_per_ply": 0}


@pytest.fixture
def engine():
    return Engine(table_megabytes=4)


def best(engine, now, nodes=20_000):
    return engine.analyze(now, SearchLimits(nodes=nodes)).lines[0]


@pytest.mark.parametrize("rule", Rule)
def test_the_move_is_legal_on_any_board_however_full(engine, rule):
    stuck = 0
    for seed in range(144):
        now = crowded(seed, rule, 5 + seed % 18, [0, 0.05, 0.2, 0.5, 0.9, 0.98, 1][seed % 7])
        legal = turn_in(now).legal_points
        lines = engine.analyze(now, SearchLimits(nodes=1500), lines=2).lines
        assert bool(lines) == bool(legal)
        assert {line.moves[0] for line in lines} <= set(legal)
        stuck += not legal
    assert stuck > 0


def test_it_makes_five_rather_than_block(engine):
    line = best(engine, position("a1 b1 c1 d1", "a5 b5 c5 d5"))
    assert (line.moves, line.wins_in) == (tuple(points("e1")), 1)


def test_it_blocks_a_four_and_an_open_three(engine):
    assert str(best(engine, position("a1 m3", "a5 b5 c5 d5")).moves[0]) == "e5"
    assert str(best(engine, position("a1 a15 o1", "g8 h8 i8")).moves[0]) in ("f8", "j8")


@pytest.mark.parametrize(("black", "white"), [("a1", ""), ("a1 o1", "a15")])
def test_it_leaves_stones_in_the_corners_for_the_center(engine, black, white):
    line = best(engine, position(black, white, Color.WHITE))
    assert line.moves[0] in points("g7 g8 g9 h7 h8 h9 i7 i8 i9")
    assert line.winning_chance > 0.7


def test_it_expects_the_opponent_to_take_an_open_center(engine):
    now = position("a1", "", Color.WHITE)
    (line,) = engine.analyze(now, SearchLimits(nodes=100_000), among=points("b2")).lines
    assert (str(line.moves[1]), line.winning_chance < 0.3) == ("h8", True)


def test_wherever_a_search_is_cut_short_a_move_that_stays_best_keeps_its_line(engine):
    for nodes in range(2000, 30_000, 700):
        engine.clear()
        reports = []
        (line,) = engine.analyze(QUIET, SearchLimits(nodes=nodes), on_progress=reports.append).lines
        assert len(line.moves) > 1 or line.moves[0] != reports[-1].lines[0].moves[0]


@pytest.mark.parametrize(
    ("rule", "wins"), [(Rule.FREESTYLE, True), (Rule.STANDARD, False), (Rule.RENJU, False)]
)
def test_it_knows_whether_six_wins(engine, rule, wins):
    assert (best(engine, position("a1 b1 c1 e1 f1", "h8 m3 c12 n12 g14", rule=rule)).wins_in == 1) == wins


def test_when_its_only_block_is_a_foul_it_plays_elsewhere_and_knows_it_has_lost(engine):
    now = position(*ONLY_BLOCK_IS_A_FOUL, rule=Rule.RENJU)
    line = best(engine, now)
    assert line.moves[0] in turn_in(now).legal_points
    assert line.wins_in == -2


def test_it_wins_by_forcing_a_foul(engine):
    black, white = "f8 g8 h9 h10 c3", "d4 e5 f6 o15"
    line = best(engine, position(black, white, Color.WHITE, Rule.RENJU))
    assert (str(line.moves[0]), line.wins_in) == ("g7", 3)
    assert best(engine, position(black, white, Color.WHITE, Rule.STANDARD)).wins_in != 3


@pytest.mark.slow
@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize("knobs", [{}, GIVES_UP_AT_ONCE], ids=["as shipped", "giving up at once"])
def test_a_win_that_it_announces_is_carried_out_against_a_deeper_defense(rule, knobs):
    chance, wins, shipped = random.Random(1), 0, weights.load()
    attacker = Engine(table_megabytes=4, tuned=replace(shipped, knobs=shipped.knobs | knobs))
    defender = Engine(table_megabytes=4)
    while wins < 12:
        now = Position(Board(), Color.BLACK, rule)
        for x, y in chance.sample([(x, y) for x in range(4, 11) for y in range(4, 11)], 9):
            now = now.after(Point(x, y))
        promised, winner = best(attacker, now, 5000).wins_in or 0, now.color
        if promised < 7:
            continue
        wins += 1
        for _ in range(60):
            point = best(attacker if now.color is winner else defender, now, 30_000).moves[0]
            assert point in turn_in(now).legal_points
            if winning_line(now.board, point, now.color, rule):
                break
            now = now.after(point)
        assert winning_line(now.board, point, winner, rule)
        assert now.color is winner


@pytest.mark.slow
@needs_test_data
def test_it_proves_nine_in_ten_of_the_reference_wins(engine):
    proved = 0
    for line in read_json_lines("forced-wins.jsonl"):
        moves = re.findall(r"[a-z]\d+", line["moves"])
        now = position(
            " ".join(moves[::2]), " ".join(moves[1::2]), list(Color)[len(moves) % 2], Rule(line["rule"])
        )
        proved += (best(engine, now, 100_000).wins_in or 0) > 0
    assert proved >= 180


def test_several_lines_are_distinct_in_order_and_playable(engine):
    progress = []
    analysis = engine.analyze(QUIET, SearchLimits(depth=7), lines=4, on_progress=progress.append)
    assert [report.depth for report in progress] == list(range(1, 8))
    assert len({line.moves[0] for line in analysis.lines}) == 4
    assert [line.score for line in analysis.lines] == sorted(
        (line.score for line in analysis.lines), reverse=True
    )
    for line in analysis.lines:
        now = QUIET
        for point in line.moves:
            now = now.after(point)
        assert len(line.moves) > 3


def test_the_choice_can_be_narrowed_to_any_points(engine):
    lines = engine.analyze(QUIET, SearchLimits(depth=4), lines=5, among=points("a1 k11 m13")).lines
    assert [str(line.moves[0]) for line in lines] == ["k11", "a1"]


def test_a_node_limit_is_kept_and_gives_the_same_answer_every_time(engine):
    answers = set()
    for _ in range(3):
        engine.clear()
        analysis = engine.analyze(QUIET, SearchLimits(nodes=30_000))
        answers.add((analysis.lines, analysis.nodes))
    assert len(answers) == 1
    assert 30_000 <= analysis.nodes < 31_000


@pytest.mark.parametrize("threads", [1, 3])
def test_an_endless_search_ends_when_told(threads):
    stop, deep, answers = Stop(), threading.Event(), []

    def think():
        engine = Engine(threads=threads)
        answers.append(
            engine.analyze(
                QUIET, SearchLimits(), stop=stop, on_progress=lambda a: a.depth >= 8 and deep.set()
            )
        )

    search = threading.Thread(target=think, daemon=True)
    search.start()
    assert deep.wait(60)
    stop.set()
    search.join(60)
    assert answers[0].lines[0].moves[0] in QUIET.board.empty_points()


def test_with_no_time_at_all_it_still_blocks(engine):
    stop = Stop()
    stop.set()
    analysis = engine.analyze(position("a1 m3", "a5 b5 c5 d5"), SearchLimits(seconds=0), stop=stop)
    assert str(analysis.lines[0].moves[0]) == "e5"


def test_an_overlooked_stone_hides_a_threat_but_is_not_played_on(engine):
    now, unseen = position("h8 i9", "a5 b5 c5 d5"), tuple(points("b5"))
    move = engine.analyze(now, SearchLimits(depth=2), handicap=Handicap(overlooked=unseen)).lines[0].moves[0]
    assert str(move) not in ("e5", "b5")


@pytest.mark.parametrize("increment", [0, 2])
def test_the_clock_lasts_a_full_board_even_if_every_move_takes_its_limit(increment):
    left = 60
    for _ in range(242):
        left -= limits_for_clock(left, increment, at_most=30).seconds
        assert left > 0
        left += increment


@pytest.mark.slow
def test_every_kernel_has_one_signature_and_loads_from_the_cache():
    board = "position", "fouls", "forcing", "features", "network"
    solver = "proof_graph", "proof_fours", "proof_moves", "proof_search"
    for name in *board, "moves", "transposition", "search", "root", *solver:
        kernels = [
            item
            for item in vars(import_module(f"wuzi.engine.{name}")).values()
            if isinstance(item, Dispatcher)
        ]
        assert {len(kernel.signatures) for kernel in kernels} == {1}
    program = (
        "from tests.engine.test_search import *; from wuzi.engine.root import search_root\n"
        "print(best(Engine(), QUIET).moves[0] in QUIET.board, bool(search_root.stats.cache_hits))"
    )
    for _ in range(2):
        assert subprocess.check_output([sys.executable, "-c", program], text=True, cwd=ROOT) == "True True\n"
