"""The exact solver leaves moves out. These tests try the ones left out, on the whole board."""

import random

import pytest

from tests.support.positions import crowded, position
from wuzi.engine.proof_moves import attack_node, defense_node
from wuzi.engine.proof_state import ANY_LENGTH, NO_THREAT
from wuzi.engine.prover import Prover
from wuzi.engine.state import point_of
from wuzi.engine.terms import Position
from wuzi.puzzles.moves import is_legal
from wuzi.rules import Color, Point, Rule

BUDGET = 100_000


class OpenProver(Prover):
    def moves_tried(self, position, *, attacks):
        """None if the position is decided without trying moves."""
        self.start(position)
        if self.fives(own=True) or self.fives(own=False):
            return None
        with self._budget(BUDGET):
            index = attack_node(*self._arguments) if attacks else defense_node(*self._arguments, ANY_LENGTH)
        node = self._nodes[index]
        if index <= NO_THREAT or not node["to_succeed"]:
            return None
        cells = self._edges["cell"][node["first_edge"] :][: node["edge_count"]]
        return set(map(point_of, cells.tolist()))

    def wins_by_fours(self, board, color, rule):
        self.start(Position(board, color, rule))
        return self.fours(BUDGET).wins


@pytest.fixture(scope="module")
def prover():
    return OpenProver()


def left_out(position, tried):
    return [p for p in position.board.empty_points() if p not in tried and is_legal(position, p)]


@pytest.mark.parametrize("rule", Rule)
def test_no_move_that_is_left_out_threatens_or_defends(prover, rule):
    rng, attacks, defenses = random.Random(rule), 0, 0
    while min(attacks, defenses) < 12:
        start = crowded(rng.random(), rule, 9, rng.uniform(0.15, 0.35))
        if attacks < 12 and (tried := prover.moves_tried(start, attacks=True)) is not None:
            attacks += 1
            for point in left_out(start, tried):
                assert not prover.wins_by_fours(start.after(point).board, start.color, rule), (start, point)
        if defenses < 12 and (tried := prover.moves_tried(start, attacks=False)) is not None:
            defenses += 1
            for point in left_out(start, tried):
                wins = prover.wins_by_fours(start.after(point).board, start.color.opponent, rule)
                assert wins is not False, (start, point)


def test_a_quiet_defense_that_makes_a_foul_is_tried(prover):
    """h8 is a four and a three. Row 8 is a second three only if g8 is legal, which a white g5 makes it."""
    threatened = position("f8 i8 h10 h11 g6 g7 e6 f7 j6 k5 l4", "m3 e7 j7", Color.WHITE, Rule.RENJU)
    four, quiet = Point.parse("h8"), Point.parse("g5")
    assert is_legal(Position(threatened.board, Color.BLACK, Rule.RENJU), four)
    assert not is_legal(threatened.after(quiet), four)
    assert quiet in prover.moves_tried(threatened, attacks=False)
