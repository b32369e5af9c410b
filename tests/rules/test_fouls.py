import random

import pytest

from tests.support.data import needs_test_data, read_json_lines
from tests.support.table import board
from wuzi.rules import Board, Color, Foul, Point, foul_at, foul_points

H8 = Point.parse("h8")

CASES = {
    "two plain threes": ("f8 g8 h9 h10", "", Foul.DOUBLE_THREE),
    "a split three counts": ("f8 i8 h7 h6", "", Foul.DOUBLE_THREE),
    "a closed three does not": ("f8 g8 h9 h10", "e8", None),
    "no room for a straight four": ("f8 g8 h9 h10", "d8 j8", None),
    "every straight four would end in an overline": ("d8 g8 i8 l8 h9 h10", "", None),
    "four-three": ("e8 f8 g8 h9 h10", "", None),
    "closed fours count": ("e8 f8 g8 h9 h10 h11", "d8 h12", Foul.DOUBLE_FOUR),
    "two fours in seven points": ("e8 g8 i8 k8", "", Foul.DOUBLE_FOUR),
    "two fours in eight points": ("e8 f8 i8 k8 l8", "", Foul.DOUBLE_FOUR),
    "two fours in nine points": ("d8 e8 f8 j8 k8 l8", "", Foul.DOUBLE_FOUR),
    "six in a row": ("e8 f8 g8 i8 j8", "", Foul.OVERLINE),
    "five beats an overline": ("d8 e8 f8 g8 h5 h6 h7 h9 h10", "", None),
    "the extension is a double-four": ("f8 i8 h9 h10 g5 g6 g7", "g4", None),
    "the extension is an overline": ("f8 i8 h9 h10 g5 g6 g7 g9 g10", "", None),
    "the extension is a double-three": ("f8 i8 h10 h11 g6 g7 e6 f7", "", None),
    "the extension is legal again": ("f8 i8 h10 h11 g6 g7 e6 f7", "g5", Foul.DOUBLE_THREE),
    "the extension is a five": ("f8 i8 h9 h10 g4 g5 g6 g7", "g3", None),
}


@pytest.mark.parametrize(("own", "theirs", "foul"), CASES.values(), ids=CASES)
def test_a_stone_on_h8(own, theirs, foul):
    for color, position in (Color.BLACK, board(own, theirs)), (Color.WHITE, board(theirs, own)):
        assert foul_at(position, H8, color) == foul
        assert (H8 in foul_points(position, color)) == (foul is not None)


def test_the_edge_closes_a_three():
    assert foul_at(board("a8 b8 c9 c10"), Point.parse("c8"), Color.BLACK) is None
    assert foul_at(board("b8 c8 d9 d10"), Point.parse("d8"), Color.BLACK) is Foul.DOUBLE_THREE


@pytest.mark.parametrize("size", [5, 6, 9, 15, 22])
def test_the_quick_scan_misses_no_foul(size):
    chance = random.Random(size)
    found = 0
    for _ in range(15_000 // size**2):
        points = Board(size).empty_points()
        chance.shuffle(points)
        black, white = int(len(points) * chance.uniform(0.1, 0.5)), int(len(points) * chance.uniform(0, 0.2))
        position = Board.of(size, black=points[:black], white=points[black : black + white])
        every = [point for point in position.empty_points() if foul_at(position, point, Color.BLACK)]
        assert foul_points(position, Color.BLACK) == every
        found += len(every)
    assert found > 20


@needs_test_data
def test_every_reference_position():
    positions = read_json_lines("renju-forbidden.jsonl")
    assert len(positions) == 1500
    for position in positions:
        stones = board(" ".join(position["black"]), " ".join(position["white"]))
        assert {str(point) for point in foul_points(stones, Color.BLACK)} == set(position["forbidden"])
