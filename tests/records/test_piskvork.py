import pytest

from tests.records.samples import TEXTS, codes, game, refusal
from wuzi.rules import Rule

HEADER = "Piskvorky 15x15, 11:11, 0\n"


def test_columns_and_rows_count_from_one_at_the_top_left():
    record = game("Piskvorky 20x20, 7:7, 0\n10,5,250\n1,20\n")
    assert (record.size, record.moves, record.black) == (20, ["j16", "a1"], "")
    assert [node.spent for node in record.nodes] == [None, 250, None]


def test_the_second_name_moved_first_if_the_starting_slot_is_one():
    record = game("Piskvorky 15x15, 7:7, 1\n8,8,0\n5star.zip\n42\n15\n")
    assert (record.black, record.white, record.winner) == ("42", "5star.zip", None)


@pytest.mark.parametrize(
    ("ending", "rule", "winner"),
    [
        ("1,Renju", Rule.RENJU, "white"),
        ("2,Freestyle15_2", Rule.FREESTYLE, "white"),
        ("0,Standard1", Rule.STANDARD, "draw"),
        ("1,2031", None, "white"),
    ],
)
def test_the_referees_digit_is_no_color_and_the_last_mover_won(ending, rule, winner):
    record = game(f"{HEADER}8,8,0\n9,9,0\na.zip\nb.zip\n-1\n{ending}\n")
    assert (record.rule, record.winner, record.moves, record.notes) == (rule, winner, ["h8", "i7"], ())


def test_caro_opens_with_a_warning():
    record = game(f"{HEADER}8,8,0\na\nb\n-1\n1,Caro\n")
    assert (record.rule, record.foreign_rule, codes(record)) == (None, "Caro", ["unsupported_rule"])


def test_a_last_move_on_a_stone_is_dropped():
    record = game(f"{HEADER}8,8,0\n9,9,0\n9,9,0\na\nb\n-1\n1,Renju\n")
    assert (record.moves, record.winner, codes(record)) == (["h8", "i7"], "white", ["last_move_dropped"])


@pytest.mark.parametrize(
    ("lines", "line", "move"),
    [
        ("8,8,0\n8,8,0\n9,9,0", 3, 2),
        ("8,8,0\n16,1,0", 3, 2),
        ("0,3,0", 2, 1),
        ("8,8,0\n9,x,0\n7,7,0", 3, None),
        ("8,8,0\noops\n7,7,0\n0", 3, None),
        ("8,8,0\nx,9,0\n0", 3, None),
        ("8,8,0\n9,", 3, None),
        (f"8,8,0\na\nb\n0\n{HEADER}7,7,0", 6, None),
    ],
)
def test_damage_is_placed(lines, line, move):
    assert refusal(HEADER + lines) == ("damaged_record", line, move)


def test_a_rectangular_board_is_refused():
    assert refusal("Piskvorky 20x15, 0:0, 0\n8,8,0") == ("other_game", 1, None)


@pytest.mark.parametrize(
    ("moves", "size", "first"),
    [("7,7,0\n14,14,0", 15, "h8"), ("7,7,0\n15,3,0", 20, "h13"), ("10,10,0", 20, "k10")],
)
def test_the_size_of_a_rec_is_guessed_and_said(moves, size, first):
    record = game(f"a\nb\n{moves}\n")
    assert (record.size, record.moves[0], codes(record)) == (size, first, ["size_assumed"])


def test_the_size_of_a_rec_can_be_given():
    record = game(TEXTS["rec"], size=20)
    assert (record.moves[0], record.notes) == ("h13", ())
    assert refusal(TEXTS["rec"], size=9) == ("damaged_record", 4, 2)
