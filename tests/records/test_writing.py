from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tests.records.samples import MOVES, OVERLINE, TEXTS, game, games
from wuzi.records import FORMATS, Choice, Label, Node, Record, RecordError, check, write
from wuzi.rules import Color, Point, Rule

H8 = Point(7, 7)
MOVE = Node(parent=0, color=Color.BLACK, point=H8)


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("sgf", "(;FF[4]GM[4]CA[UTF-8]AP[Wuzi:1]SZ[15]RU[Renju]PB[阿黑]PW[Bo]RE[W+]\n;B[hh];W[je];B[cl])\n"),
        (
            "psq",
            "Piskvorky 15x15, 0:0, 0\n8,8,0\n10,5,0\n3,12,0\n阿黑\nBo\n0\n"
            "Wuzi: rule=Renju winner=white reason=\n",
        ),
        ("c5", "{[C5][阿黑][Bo][后手胜][][];B(H,8);W(J,11);B(C,4)}\n"),
        ("moves", "h8j11c4\n"),
    ],
)
def test_what_is_written(format, text):
    assert write(replace(game(TEXTS["sgf"]), rule=Rule.RENJU, winner="white"), format) == text


@pytest.mark.parametrize("format", [format for format, kind in FORMATS.items() if kind.holds_many])
def test_outputs_can_be_joined(format):
    assert [record.moves for record in games(write(game(TEXTS["sgf"]), format) * 2)] == [MOVES] * 2


def test_a_move_string_says_what_it_needs_to_stay_the_same_game():
    assert write(game("h8 pass", size=20), "moves") == "h8pass # 20x20\n"
    assert write(game(OVERLINE, rule=Rule.STANDARD), "moves").endswith("k8 # Standard\n")
    assert game(write(Record(size=9), "moves")) == Record(size=9)


@pytest.mark.parametrize(
    ("sgf", "formats"),
    [
        ("SZ[15]AB[aa]", "psq c5 moves"),
        ("SZ[15];W[aa]", "psq c5 moves"),
        ("SZ[15];B[aa];B[bb]", "psq c5 moves"),
        ("SZ[15];B[aa];AE[aa]", "psq c5 moves"),
        ("SZ[15];B[aa];W[]", "psq c5"),
        ("SZ[20];B[aa]", "c5"),
    ],
)
def test_a_format_that_cannot_hold_the_game_says_so(sgf, formats):
    for format in formats.split():
        with pytest.raises(RecordError, match="SGF can", check=lambda error: error.code == "cannot_write"):
            write(game(f"(;{sgf})"), format)


@pytest.mark.parametrize(
    "name",
    [
        "7,7",
        "1,Renju",
        "-1",
        "a\n9,9,0",
        "];B(A,1)}",
        "(;B[aa])",
        "先手胜",
        "Wuzi: rule=Caro winner=draw reason=",
        "\x1b[2J",
    ],
)
@pytest.mark.parametrize("format", ["sgf", "psq", "c5"])
def test_a_name_stays_a_name(format, name):
    text = write(replace(game(TEXTS["sgf"]), black=name, white=name, event=name, date=name), format)
    again = game(text)
    assert (again.moves, again.winner, again.notes) == (MOVES, None, ())
    assert "\x1b" not in text


def test_the_picture_shows_numbered_stones_and_keeps_text_as_text():
    record = game("(;SZ[15]AW[aa];B[hh];W[je]LB[bb:<a>])")
    root = ElementTree.fromstring(write(replace(record, black="<script>\0&"), "svg"))
    assert root.find("{*}title").text == "<script> & – ?"
    stones = {stone.get("data-point"): stone for stone in root.findall("*[@data-point]")}
    assert {
        point: (stone.get("cx"), stone.get("cy"), stone.get("fill")) for point, stone in stones.items()
    } == {
        "a15": ("0", "0", "url(#white)"),
        "h8": ("280", "280", "url(#black)"),
        "j11": ("360", "160", "url(#white)"),
    }
    assert [text.text for text in root.findall("{*}text")] == ["<a>", "1", "2"]


@pytest.mark.parametrize(
    "fields",
    [
        {"size": 4},
        {"size": 10**9},
        {"nodes": ()},
        {"nodes": (MOVE,)},
        {"nodes": (replace(MOVE, parent=None),)},
        {"nodes": (Node(), Node())},
        {"nodes": (Node(), Node(parent=1))},
        {"nodes": (Node(), Node(parent=-1))},
        {"nodes": (Node(), Node(parent=0, point=H8))},
        {"nodes": (Node(), replace(MOVE, point=Point(15, -1)))},
        {"nodes": (Node(black=(H8,)), MOVE)},
        {"nodes": (Node(), MOVE, MOVE, replace(MOVE, parent=2))},
        {"nodes": (Node(black=(H8,), white=(H8,)),)},
        {"nodes": (Node(labels=(Label(Point(25, 0), "a"),)),)},
        {"nodes": (Node(choices=(Choice(0),)),)},
        {"nodes": (Node(choices=(Choice(0, points=(Point(0, 99),)),)),)},
        {"nodes": (Node(spent=10**5000),)},
        {"final_clocks": (-1, 0)},
    ],
)
def test_an_unsound_record_is_refused(fields):
    for format in FORMATS:
        with pytest.raises(RecordError, check=lambda error: error.code == "damaged_record"):
            write(Record(**fields), format)


def test_nodes_may_be_appended_in_any_order():
    side, reply = replace(MOVE, point=Point(0, 0)), Node(parent=1, color=Color.WHITE, point=Point(0, 0))
    record = Record(nodes=(Node(), MOVE, side, reply))
    check(record)
    assert record.moves == game(write(record, "sgf")).moves == ["h8", "a1"]
