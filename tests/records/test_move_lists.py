import pytest

from tests.records.samples import MOVES, codes, game, games, refusal
from tests.support.table import points
from wuzi.rules import Color, Rule, Setup


@pytest.mark.parametrize(
    "text",
    [
        "h8j11c4",
        "H8J11C4",
        "h8, j11; c4.",
        "h8_j11_c4",
        "h8-j11-c4",
        "h8 -> j11 → c4",
        "h8\tj11\u00a0c4",
        "ｈ８，Ｊ１１、ｃ４。",
        '["h8", "j11", "c4"]',
        "(H,8) (J,11) (C,4)",
        "h 8, j 11, c 4",
        "1. h8 j11 2. c4",
        "1.h8 2.j11 3.c4",
        "1) h8\n2) j11\n3) c4",
        "1. h8!? 1... j11?? 2. c4 *",
        "No,Black,White\n1,h8,j11\n2,c4,",
        "Black: h8 White: j11 Black: c4",
        "black h8, white j11, black c4",
        "B h8 W j11 B c4",
        "黑1 h8 白2 j11 黑3 c4",
        "Moves: h8 j11 c4",
        "Ada against Bo: h8 j11 c4",
        "棋谱：h8j11c4",
        "# not a1 or b2\nh8 j11 // 4x3 at d4\nc4",
        "h8 {c5 is better} j11 (or else k11) c4",
        "Ada v Bo\n2031-05-04\nOpening: D4\n\nh8 j11\nand after lunch\nc4\nBo should have tried d5",
        "```\nh8 j11 c4\n```",
    ],
)
def test_lists_as_people_type_them(text):
    record = game(text)
    assert (record.size, record.moves, record.winner) == (15, MOVES, None)


@pytest.mark.parametrize(
    ("result", "winner"),
    [
        ("1-0", "black"),
        ("0:1", "white"),
        ("½-½", "draw"),
        ("1/2-1/2", "draw"),
        ("W+R", "white"),
        ("\nResult: Black wins", "black"),
        ("black resigns", "white"),
        ("（白胜）", "white"),
    ],
)
def test_results(result, winner):
    record = game(f"h8 j11 c4 {result}")
    assert (record.moves, record.winner) == (MOVES, winner)


def test_passes():
    assert game("h8passj11 PASS").moves == ["h8", "pass", "j11", "pass"]


def test_what_was_assumed_or_skipped_is_said():
    assert codes(game("h8 j11")) == ["size_assumed"]
    assert codes(game("Club night\nh8 j11", size=15)) == ["text_skipped"]


def test_rows_from_the_top():
    assert game("h8j5", rows_from_top=True).moves == ["h8", "j11"]
    assert game("a1", rows_from_top=True, size=20).moves == ["a20"]


@pytest.mark.parametrize(
    ("text", "size", "rule"),
    [
        ("h8 t20 # 20x20 Renju", 20, Rule.RENJU),
        ("Size: 9\nRule: standard\nh8", 9, Rule.STANDARD),
        ("Friendly on 19x19\nh8", 19, None),
        ("From the Renju club, inside the 5x5\nh8", 15, None),
    ],
)
def test_a_remark_may_give_the_size_and_the_rule(text, size, rule):
    record = game(text)
    assert (record.size, record.rule) == (size, rule)


def test_strings_on_separate_lines_are_games_unless_they_make_one():
    assert [record.moves for record in games("h8j11c4\nh8a1a2 # 20x20\n")] == [MOVES, ["h8", "a1", "a2"]]
    assert codes(game("h8j11c4\na1a2a3", size=15)) == ["lines_joined"]


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ('"h8j11c4",\n"a1a2a3",', []),
        ("h8j11c4,\na1a2a3", []),
        ("['h8 j11 c4', 'a1 a2 a3']", []),
        ('[["h8", "j11", "c4"],\n ["a1", "a2", "a3"]]', []),
        ('OPENINGS = [\n  "h8j11c4",  # the best\n  "a1a2a3"\n]', ["text_skipped"]),
    ],
)
def test_a_list_from_a_script_is_several_games(text, notes):
    found = [(record.moves, codes(record)) for record in games(text, size=15)]
    assert found == [(MOVES, notes), (["a1", "a2", "a3"], notes)]


def test_a_script_may_also_list_one_game_or_head_its_list_with_a_size():
    for text in '["h8", "j11", "c4", "a1"]', '["h8 j11", "c4 a1"]', '"h8j11c4" a1':
        assert game(text).moves == [*MOVES, "a1"]
    assert [record.size for record in games('# 20x20\n"h8j11t4", "a1a2a3"')] == [20, 20]


@pytest.mark.parametrize(
    ("text", "line", "move"),
    [
        ("h8 i9 h8", 1, 3),
        ("h8\ni9 p16", 2, 3),
        ("h8 i0", 1, 2),
        ("h8 i9 jj10 k11", 1, 3),
        ("h8 i9 j100 k11", 1, 3),
        ("h8 i9 10 k11", 1, 3),
        ("hh8\ni9\nj10", 1, 1),
        ("h8\n9i\nj10", 2, 2),
        ("h8\nthen i9\nj10", 2, 2),
        ("1. h8 2. i9 4. j10", 1, 3),
        ("1. h8 i9\n4. j10 k11", 2, 3),
        ("h8 -- i9", 1, 2),
        ("Black: h8 h9 h10\nWhite: i9 i10 i11", 1, 2),
        ("h8 i9 1-0\na1 a2 0-1", 2, 3),
        ("Game 1: h8 i9 j10\nGame 2: a1 a2 a3", 2, 4),
        ("h8 i9 (j10 k11) g7", 1, 1),
        ("Q16 D4 Q4 D16", 1, 1),
    ],
)
def test_a_doubtful_list_is_refused_at_its_place(text, line, move):
    assert refusal(text) == ("damaged_record", line, move)


@pytest.mark.parametrize(
    "text",
    [
        "Hello, world",
        "Print it on A4 paper, and take vitamin B12 with some water.",
        "Shopping\nmilk\neggs\nbread\nA4",
        "1 2 3",
        "see notes/analysis",
        "https://wuzi.example/analysis?game=k3Jx9QbT",
    ],
)
def test_prose_is_no_game(text):
    assert refusal(text)[0] == "unknown_format"


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 2. Nf3 Nc6",
        "e2e4 e7e5 g1f3",
        "Komi 6.5\nd4 k10",
        "Pente\nh8 i9",
        "/p/?g=rv+f5d6",
    ],
)
def test_other_games(text):
    assert refusal(text)[0] == "other_game"


def test_a_wuzi_link():
    record = game(
        "Look: <https://wuzi.example/analysis?size=13&rule=renju&black=h8h9&white=i9&first=white"
        "&moves=a1passj10#3>"
    )
    moves = (*points("a1"), "pass", *points("j10"))
    assert (record.size, record.rule, record.notes) == (13, Rule.RENJU, ())
    assert record.setup() == Setup(tuple(points("h8 h9")), tuple(points("i9")), Color.WHITE, moves)
    assert game("/analysis").moves == game("http://localhost:8000/analysis?").moves == []
    assert game("/analysis?black=h8").setup().first is Color.BLACK


@pytest.mark.parametrize(
    "query", ["moves=h8h8", "size=x", "rule=go", "black=h8&white=h8", "moves=h8j1\n1c4", "black=pass"]
)
def test_a_damaged_link(query):
    assert refusal(f"/analysis?{query}")[0] == "damaged_record"


@pytest.mark.parametrize("plus", ["+", "%2B"])
def test_a_playok_link(plus):
    assert game(f"https://playok.example/p/?g=gm{plus}h8j11c4white--d5&x=1").moves == [*MOVES, "d5"]
