import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from tests.records.samples import BLACK_WINS, MOVES, TEXTS
from wuzi.cli.convert import convert
from wuzi.cli.meter import Meter

THREE_GAMES = "(;SZ[15];B[hh])\n(;SZ[15];B[aa];W[aa])\n(;SZ[20];B[aa])"


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.txt").write_bytes(TEXTS["sgf"].encode())
    Path("three.sgf").write_text(THREE_GAMES)


def run(arguments, stdin=None, charset="utf-8"):
    app = typer.Typer()
    app.command()(convert)
    return CliRunner(charset).invoke(app, arguments.split(" "), input=stdin, catch_exceptions=False)


def rows(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_has_a_line_for_each_game_and_notes_go_to_stderr():
    result = run("game.txt - --to json --rule renju", BLACK_WINS)
    assert [[row[name] for name in ("size", "rule", "moves", "winner", "black")] for row in rows(result)] == [
        [15, "renju", MOVES, None, "阿黑"],
        [15, "renju", BLACK_WINS.split(), "black", ""],
    ]
    assert result.stderr == (
        "wuzi: standard input: The board's size is not stated. 15x15 was assumed. --size changes that.\n"
    )
    assert result.exit_code == 0


def test_json_gives_the_position_when_the_moves_alone_would_mislead():
    plain, set_up = rows(run("game.txt -", "(;SZ[15]AB[aa];W[hh])"))
    assert plain["position"] is None
    assert set_up["position"] == {"black": ["a15"], "white": [], "first": "white", "moves": ["h8"]}


def test_size_and_rows():
    assert run("- --to moves --size 20 --rows-from-top", "a1 b2").output == "a20b19 # 20x20\n"


def test_one_game_is_chosen_whatever_is_wrong_with_the_others():
    assert run("three.sgf --game 3 --to moves").output == "a20 # 20x20\n"


def test_keeping_going():
    result = run("missing three.sgf --keep-going")
    assert ([row["size"] for row in rows(result)], result.exit_code) == ([15, 20], 1)
    assert len(result.stderr.splitlines()) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing\x1b", "cannot read missing\\x1b: No such file"),
        (".", "cannot read .: "),
        ("three.sgf", "three.sgf: Game 2, line 2, move 2: There is already a stone on a15."),
        ("three.sgf --game 2", "Game 2, line 2"),
        ("three.sgf --game 4", "There is no game 4. The last is 3."),
        ("three.sgf --game 3 --to c5", "C5 cannot hold a 20x20 board. SGF can."),
        ("game.txt game.txt --to psq", "--game"),
        ("game.txt -o out.txt", "Add --to."),
        ("game.txt -o missing/out.sgf", "cannot write missing/out.sgf: No such file"),
        ("game.txt -o three.sgf", "Add --force"),
        ("three.sgf -o out.sgf", "Game 2"),
        ("three.sgf -o three.sgf --force", "Game 2"),
    ],
)
def test_a_failure_says_why_and_leaves_the_files_alone(arguments, message):
    result = run(arguments)
    assert (result.exit_code, message in result.stderr) == (1, True), result.stderr
    assert sorted(path.name for path in Path().iterdir()) == ["game.txt", "three.sgf"]
    assert Path("three.sgf").read_text() == THREE_GAMES


def test_the_output_files_suffix_gives_the_format():
    assert run("game.txt -o game.psq").exit_code == 0
    assert Path("game.psq").read_bytes().startswith(b"Piskvorky 15x15")
    assert run("game.psq -o game.psq --to moves --force").exit_code == 0
    assert Path("game.psq").read_text() == "h8j11c4\n"


def test_dropped_variations_are_mentioned():
    assert "Only the main line" in run("- --to psq", "(;SZ[15](;B[aa])(;B[bb]))").stderr


@pytest.mark.parametrize("to", ["json", "sgf", "psq", "c5", "svg"])
def test_control_characters_never_reach_the_terminal(to):
    result = run(f"- --to {to}", "(;PB[\x1b[2J\x9b]WZPB[%1B[2J%C2%9B]RU[\x1b]C[\x07];B[hh])")
    assert result.exit_code == 0
    assert result.output.replace("\n", "").isprintable()


def test_redirected_output_is_utf8_whatever_the_console():
    assert "阿黑".encode() in run("game.txt --to sgf", charset="ascii").stdout_bytes


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe differently")
def test_a_closed_pipe_is_no_error_to_report():
    reader, writer = os.pipe()
    os.close(reader)
    program = "import typer; from wuzi.cli.convert import convert; typer.run(convert)"
    command = [sys.executable, "-c", program, "game.txt"]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no /dev")
def test_an_open_file_behind_a_device_name_is_not_replaced():
    Path("log").write_text("before\n")
    with Path("log").open("a") as log:
        assert run(f"game.txt --to moves --force -o /dev/fd/{log.fileno()}").exit_code == 0
    assert Path("log").read_text() == "before\nh8j11c4\n"


def test_a_guessed_encoding_is_told_and_can_be_overruled():
    Path("greek.sgf").write_bytes("(;SZ[15]PB[Νίκη];B[hh])".encode("cp1253"))
    assert "was guessed. --encoding changes that." in run("greek.sgf").stderr
    named = run("greek.sgf --encoding cp1253")
    assert (rows(named)[0]["black"], named.stderr) == ("Νίκη", "")


def test_a_meter_shows_progress_only_on_a_terminal_and_leaves_the_line_empty(capsys, monkeypatch):
    for is_terminal in False, True:
        monkeypatch.setattr("sys.stderr.isatty", lambda answer=is_terminal: answer)
        with Meter("Reading") as meter:
            meter.show(0.5)
            meter.show(0.501)
    line = f"Reading [{'#' * 15}{' ' * 15}]  50%"
    assert capsys.readouterr().err == f"\r{line}\r{' ' * len(line)}\r"
