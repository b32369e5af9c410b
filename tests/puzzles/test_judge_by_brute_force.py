"""Set WUZI_TEST_POSITIONS for a longer comparison."""

import os
import random
from collections import Counter
from itertools import islice

import pytest

from scripts.puzzle_checks.position import Position
from tests.puzzles.brute_force import BruteForce, crowded_position
from wuzi.engine import terms
from wuzi.engine.prover import shared_prover
from wuzi.puzzles.judge import flaw_of, judge, solve
from wuzi.puzzles.terms import Goal, Problem
from wuzi.rules import Color, Rule, Setup

COUNT = int(os.environ.get("WUZI_TEST_POSITIONS", "1"))

pytestmark = pytest.mark.parametrize("rule", Rule)


def problem_of(position, goal):
    black, white = (tuple(position.board.stones(color)) for color in Color)
    return Problem(position.rule, position.board.size, Setup(black, white, position.to_move), goal)


def positions(rule, size, empty):
    """Each with a prover that is at it. The prover only picks those that a brute force can finish."""
    rng, prover = random.Random(rule), shared_prover()
    while True:
        _, board, color = crowded_position(rng, rule, size, empty)
        prover.start(terms.Position(board, color, rule))
        if prover.fours(500).wins:
            # One stone short of a win by fours, there is often a win by threats.
            for fewer in map(board.remove, board.stones(color)):
                prover.start(terms.Position(fewer, color, rule))
                yield Position(rule, fewer, color), prover


def accepted(position: Position, goal):
    """The moves that count. None may be left unsettled."""
    problem = problem_of(position, goal)
    statuses = {point: judge(problem, [point]).status for point in position.board.empty_points()}
    assert "unsettled" not in statuses.values()
    return {point for point, status in statuses.items() if status != "failed"}


def test_the_fours_that_count_are_those_that_win_and_the_solution_is_the_shortest(rule):
    long_wins = (position for position, prover in positions(rule, 8, 30) if prover.fours(500, 500).plies > 3)
    for position in islice(long_wins, 3 * COUNT):
        brute = BruteForce()
        winning = {four for four in position.fours() if brute.after_four(position.after(four))}
        assert accepted(position, Goal.FOURS) == winning, position
        assert len(solve(problem_of(position, Goal.FOURS))) == brute.fours(position), position


@pytest.mark.slow
def test_the_threats_that_count_are_those_that_win_against_every_reply(rule):
    seen = Counter()
    for position, prover in positions(rule, 6, 14):
        if prover.fours(500).wins or (wins := prover.attack(400).wins) is None or seen[wins] == COUNT:
            continue
        for point in position.board.empty_points():
            prover.move_to(terms.Position(position.after(point).board, position.to_move.opponent, rule))
            prover.defense(1000)
        if 150 < prover.nodes < 700:
            seen[wins] += 1
            brute = BruteForce()
            winning = {point for point in position.legal_points() if brute.defense(position.after(point))}
            assert accepted(position, Goal.THREATS) == winning, position
        if seen[True] == seen[False] == COUNT:
            return


def test_the_defenses_that_count_are_those_that_hold_and_a_puzzle_has_only_one(rule):
    threatened = (
        position.after(None) for position, prover in positions(rule, 6, 9) if prover.attack(400).wins
    )
    for position in islice(threatened, 4 * COUNT):
        brute = BruteForce()
        holding = {point for point in position.legal_points() if brute.holds(position, point)}
        assert accepted(position, Goal.DEFEND) == holding, position
        quiet = sum(not position.is_four(point) for point in holding)
        flaw = (
            "can_win" if brute.attack(position) else {0: "no_defense", 1: None}.get(quiet, "several_defenses")
        )
        assert flaw_of(problem_of(position, Goal.DEFEND)) == flaw, position
