import pytest

from tests.records.samples import RENLIB_HEADER, codes, game, refusal
from wuzi.records import Label
from wuzi.rules import Point


def test_a_sav_gives_the_row_first():
    record = game("20\n20\n2\n4 9\n19 0\n")
    assert (record.size, record.moves) == (20, ["j16", "a1"])


@pytest.mark.parametrize(
    ("moves", "line", "move"), [("7 7", 3, None), ("7 7\n15 0", 5, 2), ("7 7\n7 7", 5, 2), ("7 7\n8 x", 5, 2)]
)
def test_a_damaged_sav(moves, line, move):
    assert refusal(f"15\n15\n2\n{moves}\n") == ("damaged_record", line, move)


def test_a_pos_may_look_like_text_or_gzip():
    assert game(b"\nabcdefghij").moves[:2] == ["h9", "i9"]
    assert len(game(bytes([31, 0x8B, 8, *range(100, 129)])).moves) == 31


def test_a_move_list_may_look_like_a_pos():
    assert game(b"\nh8i9j10k7\n").moves == ["h8", "i9", "j10", "k7"]


def test_a_pos_that_repeats_a_point():
    assert refusal(bytes([3, 112, 69, 112])) == ("damaged_record", None, 3)


def library(nodes):
    return RENLIB_HEADER + bytes.fromhex(nodes)


def test_a_library_is_a_tree():
    record = game(library("0000 7880 6980 4a40 6840 1140"))
    assert [(node.parent, node.color, str(node.point)) for node in record.nodes[1:]] == [
        (0, "black", "h8"),
        (1, "white", "i9"),
        (2, "black", "j11"),
        (1, "white", "h9"),
        (0, "black", "a14"),
    ]


def test_comments_and_labels_are_padded_and_in_the_authors_code_page():
    comment, label = "标题\x08正文".encode("gbk").hex(), b"c3".hex()
    record = game(library(f"7800 6909 0001 {comment}00 {label}0000 4a40"))
    assert record.moves == ["h8", "i9", "j11"]
    assert record.nodes[1].labels == (Label(Point.parse("i9"), "c3"),)
    assert record.nodes[2].comment == "标题\n正文"


def test_a_node_with_no_point_is_a_pass():
    assert game(library("7800 0002 6940")).moves == ["h8", "pass", "i9"]


def test_the_oldest_libraries_have_no_header():
    assert game(bytes.fromhex("7800 6900 4a40")).moves == ["h8", "i9", "j11"]


def test_a_bad_side_line_is_cut():
    record = game(library("7800 69c0 7800 4a40"))
    assert (len(record.nodes), codes(record)) == (3, ["variation_cut"])


@pytest.mark.parametrize(
    "nodes", ["7800 69", "7880 6940", "7848 6162", "7800 7840", "7800 f140", "7840 6940"]
)
def test_a_damaged_library(nodes):
    assert refusal(library(nodes))[0] == "damaged_record"
