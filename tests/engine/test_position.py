"""The engine's board against the rules, and against itself built from scratch."""

import random

import numpy as np
import pytest

from tests.support.data import needs_test_data, read_json_lines
from tests.support.positions import crowded, position
from wuzi.engine.fouls import is_foul
from wuzi.engine.install import install_position, install_rule
from wuzi.engine.position import place, take_back
from wuzi.engine.shapes import FIVE
from wuzi.engine.state import cell_of, new_state
from wuzi.rules import Color, Rule, foul_points, winning_line

SIZES = [5, 6, 9, 15, 20, 22]


def state_for(rule):
    s = new_state()
    install_rule(s, rule)
    return s


def snapshot(s):
    fields = [s[name] for name in ("stones", "rows", "shapes", "patterns", "threats", "turn", "key")]
    return [np.array(field).tolist() for field in fields]


@pytest.mark.parametrize("rule", Rule)
def test_fouls_and_fives_agree_with_the_rules(rule):
    s, fouls, fives = state_for(rule), 0, 0
    for seed in range(120):
        now = crowded(seed, rule, SIZES[seed % 6], 0.2 + seed % 5 / 10)
        install_position(s, now)
        empty = now.board.empty_points()
        for side, color in enumerate(Color):
            expected = foul_points(now.board, color) if rule.has_fouls(color) else []
            assert [point for point in empty if is_foul(s, cell_of(point), side)] == expected
            winning = [point for point in empty if winning_line(now.board, point, color, rule)]
            threats = s.threats[side]
            assert [point for point in empty if threats[cell_of(point)] == FIVE] == winning
            fouls, fives = fouls + len(expected), fives + len(winning)
    assert fives > 300
    assert (fouls > 300) == rule.has_fouls(Color.BLACK)


@pytest.mark.slow
@needs_test_data
def test_every_reference_foul():
    s = state_for(Rule.RENJU)
    for line in read_json_lines("renju-forbidden.jsonl"):
        now = position(" ".join(line["black"]), " ".join(line["white"]), rule=Rule.RENJU)
        install_position(s, now)
        assert {str(p) for p in now.board.empty_points() if is_foul(s, cell_of(p), 0)} == set(
            line["forbidden"]
        )


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize("size", SIZES)
def test_placing_and_taking_back_match_a_position_built_from_scratch(rule, size):
    chance, s, fresh = random.Random(size), state_for(rule), state_for(rule)
    stack = [crowded(size, rule, size, 0.25)]
    install_position(s, stack[0])
    for _ in range(100):
        empty = stack[-1].board.empty_points()
        if empty and (len(stack) == 1 or chance.random() < 0.7):
            point = chance.choice(empty)
            stack.append(stack[-1].after(point))
            place(s, cell_of(point))
        else:
            stack.pop()
            take_back(s)
        install_position(fresh, stack[-1])
        assert snapshot(s) == snapshot(fresh)
