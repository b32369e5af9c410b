import pytest

from tests.records.samples import codes, game, games, refusal
from tests.support.table import points
from wuzi.records import Choice, Label, size_limits, write
from wuzi.rules import Color, Opening, Point, Rule, Setup, TimeControl

FIVE = ";B[hh];W[aa];B[ih];W[ab];B[jh];W[ac];B[kh];W[ad];B[lh]"
# Black takes the stone in the corner.
CAPTURE = ";B[ba];W[aa];B[ab];W[pp]"


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("(;GM[1]SZ[15];B[je])", "j11"),
        ("(;GM[5]SZ[15];B[je];)", "j11"),
        ("( \n ;SZ [15] ; B [je] )", "j11"),
        ("(SZ[15];B[je])", "j11"),
        ("(;B[je]SZ[20])", "j16"),
        ("(;SZ[15]C[x]B[hh]W[ig]B[je])", "h8 i9 j11"),
        ("(;SiZe[13];Black[aa];White[bb])", "a13 b12"),
        ("(;SZ[15:15];B[hh];W[];B[tt])", "h8 pass pass"),
        ("(;SZ[20];B[tt])", "t1"),
        ("(;SZ[15];W[hh];W[ig])", "h8 i9"),
        ("(;SZ[15];B[hh](;W[ig](;B[aa])(;B[bb]))(;W[gg]))", "h8 i9 a15"),
        ("(;SZ[15];B[hh](;)(;W[gg]))", "h8"),
        ("(;SZ[15]C[a \\] ;B[aa\\] ) \\\\];B[hh])", "h8"),
        ("From: ada\n(;SZ[15];B[hh])\n-- sent from my phone", "h8"),
    ],
)
def test_moves(text, moves):
    assert game(text).moves == moves.split()


def test_a_missing_size_is_15_unless_the_moves_need_19():
    small, large = game("(;B[hh])"), game("(;B[pd])")
    assert (small.size, large.size, large.moves, codes(large)) == (15, 19, ["p16"], ["size_assumed"])


def test_variations_come_depth_first():
    record = game("(;SZ[15];B[hh](;W[ig];B[aa])(;W[gg](;B[aa])(;B[bb])))")
    assert [node.parent for node in record.nodes] == [None, 0, 1, 2, 1, 4, 4]


def test_a_bad_side_line_is_cut():
    record = game("(;SZ[15];B[hh](;W[ig])(;W[gg];B[hh];W[aa])(;W[zz])(;W[cc]))")
    assert [str(node.point) for node in record.nodes[1:]] == ["h8", "i9", "g9", "c13"]
    assert codes(record) == ["variation_cut"]


@pytest.mark.parametrize(
    ("result", "winner", "reason"),
    [
        ("B+", "black", None),
        ("B", "black", None),
        ("White", "white", None),
        ("W+1", "white", None),
        ("B+1.0", "black", None),
        ("W+Resign", "white", "resignation"),
        ("B+T", "black", "timeout"),
        ("B+DRAW", "draw", None),
        ("0", "draw", None),
        ("黑胜", "black", None),
        ("白胜", "white", None),
        ("和棋", "draw", None),
        ("*", None, None),
        ("Void", None, "aborted"),
    ],
)
def test_results(result, winner, reason):
    record = game(f"(;SZ[15]RE[{result}];B[hh])")
    assert (record.winner, record.reason) == (winner, reason)


@pytest.mark.parametrize(
    ("ending", "colors", "black", "winner"),
    [
        (";W[resign]", "bwb", "ada", "black"),
        (";W[swap];W[aa];B[Resign]", "bwbw", "ada", "white"),
        # Here the letters take turns through the swap, so they stand for the seats.
        (";W[swap];B[aa];W[bb];B[resign]", "bwbwb", "bo", "black"),
    ],
)
def test_a_resignation_or_a_swap_may_be_written_as_a_move(ending, colors, black, winner):
    record = game(f"(;SZ[15]PB[ada]PW[bo];B[hh];W[ig];B[ii]{ending})")
    assert "".join(node.color[0] for node in record.nodes if node.color) == colors
    assert (record.black, record.winner, record.reason) == (black, winner, "resignation")
    assert game(write(record, "sgf")) == record


def test_a_five_that_is_called_a_resignation_is_a_five():
    assert game(f"(;SZ[15]RE[B+R]{FIVE})").reason == "five"


@pytest.mark.parametrize(
    ("name", "rule", "opening"),
    [
        ("0", Rule.FREESTYLE, Opening.FREE),
        ("1", Rule.STANDARD, Opening.FREE),
        ("4", Rule.RENJU, Opening.FREE),
        ("Soosyrv-8", Rule.RENJU, Opening.SOOSORV8),
        ("无禁手", Rule.FREESTYLE, Opening.FREE),
        ("Gomoku swap2", None, Opening.SWAP2),
        ("", None, Opening.FREE),
    ],
)
def test_rules(name, rule, opening):
    record = game(f"(;SZ[15]RU[{name}])")
    assert (record.rule, record.opening, record.notes) == (rule, opening, ())


def test_caro_stays_caro():
    record = game(f"(;SZ[15]RU[Caro]{FIVE})", rule=Rule.RENJU)
    assert (record.rule, record.winner, codes(record)[0]) == (None, None, "unsupported_rule")
    assert codes(game(write(record, "sgf"))) == ["unsupported_rule"]


def test_set_up_stones():
    record = game("(;SZ[15]AB[aa:ba][hh]AW[cc]PL[W];W[dd];B[ee])")
    black, white, moves = (tuple(points(names)) for names in ("a15 b15 h8", "c13", "d12 e11"))
    assert record.setup() == Setup(black, white, Color.WHITE, moves)


@pytest.mark.parametrize(
    ("nodes", "black", "white", "first", "moves"),
    [
        (";B[aa];W[bb];W[cc];B[dd]", "a15", "b14", "white", "c13 d12"),
        (";B[aa];W[bb];AE[aa]AB[bb];B[aa]", "b14", "", "black", "a15"),
        (";B[aa];PL[B]", "a15", "", "black", ""),
        ("AB[aa]", "a15", "", "white", ""),
    ],
)
def test_the_last_position_keeps_the_moves_that_alternate(nodes, black, white, first, moves):
    expected = Setup(tuple(points(black)), tuple(points(white)), Color(first), tuple(points(moves)))
    assert game(f"(;SZ[15]{nodes})").setup() == expected


def test_comments_labels_and_times():
    record = game("(;SZ[15]TM[300]CP[ours];B[hh]C[one\\\ntwo\nthree]LB[ig:斜]LB[zz:x]TR[aa];W[ig]C[12ms])")
    root, first, second = record.nodes
    assert (record.clock, root.comment, first.comment) == (TimeControl(300), "ours", "onetwo\nthree")
    assert first.labels == (Label(Point.parse("i9"), "斜"), Label(Point.parse("a15"), "△"))
    assert (second.comment, second.spent) == ("", 12)


def test_rejected_fifth_moves_are_proposals():
    record = game("(;SZ[15];B[hh];W[hg];B[if];W[gg];B[ig]5A[aa][bb])")
    assert record.nodes[4].choices == (Choice(0, points=tuple(points("i9 a15 b14"))),)


@pytest.mark.parametrize(
    ("declared", "encoding", "name"),
    [
        ("UTF-8", "gbk", "天元"),
        ("gb2312", "utf-8", "天元"),
        # Their second bytes are ] and \.
        ("gb2312", "gbk", "乚乗"),
        ("Big5", "big5", "許功蓋"),
        ("", "latin-1", "José"),
    ],
)
def test_the_bytes_decide_the_encoding(declared, encoding, name):
    record = game(f"(;CA[{declared}]SZ[15]PB[{name}];B[hh];W[ig])".encode(encoding))
    assert (record.black, record.moves) == (name, ["h8", "i9"])


def test_a_collection():
    assert [record.size for record in games("(;SZ[15];B[hh])\n\ufeff(;SZ[20])")] == [15, 20]


@pytest.mark.parametrize(
    ("text", "line", "move"),
    [
        ("(;SZ[15]\n;B[hh]\n;W[hh])", 3, 2),
        ("(;SZ[15]\n;B[hh];W[pp])", 2, 2),
        ("(;SZ[15]\n;B[h8])", 2, 1),
        ("(;SZ[15]\n;B[hh]\n", 2, None),
        ("(;SZ[15]\n;B[hh]C[never closed)", 2, None),
        ("(;SZ[15];B[hh])\n;W[ig])", 2, None),
        ("(;SZ[15]\n;B[hh];[ig])", 2, None),
        ("(;SZ[15]AB[aa]AW[aa])", 1, None),
        ("\n(;SZ[big])", 2, None),
    ],
)
def test_damage_is_placed(text, line, move):
    assert refusal(text) == ("damaged_record", line, move)


@pytest.mark.parametrize(
    "text",
    [
        f"(;GM[1]SZ[19]{CAPTURE};B[aa])",
        f"(;GM[1]SZ[19]RE[B+3.5]{FIVE})",
        "(;GM[101]SZ[19];B[K10];W[L9])",
        "(;GM[Pente]SZ[19];B[jj])",
        "(;GM[1]SZ[19]RU[Japanese];B[pd];W[dp])",
        "(;SZ[19]RE[W+2.5];B[pd];W[dp])",
        "(;SZ[19];B[aa];W[ba];B[jj];W[ca];B[da];W[ba])",
        "(;SZ[19]RU[Pente];B[jj])",
        "(;SZ[19];B[jj];W[aa];W[bb];B[cc];B[dd];W[ee])",
        "(;SZ[19];B[jj];W[aa][bb];B[cc][dd])",
        "(;GM[2]SZ[8];B[ef])",
        "(;SZ[15:10])",
        "(;SZ[52])",
    ],
)
def test_other_games_are_refused(text):
    assert refusal(text)[0] == "other_game"


def test_five_in_a_row_from_a_go_editor_opens():
    won = game(f"(;GM[1]SZ[19]KM[6.5]RU[Japanese]{FIVE})")
    assert (won.winner, codes(won)) == ("black", ["may_be_go"])
    assert game(f"(;GM[1]SZ[15]KM[6.5]RU[Japanese]{FIVE})").notes == ()
    assert codes(game(f"(;GM[1]SZ[19]KM[6.5]{CAPTURE})")) == ["may_be_go"]
    assert game("(;GM[101]SZ[19];B[jj])", rule=Rule.FREESTYLE).moves == ["j10"]
    assert game(f"(;GM[1]SZ[15]KM[6.5]{CAPTURE.replace('pp', 'hh')})").notes == ()
    assert codes(game("(;GM[1]SZ[19]KM[6.5];B[jj])")) == ["may_be_go"]
    insisted = game("(;GM[1]SZ[19]RU[Japanese];B[jj])", rule=Rule.RENJU)
    assert (insisted.rule, insisted.notes) == (Rule.RENJU, ())


@pytest.mark.parametrize(
    "text",
    [
        "(;" * 100_000,
        "(;" + ";B[];W[]" * size_limits.MAX_TREE_DEPTH + ")",
        "(;SZ[22]AE" + "[aa:vv]" * 1100 + ")",
    ],
    ids=["nesting", "length", "rectangles"],
)
def test_limits(text):
    assert refusal(text)[0] == "record_too_large"


def test_the_deepest_tree_needs_no_recursion():
    depth = size_limits.MAX_TREE_DEPTH - 1
    record = game("(;SZ[15]" + "(;B[]" * depth + ")(;W[aa])" * depth + ")")
    assert game(write(record, "sgf")) == record
    assert len(record.setup().moves) == 1
