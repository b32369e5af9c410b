import pytest

from tests.records.samples import TEXTS, codes, game, games, refusal
from wuzi.records import Choice
from wuzi.rules import Color, Opening, Rule


@pytest.mark.parametrize(
    ("text", "black", "winner"),
    [
        ("{[C5][B][W][先手胜][2031.07.29 14:00 重庆][CCGC];B(J,10)MARK[1];W(L,10)MARK[-2]}", "B", "black"),
        ("{{C5}[甲][乙][后手胜];B(J,10);W(L,10);}", "甲", "white"),
        ("{C5;B(J,10);W(L,10)}", "", None),
        ("{C5;甲;乙;和棋;B(J,10);W(L,10)}", "甲", "draw"),
        ("{[C5][平局];B(J,10);W(L,10)}", "", "draw"),
        ("{[C5][队[1]][B(A,1)][] B(J, 10) W(L, 10)}", "队[1]", None),
        ("{[C5][甲][乙] 先手胜 B（J，10）；W（L，10）}", "甲", "black"),
    ],
)
def test_c5_as_contestants_write_it(text, black, winner):
    record = game(text)
    assert (record.moves, record.black, record.winner) == (["j10", "l10"], black, winner)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{[C6][a][b];B(J,10)}", ("other_game", 1, None)),
        ("{[C5];B(J,10);\nW(P,1)}", ("damaged_record", 2, 2)),
        ("{[C5];B(J,);W(A,1)}", ("damaged_record", 1, 1)),
        ("{[C5];(J,10);W(A,1)}", ("damaged_record", 1, 1)),
        ("{[C5];B(J,10);X(A,1)}", ("damaged_record", 1, 2)),
        ("{[C5];B(J,10)", ("damaged_record", 1, None)),
        ("{[C5];B(J,10)};W(A,1)}", ("damaged_record", 1, None)),
    ],
)
def test_bad_c5(text, expected):
    assert refusal(text) == expected


@pytest.mark.parametrize("name", ["c5", "playok"])
def test_collections(name):
    assert games(TEXTS[name] * 3) == [game(TEXTS[name])] * 3


def playok(moves, size=15):
    return f'[Black "ada"]\n[White "bo"]\n[Date "2031.06.22"]\n[GameType "61,{size}"]\n\n{moves}\n'


def test_playok_choices_and_empty_slots_are_no_moves():
    record = game(playok("1. h8 i9 2. j7 white 3. -- g9 4. p19 1-0", size=19))
    assert (record.size, record.moves) == (19, ["h8", "i9", "j7", "g9", "p19"])
    assert (record.black, record.winner, record.opening) == ("ada", "black", Opening.SWAP2)
    assert record.nodes[3].choices == (Choice(1, color=Color.WHITE),)


def test_playok_names_and_scores_go_by_seat():
    record = game(playok("1. h8 i9 2. j7 black 3. g9 k6 1-0"))
    assert (record.black, record.white, record.winner) == ("bo", "ada", "white")
    assert codes(record) == ["result_doubtful"]


def test_after_a_swap_a_five_settles_the_result():
    record = game(playok("1. h8 a1 2. i8 black 3. a2 j8 4. a3 k8 5. a4 l8 1-0"))
    assert (record.winner, record.notes) == ("black", ())


def test_tags_need_no_game_type_unless_the_moves_are_chess():
    tags = '[White "a"]\n[Black "b"]\n\n'
    assert game(f"{tags}1. d4 d5 2. k10").moves == ["d4", "d5", "k10"]
    assert game(f"{tags}1. d4 d5", rule=Rule.FREESTYLE).moves == ["d4", "d5"]


def test_playok_pasted_as_one_line():
    assert game(TEXTS["playok"].replace("\n", " ")) == game(TEXTS["playok"])


@pytest.mark.parametrize(
    "text",
    [
        '[White "a"]\n[Black "b"]\n\n1. e4 e5 2. Nf3 Nc6 1-0',
        '[GameType "20,8"]\n\n1. f5 d6',
        '[White "a"]\n[Black "b"]\n[Result "0-1"]\n\n1. e4 c5 0-1',
        '[ECO "C20"]\n1. e4 e5',
    ],
)
def test_other_games_with_tags(text):
    assert refusal(text)[0] == "other_game"
