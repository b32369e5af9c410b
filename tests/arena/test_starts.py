import pytest

from wuzi.arena.starts import read_starts
from wuzi.rules import Rule


@pytest.fixture
def read(tmp_path):
    def moves_in(text, encoding="utf-8", rule=Rule.FREESTYLE, size=15):
        (tmp_path / "starts.txt").write_text(text, encoding, newline="")
        return [" ".join(map(str, start.moves)) for start in read_starts(tmp_path / "starts.txt", rule, size)]

    return moves_in


@pytest.mark.parametrize(
    "line",
    [
        "h8i9j6",
        "H8, I9, J6  # a comment",
        "1. h8 2. i9 3. j6",
        "ｈ８，ｉ９，ｊ６",
        "0,0, 1,-1, 2,2",
        "0;0;1;\u22121;+2;2;;",
        '"0,0"\t"1,-1"\t"2,2"',
        "(0, 0) (1, -1) (2, 2)",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_moves_and_offsets_are_read_as_people_type_them(read, line, encoding):
    assert read(f"# Openings\r\n\r\n{line}\r\n,,,\r\na1", encoding) == ["h8 i9 j6", "a1"]


def test_offsets_on_an_even_board_count_down_from_piskvorks_center(read):
    assert read("0,0, -10,-10, 9,9", size=20) == ["k10 a20 t1"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("h8\nh8 h8", "line 2: There is already a stone on h8"),
        ("h8 q3", "line 1: q3 is off the board"),
        ("0,0, 8,8", "8,8 from the center is off a 15x15 board"),
        ("0,0, 1", "Offsets come in pairs"),
        ("0,0, 1.5,2", "'1.5' is not a whole number"),
        ("My openings\nh8", "line 1: 'my' is not a move.* must begin with #"),
        ("a1 a2 b1 b2 c1 c2 d1 d2 e1", "already over after e1"),
        ("f8 a1 g8 a3 h9 a5 h10 a7 h8", "h8 is a foul"),
        ("0,0,1,(1)", r"'\(1\)' is not a whole number"),
        ("h8\n#N/A,0,1,1", "line 2: '#' is not a move"),
        ("# nothing", "has no openings"),
    ],
)
def test_a_mistake_is_named_with_its_line(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text, rule=Rule.RENJU)
