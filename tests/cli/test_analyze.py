import json

import pytest

from wuzi.cli.analyze import analyze
from wuzi.rules import Rule

# Black leaves White's open three, f8 g8 h8, alone.
LOST = "(;SZ[15]AB[gg][hi][hf]AW[fh][gh][hh];B[oa];W[eh])"


@pytest.mark.slow
def test_a_file_is_reviewed_as_text_and_moves_as_json(tmp_path, capsys):
    (tmp_path / "lost").write_text(LOST)
    analyze([str(tmp_path / "lost")])
    report = capsys.readouterr().out
    assert "blunder; better: " in report
    assert "Black lost the game at move 1, o15.\nBlack to move:\n  White wins in 1" in report

    (tmp_path / "lost").write_text(LOST.replace("SZ[15]", "SZ[15]RE[B+Time]"))
    analyze([str(tmp_path / "lost")])
    report = capsys.readouterr().out
    assert ("Result: Black won (timeout)." in report, "lost the game" in report) == (True, False)

    analyze(["H8,", "i9"], as_json=True)
    found = json.loads(capsys.readouterr().out)
    assert ([move["point"] for move in found["moves"]], found["losing_move"]) == (["h8", "i9"], None)
    assert len({line["moves"][0] for line in found["lines"]}) == 3


@pytest.mark.slow
def test_level_moves_in_a_square_are_given_once_with_their_mirror_images(capsys):
    analyze(["h8"], lines=10, level=True, within=3, think=1)
    heading, *rows = capsys.readouterr().out.splitlines()[-3:]
    assert heading == "White to move, most level first:"
    assert {row.partition("(")[2] for row in rows} == {"h9 = i8 = g8 = h7)", "i9 = g9 = i7 = g7)"}


@pytest.mark.slow
def test_a_file_whose_last_stone_is_too_complex_to_judge_is_reviewed(tmp_path, capsys):
    (tmp_path / "tangle.sgf").write_text("(;GM[4]SZ[22]RU[Renju]AB[ca:dv][ia:jv][oa:pv][ua:vv];B[lf])")
    analyze([str(tmp_path / "tangle.sgf")], as_json=True)
    found = json.loads(capsys.readouterr().out)
    assert ([move["point"] for move in found["moves"]], found["foul"]) == (["l17"], None)


@pytest.mark.slow
def test_a_foul_ends_the_game(capsys):
    moves = ["h8 h9 g8 g9 i7 f10 i6 j11 i8"]
    analyze(moves, rule=Rule.RENJU)
    report = capsys.readouterr().out
    assert ("Black's move 9, i8, is a foul: double-three." in report, "to move:" in report) == (True, False)
    analyze(moves, rule=Rule.RENJU, as_json=True)
    found = json.loads(capsys.readouterr().out)
    assert (found["foul"], found["lines"]) == ("double-three", [])


def test_what_is_neither_a_file_nor_a_game_is_refused_with_its_cause(capsys):
    with pytest.raises(SystemExit):
        analyze(["missing.sgf"])
    assert "cannot read missing.sgf" in capsys.readouterr().err
    with pytest.raises(SystemExit, match=r"neither a file nor a game.*ove 3"):
        analyze(["h8 i9 h8 j10"])
