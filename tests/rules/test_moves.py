import doctest

import pytest

import wuzi.rules
from tests.support.table import Table, board, points, refused
from wuzi.rules import Abort, Color, Move, Point, Resign, Rule, Settings, TimeControl, next_turn, winning_line
from wuzi.rules.fives import has_room_for_five

DOUBLE_THREE_AT_H8 = "f8 a1 g8 a3 h9 a5 h10 a7"


def test_the_example_in_the_package_docstring():
    assert doctest.testmod(wuzi.rules) == (0, 3)


@pytest.mark.parametrize(
    ("text", "point"), [("a1", (0, 0)), ("H8", (7, 7)), ("i9", (8, 8)), ("v22", (21, 21))]
)
def test_notation(text, point):
    assert Point.parse(text) == point
    assert str(Point(*point)) == text.lower()


@pytest.mark.parametrize("text", ["", "h", "8", "8h", "h8 ", "h8\n", "hh8", "h-1", "h８", "\u212a1", "h1234"])
def test_what_is_not_a_point(text):
    with refused("invalid_point"):
        Point.parse(text)


@pytest.mark.parametrize(
    "settings", [{"size": 4}, {"size": 23}, {"rated": True, "size": 19}, {"rated": True, "clock": None}]
)
def test_impossible_settings(settings):
    with refused("invalid_settings"):
        Settings(**settings)


@pytest.mark.parametrize("control", [(0, 5), (10_801, 0), (60, -1), (60, 181)])
def test_impossible_clocks(control):
    with refused("invalid_settings"):
        TimeControl(*control)


@pytest.mark.parametrize(
    "line", ["a1 b1 c1 d1 e1", "o11 o12 o13 o14 o15", "a1 b2 c3 d4 e5", "o1 n2 m3 l4 k5"]
)
@pytest.mark.parametrize("rule", Rule)
def test_five_wins_in_every_direction(rule, line):
    black = line.split()
    table = Table(f"{black[0]} h8 {black[1]} h10 {black[3]} h12 {black[4]} j8 {black[2]}", rule=rule)
    assert table.result == (0, "five")
    assert list(table.game.winning_line) == points(line)
    assert next_turn(table.game) is None


def test_a_line_does_not_wrap_around_the_edge():
    assert winning_line(board("m1 n1 o1 a2"), Point.parse("b2"), Color.BLACK, Rule.FREESTYLE) == ()


@pytest.mark.parametrize(
    ("rule", "winners"),
    [
        (Rule.FREESTYLE, {Color.BLACK, Color.WHITE}),
        (Rule.STANDARD, set()),
        (Rule.RENJU, {Color.WHITE}),
        (Rule.RENJU_BOTH, set()),
    ],
)
def test_who_wins_with_six(rule, winners):
    position = board("a1 b1 c1 e1 f1", "a3 b3 c3 e3 f3")
    gaps = {Color.BLACK: Point.parse("d1"), Color.WHITE: Point.parse("d3")}
    assert {color for color in Color if winning_line(position, gaps[color], color, rule)} == winners


def test_six_is_an_ordinary_move_in_standard():
    table = Table("a1 h8 b1 h10 c1 h12 e1 j8 f1 j10 d1", rule=Rule.STANDARD)
    assert (table.result, table.game.to_move) == (None, 1)


def test_a_foul_is_listed_refused_and_named():
    table = Table(DOUBLE_THREE_AT_H8, rule=Rule.RENJU)
    assert next_turn(table.game).forbidden == (Point.parse("h8"),)
    with refused("foul_double_three") as refusal:
        table.play("h8")
    assert str(refusal.value) == "h8 is a foul for Black: double-three."


def test_fouls_bind_white_only_in_renju_both():
    moves = "o15 " + DOUBLE_THREE_AT_H8
    assert Table(moves + " h8", rule=Rule.RENJU).game.moves[-1] == "h8"
    with refused("foul_double_three"):
        Table(moves + " h8", rule=Rule.RENJU_BOTH)


def test_five_beats_a_foul():
    table = Table("d8 a1 e8 a3 f8 a5 h5 a7 h6 a9 h7 a11 h9 a13 h10 c1 g8 c3 h8", rule=Rule.RENJU)
    assert table.result == (0, "five")


@pytest.mark.parametrize(
    ("seat", "version", "point", "code"),
    [
        (0, 2, "h8", "occupied"),
        (0, 2, "p8", "off_board"),
        (0, 2, "a16", "off_board"),
        (0, 2, "a0", "off_board"),
        (1, 2, "a1", "not_your_turn"),
        (0, 0, "a1", "stale_version"),
        (0, 3, "a1", "stale_version"),
        (1, 0, "h8", "stale_version"),
    ],
)
def test_bad_moves(seat, version, point, code):
    with refused(code):
        Table("h8 i9").do(seat, Move(version, Point.parse(point)))


def test_a_resent_move_changes_nothing_even_if_it_won():
    table = Table("a1 h8 b1 h9 c1 h10 d1 h11 e1")
    assert table.do(1, Move(1, Point.parse("h8"))) == ()
    assert table.do(0, Move(8, Point.parse("e1"))) == ()
    with refused("game_over"):
        table.do(1, Move(table.game.version, Point.parse("h12")))


def test_two_passes_in_a_row_draw():
    table = Table("h8 i9 j10 pass a1 pass", rule=Rule.RENJU)
    assert (table.result, table.game.board[Point.parse("a1")]) == (None, Color.BLACK)
    table.play("pass")
    assert table.result == (None, "passes")


@pytest.mark.parametrize(("rule", "moves"), [(Rule.FREESTYLE, "h8 i9 j10"), (Rule.RENJU, "h8 i9")])
def test_when_there_is_no_pass(rule, moves):
    table = Table(moves, rule=rule)
    assert next_turn(table.game).actions == ("move",)
    with refused("pass_not_allowed"):
        table.play("pass")


def test_the_game_is_drawn_once_every_line_is_blocked():
    # Only the falling diagonal, with Black's b4 on it, is still open.
    table = Table("a1 b1 c2 e2 d3 a3 b4 c4 e5 d5 a2 b2 e4", size=5)
    assert table.result is None
    table.play("c3")
    assert table.result == (None, "no_five_possible")


def test_a_full_board_is_a_draw():
    # White's bottom row stays open until Black fills the last point.
    black, white = "a2 b2 c2 d3 e3 a4 b4 e4 c5 d5 b3 e5", "a1 b1 c1 d1 d2 e2 a3 c3 c4 d4 a5 b5"
    table = Table(" ".join(f"{b} {w}" for b, w in zip(black.split(), white.split(), strict=True)), size=5)
    assert table.result is None
    table.play("e1")
    assert table.result == (None, "full_board")


def test_room_that_would_only_make_six_is_no_room_in_standard():
    everything_else = " ".join(f"{column}{row}" for column in "abcdef" for row in range(2, 7))
    position = board("a1 f1", everything_else, size=6)
    assert has_room_for_five(position, Color.BLACK, Rule.FREESTYLE)
    assert not has_room_for_five(position, Color.BLACK, Rule.STANDARD)


def test_either_seat_can_resign():
    table = Table("h8 i9")
    table.do(1, Resign())
    assert table.result == (0, "resignation")


def test_a_game_can_be_aborted_until_both_have_moved():
    table = Table("h8")
    table.do(1, Abort())
    assert table.result == (None, "aborted")
    with refused("too_late_to_abort"):
        Table("h8 i9").do(0, Abort())
