"""The shipped stock. `scripts/check_puzzles.py` runs the same checks on more of it."""

import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from scripts.puzzle_checks.confirming import confirm, confirm_by_peer
from scripts.puzzle_checks.position import Unsound
from tests.support.puzzles import idle_move, matching, short
from wuzi.players import LevelPlayer, RandomPlayer
from wuzi.puzzles import stock
from wuzi.puzzles.difficulty import HIGHEST, LOWEST
from wuzi.puzzles.examine import examine
from wuzi.puzzles.judge import judge
from wuzi.puzzles.terms import Goal, Theme
from wuzi.rules import Color, Rule, Setup
from wuzi.rules.symmetry import symmetries

RULES = Rule.FREESTYLE, Rule.STANDARD, Rule.RENJU


def sample(count, goal=None, **like):
    return [picked.puzzle for picked in random.Random(1).sample(matching(goal, **like), count)]


def test_the_stock_has_every_goal_under_every_rule_every_theme_and_every_strength():
    puzzles = stock.load().values()
    assert len(puzzles) >= 3000
    kinds = Counter((puzzle.problem.goal, puzzle.problem.rule) for puzzle in puzzles)
    assert min(kinds[kind] for kind in product(Goal, RULES)) >= 50
    themes = Counter(theme for puzzle in puzzles for theme in puzzle.themes)
    assert min(themes[theme] for theme in Theme) >= 50
    ratings = [puzzle.rating for puzzle in puzzles]
    assert ratings == sorted(ratings)
    assert LOWEST <= ratings[0] <= ratings[-1] <= HIGHEST
    bands = Counter(rating // 300 * 300 for rating in ratings)
    assert min(bands[band] for band in range(600, 2700, 300)) >= 30
    assert len(short(Goal.FOURS).puzzle.solution) == 3


def test_writing_the_stock_again_gives_the_same_file_so_ids_are_right_and_distinct(tmp_path):
    stock.write(tmp_path / "stock.txt", stock.load().values())
    assert (tmp_path / "stock.txt").read_text().splitlines() == stock.SHIPPED.read_text().splitlines()


def test_an_id_is_the_same_in_every_orientation_and_for_any_order_of_the_stones():
    name, puzzle, _ = short(Goal.THREATS, rule=Rule.RENJU)
    problem = puzzle.problem
    turned = {stock.turned(problem, symmetry) for symmetry in symmetries(problem.size)}
    assert len(turned) == 8
    assert {stock.puzzle_id(each) for each in turned} == {name}
    board = problem.setup.board(problem.size)
    stones = Setup(*(tuple(board.stones(color)) for color in Color), problem.setup.to_move)
    assert stock.puzzle_id(replace(problem, setup=stones)) == name

    passed = replace(stones, first=stones.first.opponent)
    for change in {"rule": Rule.STANDARD}, {"goal": Goal.FOURS}, {"size": 19}, {"setup": passed}:
        assert stock.puzzle_id(replace(problem, **change)) != name


def test_every_win_by_fours_is_confirmed_by_the_rules():
    for picked in matching(Goal.FOURS):
        confirm(picked.puzzle)


@pytest.mark.parametrize("rule", RULES)
def test_a_win_by_threats_is_confirmed_against_every_reply(rule):
    puzzle = short(Goal.THREATS, rule=rule).puzzle
    assert confirm(puzzle) > 100
    with pytest.raises(Unsound):
        confirm(replace(puzzle, solution=(idle_move(puzzle),)))


@pytest.mark.parametrize("rule", RULES)
def test_a_defense_is_confirmed_to_be_the_only_one(rule):
    puzzle = short(Goal.DEFEND, rule=rule).puzzle
    assert confirm(puzzle) > 100
    with pytest.raises(Unsound):
        confirm(replace(puzzle, solution=(idle_move(puzzle),)))


def test_a_strong_player_wins_a_puzzle_and_a_random_one_does_not():
    puzzle = min(matching(Goal.THREATS, plies=9), key=lambda picked: picked.id).puzzle
    confirm_by_peer(puzzle, LevelPlayer(7, seed=0), seconds=3600)
    with pytest.raises(Unsound):
        confirm_by_peer(puzzle, RandomPlayer(seed=0), seconds=3600)


@pytest.mark.parametrize("goal", Goal)
def test_examining_a_shipped_problem_gives_the_shipped_puzzle(goal):
    """When this fails, the judge's lines or the levels have changed, and the stock should be made again."""
    for puzzle in sample(2, goal):
        assert examine(puzzle.problem) == puzzle
        assert judge(puzzle.problem, puzzle.solution).status == "solved"


def test_examining_says_why_a_problem_is_no_puzzle():
    assert examine(replace(short(Goal.THREATS).puzzle.problem, goal=Goal.FOURS)) == "no_win"
    assert examine(replace(short(Goal.DEFEND).puzzle.problem, goal=Goal.THREATS)) == "no_win"


def test_a_missed_five_is_the_easiest_puzzle():
    puzzle = short(Goal.FOURS).puzzle
    setup = replace(puzzle.problem.setup, moves=puzzle.problem.setup.moves + puzzle.solution[:-1])
    five = examine(replace(puzzle.problem, setup=setup))
    assert (len(five.solution), five.rating) == (1, LOWEST)
