"""The network as it follows a search, against itself computed from scratch and on other processors."""

import json
import os
import random
import subprocess
import sys

import pytest

from tests.support.machine import ROOT
from tests.support.network import opinion, opinions_of_seeded_games, state_for
from tests.support.positions import crowded, position
from wuzi.engine import weights
from wuzi.engine.install import install_position
from wuzi.engine.kernel import Argument
from wuzi.engine.network import evaluate
from wuzi.engine.position import make_null_move, place, set_up, take_back, undo_null_move
from wuzi.engine.state import CHANNELS, MAX_PLY, MAX_WINDOWS, NO_CELL, cell_of
from wuzi.engine.terms import Position
from wuzi.rules import Board, Color, Point, Rule
from wuzi.rules.settings import MAX_SIZE
from wuzi.rules.symmetry import symmetries


def layers(s):
    frame = s["frame"]
    windows = s["windows"][frame, : s["window_counts"][frame]]
    return s["points"].tobytes(), s["point_sums"][frame].tolist(), sorted(windows.tolist())


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize("size", [5, 9, 15, MAX_SIZE])
def test_the_incremental_network_equals_one_computed_from_scratch(rule, size):
    chance, s, fresh = random.Random(size), state_for(rule), state_for(rule)
    now, afresh = Argument(s), Argument(fresh)
    start = crowded(size, rule, size, 0.05)
    install_position(s, start)
    cells, played, seen = [cell_of(point) for point in start.board.empty_points()], [], set()
    for _ in range(300):
        empty, roll = [cell for cell in cells if cell not in played], chance.random()
        if played and (roll < 0.45 or not empty):
            (undo_null_move if played.pop() == NO_CELL else take_back)(now)
        elif roll > 0.92:
            played.append(NO_CELL)
            make_null_move(now)
        else:
            played.append(chance.choice(empty))
            place(now, played[-1])
        # A search looks at only some of its positions, so the network often has several moves to catch up on.
        if chance.random() < 0.4:
            fresh.stones[:], fresh.turn, fresh.evaluations[:] = s.stones, s.turn, 0
            fresh.played[:2] = s.played[s.ply : s.ply + 2]
            set_up(afresh)
            some, level = [cell for cell in cells if cell not in played][:: size // 2], chance.randrange(3)
            found = opinion(now, some, level)
            assert found == opinion(afresh, some, level)
            assert layers(s) == layers(fresh)
            seen.add(tuple(found))
    assert len(seen) > 50


def test_it_follows_the_deepest_line_on_the_largest_board_past_overlooked_stones():
    s, fresh, start = state_for(Rule.RENJU), state_for(Rule.RENJU), crowded(3, Rule.RENJU, MAX_SIZE, 0.05)
    install_position(s, start, overlooked=tuple(start.board.stones(Color.WHITE))[:3])
    evaluate(s)
    for point in random.Random(0).sample(start.board.empty_points(), MAX_PLY - 1):
        place(Argument(s), cell_of(point))
        evaluate(Argument(s))
    for _ in range(2):
        fresh.stones[:], fresh.turn = s.stones, s.turn
        set_up(fresh)
        assert opinion(s, []) == opinion(fresh, [])
        assert layers(s) == layers(fresh)
        while s.ply > 1:
            take_back(Argument(s))


def test_no_sum_of_products_can_overflow():
    s = state_for(Rule.FREESTYLE)
    for weights_by_output, bias in (s.hidden, s.hidden_bias), (s.aim, s.aim_bias):
        largest = abs(weights_by_output.astype(int)).reshape(-1, CHANNELS, 2).sum(axis=(0, 2)) * 32767
        assert (largest + abs(bias).max(axis=0) < 2**31).all()
    assert abs(s.value.astype(int)).sum() * 32767 < 2**31


def test_it_sees_the_same_mirrored_turned_and_with_colors_exchanged():
    s, now, seen = state_for(Rule.FREESTYLE), crowded(1, Rule.FREESTYLE, 15, 0.1), set()
    for symmetry in symmetries(15):
        black, white = ([symmetry(point) for point in now.board.stones(color)] for color in Color)
        cells = [cell_of(symmetry(point)) for point in now.board.empty_points()]
        for board, color in (
            (Board.of(black=black, white=white), now.color),
            (Board.of(black=white, white=black), now.color.opponent),
        ):
            install_position(s, Position(board, color))
            seen.add(tuple(opinion(Argument(s), cells)))
    assert len(seen) == 1
    assert len(set(seen.pop())) > 50


def test_a_shape_is_worth_the_same_on_any_board_and_less_at_the_edge():
    s = state_for(Rule.FREESTYLE)

    def worth(*stones, size):
        install_position(s, position(*stones, Color.BLACK, size=size))
        return evaluate(s)

    assert worth("j10 k10", "j11", size=20) == worth("j10 k10", "j11", size=MAX_SIZE)
    assert worth("j10 k10", "j11", size=20) > worth("a1 b1", "a2", size=20) + 200


def test_there_is_room_for_every_window_of_the_largest_board():
    s = state_for(Rule.FREESTYLE)
    everywhere = [Point(x, y) for x in range(MAX_SIZE) for y in range(MAX_SIZE)]
    install_position(s, Position(Board.of(MAX_SIZE, black=everywhere), Color.WHITE))
    evaluate(s)
    assert s.window_counts[s.frame] == MAX_WINDOWS - 1


def test_the_weights_are_under_ten_megabytes():
    assert 0 < sum(file.stat().st_size for file in weights.SHIPPED.iterdir()) < 10_000_000


@pytest.mark.slow
def test_a_processor_without_avx2_gets_the_same_numbers(tmp_path):
    program = (
        "from tests.support.network import *; from wuzi.engine.features import catch_up\n"
        "assert 'ymm' not in catch_up.inspect_asm(catch_up.signatures[0])\n"
        "print(opinions_of_seeded_games())"
    )
    plain = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "WUZI_CACHE_DIR": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", program], env=os.environ | plain, cwd=ROOT)
    assert json.loads(printed) == opinions_of_seeded_games()
