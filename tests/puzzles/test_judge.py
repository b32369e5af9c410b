import pytest

from scripts.puzzle_checks.fours import check_line
from scripts.puzzle_checks.position import Position
from wuzi.puzzles import budgets
from wuzi.puzzles.judge import flaw_of, judge, judge_and_count, solve
from wuzi.puzzles.stock import turned
from wuzi.puzzles.terms import Goal, Judgment, Problem
from wuzi.rules import Color, Foul, Point, Refusal, Rule, Setup, foul_at
from wuzi.rules.symmetry import symmetries

SOLVED = Judgment("solved")


def drawn(text, goal, rule=Rule.FREESTYLE, first=Color.BLACK):
    """X is Black and O is White. The bottom left is a1."""
    rows = [row.split() for row in reversed(text.strip().splitlines())]
    black, white = (
        tuple(Point(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == stone)
        for stone in "XO"
    )
    return Problem(rule, len(rows), Setup(black, white, first), goal)


def points(text):
    return tuple(map(Point.parse, text.split()))


def judged(problem, moves):
    return judge(problem, points(moves))


def answered(reply):
    return Judgment("continue", Point.parse(reply))


def failed(fault, refutation=None):
    return Judgment("failed", fault=fault, refutation=refutation and Point.parse(refutation))


def follow_hints(problem, moves=()):
    """Ask for a hint before every move, and play it."""
    while True:
        moves += solve(problem, moves)[:1]
        judgment = judge(problem, moves)
        if judgment.status != "continue":
            assert judgment == SOLVED
            return moves
        moves += (judgment.reply,)


TWO_FOURS_IN_ANY_ORDER = """
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    O X X X . . . . .
    . . . . X . . . .
    O X X X . . . . .
    . . . . . . . . .
    . . . . . . . . O
"""

DOUBLE_THREE = """
    . . . . . . . . O
    . . . . . . . . .
    . . . . X . . . .
    . . . . X . . . .
    . . X X . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    O . . . . . . . O
"""

# Black needs several threes and fours.
LONG_ATTACK = Problem(
    Rule.FREESTYLE,
    15,
    Setup(moves=points("j9 f9 h12 e10 h11 g12 f11 e11 h9 h10")),
    Goal.THREATS,
)

ONLY_DEFENSE = """
    . . . . . . . . .
    . . . . O . . . .
    . X . O . . . . .
    . . . . . . . O .
    . . . X . . . . .
    . . . O . . . . .
    . . . . O X O . .
    . O . . . X O . .
    . . . . . . . . .
"""


@pytest.mark.parametrize("line", ["e5 f5 e3 f3 e6 e2 e7", "e3 f3 e5 f5 e2 e6 e1"])
def test_fours_count_in_either_order(line):
    problem, moves = drawn(TWO_FOURS_IN_ANY_ORDER, Goal.FOURS), points(line)
    assert [judge(problem, moves[:end]) for end in (1, 3)] == [answered(str(moves[n])) for n in (1, 3)]
    assert judge(problem, moves[:5]).status == "continue"
    assert judge(problem, moves) == SOLVED


def test_a_four_that_spends_the_win_fails_and_so_does_any_other_move():
    problem = Problem(Rule.FREESTYLE, 9, Setup(points("b5 c5 d5 e6 e7"), points("a5")), Goal.FOURS)
    assert judged(problem, "e5") == answered("f5")
    assert judged(problem, "f5") == failed("no_win_left", "e5")
    assert judged(problem, "e4") == failed("not_a_four")


def test_a_block_that_makes_a_four_must_be_answered():
    board = """
        . . . . . . . . .
        . . . . . O . . .
        . . . . X O . . .
        . . . . X O . . .
        O X X X . . . . .
        . . . . . X . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
    """
    assert judged(drawn(board, Goal.FOURS), "e5") == failed("no_win_left", "f5")
    assert flaw_of(drawn(board, Goal.FOURS)) == "no_win"


def test_a_counter_four_may_be_blocked_with_a_four():
    board = """
        . . . . . . X X X
        . . . . . O . . .
        . . . . X O . . .
        . . . . X O . . .
        O X X X . . . . .
        . . . . . X . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
    """
    problem = drawn(board, Goal.FOURS)
    assert judged(problem, "e5") == answered("f5")
    assert judged(problem, "e5 f5 e8") == failed("ignores_four", "f9")
    assert judged(problem, "e5 f5 f9") == answered("e9")


def test_a_four_wins_if_its_block_is_a_foul():
    board = """
        . . . . . . . . .
        . . . . . . . . .
        . . . . X . . . .
        . . . . X . . . .
        . . X X . . . . .
        . . . . . . . . .
        . . O . . . . . .
        . O . . . . . . .
        O . . . . . . . .
    """
    problem = drawn(board, Goal.FOURS, Rule.RENJU, Color.WHITE)
    four, reply, five = line = solve(problem)
    assert (four, five) == points("d4 e5")
    check_line(Position(Rule.RENJU, problem.setup.board(9), Color.WHITE), line)
    assert judge(problem, [four]) == Judgment("continue", reply)
    assert flaw_of(drawn(board, Goal.FOURS, Rule.STANDARD, Color.WHITE)) == "no_win"


def test_black_may_not_win_by_a_foul():
    assert judged(drawn(DOUBLE_THREE, Goal.THREATS, Rule.STANDARD), "e5").status == "continue"
    assert judged(drawn(DOUBLE_THREE, Goal.THREATS, Rule.RENJU), "e5") == failed("foul")


@pytest.mark.parametrize(
    ("rule", "color", "flaw"),
    [
        (Rule.FREESTYLE, Color.BLACK, None),
        (Rule.STANDARD, Color.BLACK, "no_win"),
        (Rule.STANDARD, Color.WHITE, "no_win"),
        (Rule.RENJU, Color.BLACK, "no_win"),
        (Rule.RENJU, Color.WHITE, None),
    ],
)
def test_an_overline_wins_only_where_the_rule_says_so(rule, color, flaw):
    stones = points("a5 b5 d5 e5 f5"), points("h5")
    setup = Setup(*(stones if color is Color.BLACK else stones[::-1]), color)
    assert flaw_of(Problem(rule, 9, setup, Goal.FOURS)) == flaw


@pytest.mark.parametrize(("size", "three"), [(6, "b6 c6 d6"), (22, "v19 v20 v18"), (22, "r18 s19 t20")])
def test_the_edges_of_any_board_are_in_play(size, three):
    assert len(solve(Problem(Rule.STANDARD, size, Setup(points(three)), Goal.FOURS))) == 3


def test_a_move_must_threaten_and_the_threat_must_win():
    problem = Problem(Rule.FREESTYLE, 9, Setup(points("e5 f5")), Goal.THREATS)
    assert judged(problem, "a9") == failed("not_a_threat")
    assert judged(problem, "d5").fault == "no_win_left"
    assert judged(drawn(DOUBLE_THREE, Goal.FOURS), "e5") == failed("not_a_four")


def test_the_most_stubborn_defense_spends_its_four_first():
    board = """
        . . . . . . . . .
        . . . . . . . . .
        . . . . X . . . .
        . . . . X . . . .
        . . X X . . . . .
        . . . . . . . . .
        . . . . . . . . O
        . . . . . . . . O
        . . . . . . . . O
    """
    problem = drawn(board, Goal.THREATS)
    assert judged(problem, "e5").reply in points("i4 i5")
    assert len(follow_hints(problem)) == 7


def test_a_quiet_move_that_unmakes_a_foul_refutes_a_threat():
    board = """
        . . . . . . . . .
        . . . . . . . O .
        . . . . X . O O .
        . . . . X . . . .
        . . X X . . . . .
        . . . . . . . . .
        . . . . . O . . .
        . . . . O . . . .
        . . . . . . . . .
    """
    problem = drawn(board, Goal.THREATS, Rule.RENJU, Color.WHITE)
    threat, four, block = points("d4 f6 e5")
    judgment = judge(problem, [threat])
    assert judgment.fault == "no_win_left"
    after_four = problem.setup.board(9).place(threat, Color.WHITE).place(four, Color.WHITE)
    assert foul_at(after_four, block, Color.BLACK) is Foul.DOUBLE_THREE
    assert foul_at(after_four.place(judgment.refutation, Color.BLACK), block, Color.BLACK) is None


def test_there_is_one_defense_and_a_four_may_come_first_if_it_keeps_that():
    problem = drawn(ONLY_DEFENSE, Goal.DEFEND)
    assert flaw_of(problem) is None
    assert solve(problem) == points("f4")
    assert judged(problem, "f4") == SOLVED
    assert judged(problem, "a9").fault == "still_loses"
    assert judged(problem, "e4") == failed("still_loses", "c6")
    assert judged(problem, "c6") == answered("e4")
    assert len(follow_hints(problem, points("c6 e4"))) == 3


@pytest.mark.parametrize(
    ("goal", "black", "white", "flaw"),
    [
        (Goal.FOURS, "a1 b1 c1 d1 e1", "", "game_over"),
        (Goal.THREATS, "e5 f5", "", "no_win"),
        (Goal.DEFEND, "", "e5", "no_threat"),
        (Goal.DEFEND, "", "d5 e5 f5", "several_defenses"),
        (Goal.DEFEND, "", "c5 d5 e5 f5", "no_defense"),
        (Goal.DEFEND, "d2 e2 f2", "d5 e5 f5", "can_win"),
        (Goal.DEFEND, "b5", "c5 d5 e5 f5", None),
    ],
)
def test_a_position_that_is_no_puzzle_says_why(goal, black, white, flaw):
    assert flaw_of(Problem(Rule.FREESTYLE, 9, Setup(points(black), points(white)), goal)) == flaw


def test_a_move_that_the_budget_does_not_settle_neither_fails_nor_counts(monkeypatch):
    first = solve(LONG_ATTACK)[0]
    for name in "POSITION", "MOVE", "LOOK_UP":
        monkeypatch.setattr(budgets, name, 30)
    assert judge(LONG_ATTACK, [first]) == Judgment("unsettled")
    assert judge(drawn(ONLY_DEFENSE, Goal.DEFEND), points("f4")) == Judgment("unsettled")
    assert (flaw_of(LONG_ATTACK), solve(LONG_ATTACK)) == ("unsettled", None)


def test_hints_end_a_puzzle_even_when_no_budget_is_left(monkeypatch):
    monkeypatch.setattr(budgets, "LINE", 0)
    monkeypatch.setattr(budgets, "POLISH", 0)
    assert follow_hints(LONG_ATTACK) == solve(LONG_ATTACK)


def test_answers_depend_neither_on_earlier_questions_nor_on_the_orientation():
    line = solve(LONG_ATTACK)
    assert len(line) > 7
    _, nodes = judge_and_count(LONG_ATTACK, line[:3])
    for turn in symmetries(15):
        solve(drawn(ONLY_DEFENSE, Goal.DEFEND))
        problem, moves = turned(LONG_ATTACK, turn), tuple(map(turn, line))
        assert solve(problem) == moves
        assert judge_and_count(problem, moves[:3]) == (Judgment("continue", moves[3]), nodes)


@pytest.mark.parametrize(
    ("moves", "code"), [("z30", "off_board"), ("c5", "occupied"), ("e5 e4 e5", "occupied")]
)
def test_a_move_that_cannot_be_played_is_refused(moves, code):
    with pytest.raises(Refusal, check=lambda refusal: refusal.code == code):
        judged(drawn(DOUBLE_THREE, Goal.THREATS), moves)
