"""Each of the lessons' positions is sound, and shows what its lesson and its prompt say."""

import json
from dataclasses import replace
from typing import NamedTuple

import pytest

from tests.support.machine import ROOT
from tests.support.table import points
from tests.support.texts import CHINESE, ENGLISH
from wuzi.puzzles import lessons
from wuzi.puzzles.judge import flaw_of, judge, solve
from wuzi.puzzles.terms import Goal, Problem, Theme
from wuzi.puzzles.themes import themes_of_win
from wuzi.rules import Color, Foul, Point, Rule, Setup, foul_at, foul_points

TOPICS = json.loads((ROOT / "client/web/src/learn/diagrams.json").read_bytes())
PROBLEMS = {id.removeprefix(lessons.PREFIX): problem for id, problem in lessons.load().items()}


class Claim(NamedTuple):
    """`move` is what the prompt leads to, and `trap` what it warns of. Black's only `foul` is on `at`."""

    move: str
    theme: Theme | None = None
    trap: str = ""
    foul: Foul | None = None
    at: str = ""


CLAIMS = {
    "five-1": Claim("g7"),
    "five-2": Claim("f5", trap="f8"),
    "six-1": Claim("g3", trap="e7"),
    "openThree-1": Claim("c5", Theme.STRAIGHT_FOUR),
    "openThree-2": Claim("g5", trap="c5"),
    "splitThree-1": Claim("e5", Theme.STRAIGHT_FOUR, "g3 b8"),
    "splitThree-2": Claim("d5", trap="b5 g5"),
    "closedThree-1": Claim("h6", Theme.STRAIGHT_FOUR),
    "closedThree-2": Claim("f4", Theme.DOUBLE_FOUR, "e4 f3"),
    "four-1": Claim("g8", trap="d3 h3"),
    "four-2": Claim("g3", trap="g6"),
    "straightFour-1": Claim("g5", Theme.STRAIGHT_FOUR, "c5"),
    "straightFour-2": Claim("e5", Theme.STRAIGHT_FOUR, "a1"),
    "fourThree-1": Claim("d5", Theme.FOUR_THREE, "d6"),
    "fourThree-2": Claim("e5", Theme.FOUR_THREE, "g7"),
    "byFours-1": Claim("c5", Theme.FOUR_THREE, "c6"),
    "byFours-2": Claim("b6", Theme.FOUR_THREE),
    "byFours-3": Claim("e3", Theme.FOUR_THREE, "f2 d6"),
    "byThreats-1": Claim("e4", Theme.DOUBLE_THREE),
    "byThreats-2": Claim("e4", Theme.FOUR_THREE, "g3"),
    "doubleThree-1": Claim("f6", Theme.FORCED_FOUL, "e5", Foul.DOUBLE_THREE, "e5"),
    "doubleThree-2": Claim("g5", Theme.FOUR_THREE, "e4", Foul.DOUBLE_THREE, "e4"),
    "doubleFour-1": Claim("d6", Theme.FORCED_FOUL, "e5", Foul.DOUBLE_FOUR, "e5"),
    "doubleFour-2": Claim("f5", Theme.FOUR_THREE, "e5", Foul.DOUBLE_FOUR, "e5"),
    "overline-1": Claim("e6", Theme.FORCED_FOUL, "e5", Foul.OVERLINE, "e5"),
    "overline-2": Claim("e5", Theme.OVERLINE),
    "falseThree-1": Claim("e5", Theme.FOUR_THREE, "d6"),
    "foulRefused-1": Claim("e5"),
    "foulLoses-1": Claim("f3", Theme.STRAIGHT_FOUR, "d6", Foul.OVERLINE, "d6"),
    "foulClaimed-1": Claim("d5", Theme.FORCED_FOUL, "e5", Foul.DOUBLE_THREE, "e5"),
}


def played_out(problem, moves):
    """The whole line that begins with these moves of the solver's, each of which must be sound."""
    line = []
    for move in points(moves):
        judgment = judge(problem, [*line, move])
        assert judgment.status in ("continue", "solved"), move
        line += [move, judgment.reply] if judgment.reply else [move]
    return line if judgment.status == "solved" else [*line, *solve(problem, line)]


def test_every_lesson_on_rules_shapes_winning_and_fouls_ends_with_positions_in_its_order():
    taught = [lesson for topic in ("rules", "shapes", "winning", "fouls") for lesson in TOPICS[topic]]
    assert list(dict.fromkeys(name.partition("-")[0] for name in PROBLEMS)) == taught
    assert list(PROBLEMS) == list(CLAIMS)
    for name in PROBLEMS:
        assert len(CHINESE[f"prompt.{name}"]) >= len(ENGLISH[f"prompt.{name}"].split())


@pytest.mark.parametrize("name", CLAIMS)
def test_a_position_is_sound_and_shows_what_it_claims(name):
    problem, claim = PROBLEMS[name], CLAIMS[name]
    board = problem.setup.board(problem.size)
    assert flaw_of(problem) is None
    line = played_out(problem, claim.move)
    if claim.theme:
        assert claim.theme in themes_of_win(problem.rule, board, problem.setup.to_move, line)
    else:
        assert len(line) == 1
    assert {judge(problem, [trap]).status for trap in points(claim.trap)} <= {"failed"}
    if problem.rule is Rule.RENJU:
        fouls = {str(point): foul_at(board, point, Color.BLACK) for point in foul_points(board, Color.BLACK)}
        assert fouls == ({claim.at: claim.foul} if claim.foul else {})
    if problem.goal is Goal.THREATS:
        assert flaw_of(replace(problem, goal=Goal.FOURS)) == "no_win"
    if name.startswith("byFours"):
        assert len(solve(problem)) >= 7


@pytest.mark.parametrize("name", [name for name in CLAIMS if PROBLEMS[name].goal is not Goal.FOURS])
def test_a_newcomer_gets_a_verdict_on_any_first_move(name):
    problem = PROBLEMS[name]
    moves = problem.setup.board(problem.size).empty_points()
    assert [move for move in moves if judge(problem, [move]).status == "unsettled"] == []


def test_the_fours_that_are_said_to_transpose_do():
    assert [len(played_out(PROBLEMS["byFours-3"], moves)) for moves in ("e3 e6", "e6 e3")] == [7, 7]


@pytest.mark.parametrize(("name", "stone"), [("falseThree-1", "b5"), ("foulRefused-1", "c5")])
def test_a_point_that_only_looks_like_a_foul_is_one_without_a_certain_stone(name, stone):
    board = PROBLEMS[name].setup.board(9).remove(Point.parse(stone))
    assert foul_at(board, Point.parse(CLAIMS[name].move), Color.BLACK) is Foul.DOUBLE_THREE


@pytest.mark.parametrize(("lesson", "goal"), [("byFours", Goal.FOURS), ("byThreats", Goal.THREATS)])
def test_the_numbered_moves_of_a_diagram_win_as_its_lesson_says(lesson, goal):
    black, white, moves = (points(TOPICS["winning"][lesson][part]) for part in ("black", "white", "moves"))
    problem = Problem(Rule.FREESTYLE, 9, Setup(tuple(black), tuple(white)), goal)
    assert {judge(problem, moves[:end]).status for end in range(1, len(moves) + 1, 2)} == {"continue"}
