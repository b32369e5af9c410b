import json
import re
import signal
import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from tests.support.brain import assert_all_end
from tests.support.machine import ROOT
from tests.support.process import WUZI
from wuzi.cli.arena import arena as command
from wuzi.records import read


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(folder):
    (path,) = folder.glob("*.sgf")
    return list(read(path.read_bytes()))


def test_the_guides_ten_line_bot_plays_a_match(tmp_path):
    source = re.search(r"```python\n(.*?)```", (ROOT / "docs/arena.md").read_text("utf-8"), re.DOTALL)[1]
    assert len(source.splitlines()) <= 10
    (tmp_path / "mybot.py").write_text(source)
    arguments = ["arena", "mybot.py:MyBot", "random", "--games", "4", "--seed", "1", "--jobs", "1", "--json"]
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "wuzi", *arguments],
        capture_output=True,
        text=True,
        check=True,
    )
    assert "numba" not in done.stderr
    header, first, *_, last = done.stdout.splitlines()
    assert header.split()[:8] == ["Player", "Elo", "95%", "Won", "Drawn", "Lost", "1", "2"]
    assert first.split()[:10] == ["1", "mybot.py:MyBot", "+191", "±254", "4", "0", "0", ".", "4-0", "0"]
    assert [list(row.values())[:5] for row in json.loads(last)["standings"]] == [
        ["mybot.py:MyBot", 4, 0, 0, 190.8],
        ["random", 0, 0, 4, -190.8],
    ]
    assert [getattr(record, record.winner) for record in saved(tmp_path)] == ["mybot.py:MyBot"] * 4


def test_a_person_plays_a_single_game_from_an_opening_and_sees_its_board(tmp_path):
    (tmp_path / "starts.txt").write_text("a1 a3 b1 c3 c1 e3 d1 e5")
    arguments = ["arena", "human", "random", "--size", "5", "--openings", "starts.txt", "--games", "1"]
    done = subprocess.run([*WUZI, *arguments], input="oops\ne1\n", capture_output=True, text=True, check=True)
    assert "'oops' is not a point" in done.stdout
    assert " 1 [X][X][X][X][X]\n" in done.stdout
    assert "human wins after 9 moves: five." in done.stdout


STALLS = """
import os, time
from wuzi.players import RandomPlayer

class Bot(RandomPlayer):
    made = 0

    def __init__(self):
        Bot.made += 1
        if Bot.made == 4:  # one is made to see that it loads
            print("\\x1b[2J[bold]", os.getpid())
            time.sleep(600)
"""


@pytest.mark.slow
@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_keeps_the_finished_games_and_leaves_no_process(tmp_path, interruption):
    (tmp_path / "bot.py").write_text(STALLS)
    with subprocess.Popen(
        [*WUZI, "arena", "bot.py:Bot", "random", "--games", "9", "--size", "5", "--jobs", "1", "--json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as arena:
        printed, pid = arena.stderr.readline().rsplit(maxsplit=1)
        arena.send_signal(interruption)
        out, err = arena.communicate()
    assert (printed, err, arena.returncode) == ("bot.py:Bot| [2J[bold]", "", 130)
    assert "Stopped after 2 games" in out
    assert json.loads(out.splitlines()[-1])["games"] == len(saved(tmp_path)) == 2
    assert_all_end([pid])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("random", "Name at least two players"),
        ("human gone.py:Bot", "gone.py:Bot: there is no file gone.py"),
        ("human level:0", "level:0: there is no such player"),
        ("human human --size 4", "size must be from 5 to 22"),
        ("human human --fouls lose", "The freestyle rule has no fouls"),
        ("human human --move-time nan", "--move-time must be more than 0"),
        ("human human --sprt 5 5", "--sprt takes a lower and then a higher Elo"),
        ("human human human --sprt 0 5", "--sprt is for a match between two"),
        ("human human --openings gone.txt", "gone.txt cannot be read"),
        ("human human --openings gone.txt --opening swap", "Give either --opening"),
        ("human human -o mine.sgf", "mine.sgf exists, and is never replaced"),
        ("human human -o games.psq", "Games are saved as SGF"),
    ],
)
def test_bad_input_gets_a_message_and_touches_no_file(tmp_path, arguments, message):
    (tmp_path / "mine.sgf").write_text("mine")
    app = typer.Typer()
    app.command()(command)
    result = CliRunner().invoke(app, arguments)
    assert (result.exit_code, message in result.output) == (1, True), result.output
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
