"""A course's contest: entries as students hand them in."""

import json
import subprocess
import sys

import pytest

from tests.support.process import WUZI
from wuzi.arena.entries import read_entries
from wuzi.arena.logs import Logs
from wuzi.players.bot_file import NotABot
from wuzi.players.entry import main_file
from wuzi.records import read

BOT = """from wuzi.players import Player
class Base(Player):
    def play(self, turn):
        return min(turn.legal_points)
class Mine(Base):
    def play(self, turn):
        {}
        return super().play(turn)
"""


@pytest.fixture
def hand_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def hand_in(files):
        for name, text in files.items():
            (tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "class" / name).write_text(text, "utf-8")
        return tmp_path / "class"

    return hand_in


def arena(*arguments):
    command = [*WUZI, "arena", "--size", "7", "--seed", "1", "--jobs", "1", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


@pytest.mark.slow
def test_a_class_plays_on_around_its_broken_entries(hand_in, tmp_path):
    hand_in(
        {
            "王芳/hw3/main.py": BOT.format("print('weight', open('weights.json').read())"),
            "王芳/hw3/helper.py": "",
            "王芳/hw3/weights.json": "42",
            "plain.py": BOT.format("pass"),
            "typo.py": "def (",
            "empty/notes.txt": "",
            "__MACOSX/plain.py": "",
            "README.txt": "",
        }
    )
    stopped = arena("--entries", "class", "--logs", "logs", "--page", "results.html")
    assert stopped.returncode == 1
    assert "its folder has no Python file" in stopped.stderr
    assert "typo.py, line 1" in stopped.stderr
    assert not list(tmp_path.glob("*.*"))

    done = arena("--entries", "class", "--broken", "lose", "--games", "2", "--logs", "logs", "--json")
    assert done.returncode == 0, done.stderr
    assert "neither a Python file nor a folder: README.txt." in done.stderr
    table = [line.split() for line in done.stdout.splitlines()]
    places = {row[1]: row[0] for row in table if len(row) == 13 and row[0].isdigit()}
    assert places == {"王芳": "1", "plain": "1", "typo": "3", "empty": "3"}
    rows = json.loads(done.stdout.splitlines()[-1])["standings"]
    assert {row["player"]: (row["wins"], row["draws"], row["losses"], row["forfeits"]) for row in rows} == {
        "王芳": (5, 0, 1, 0),
        "plain": (5, 0, 1, 0),
        "typo": (0, 0, 6, 6),
        "empty": (0, 0, 6, 6),
    }
    assert len(list(read(next(tmp_path.glob("*.sgf")).read_bytes()))) == 12
    logs = {path.name: path.read_text("utf-8") for path in (tmp_path / "logs").iterdir()}
    assert sorted(logs) == ["1-empty.log", "2-plain.log", "3-typo.log", "4-王芳.log"]
    assert "| weight 42\n" in logs["4-王芳.log"]
    assert "weight" not in done.stderr + logs["2-plain.log"]
    assert logs["3-typo.log"].count("It forfeits: it does not load: SyntaxError") == 6
    assert "is never replaced. Choose another --logs." in arena("--entries", "class", "--logs", "logs").stderr


@pytest.mark.slow
def test_a_bot_runs_in_its_own_folder_unless_told_otherwise(hand_in):
    hand_in({"a/bot.py": BOT.format("open('weights.json')"), "a/weights.json": ""})
    assert "forfeits" not in arena("class/a/bot.py:Mine", "random").stderr
    assert "FileNotFoundError" in arena("class/a/bot.py:Mine", "random", "--no-own-folder").stderr


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "darwin", reason="macOS counts only memory that has been touched")
def test_a_bot_forfeits_past_the_memory_cap_and_plays_below_it(hand_in):
    hand_in({"hog.py": BOT.format("bytes(400 * 2**20)"), "lean.py": BOT.format("import numpy; bytes(2**20)")})
    said = arena("--entries", "class", "--memory", "200", "--games", "2").stderr.splitlines()
    cause = "hog forfeits: it needs more than its 200 MB. MemoryError (hog.py, line 7)"
    assert said == [f"Game 1: {cause}", f"Game 2: {cause}"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"notes.txt": ""}, "has no entries"),
        ({"ann.py": "", "bo.zip": ""}, "Unpack bo.zip"),
        ({"ann.py": "", "ann/bot.py": ""}, "both a file and a folder for ann"),
        ({f"{number}.py": "" for number in range(501)}, "a contest takes 500"),
    ],
)
def test_a_folder_in_which_somebody_would_be_left_out_is_refused(hand_in, files, message):
    with pytest.raises(ValueError, match=message):
        read_entries(hand_in(files))


def test_an_archive_beside_its_unpacked_folder_is_no_entry(hand_in):
    folder = hand_in({"bo.zip": "", "bo/bot.py": ""})
    assert read_entries(folder) == [f"entry:{folder / 'bo'}"]


def test_of_two_files_with_bots_only_bot_py_is_chosen(hand_in):
    with pytest.raises(NotABot, match=r"it could be new.py or old.py"):
        main_file(hand_in({"new.py": BOT, "old.py": BOT}))
    assert main_file(hand_in({"bot.py": BOT})).name == "bot.py"


def test_a_log_stays_in_its_folder_and_within_its_size(tmp_path):
    logs = Logs(tmp_path, ["../../x"])
    for _ in range(12):
        logs.printed(0, 1, "x" * 1_000_000)
    logs.note(0, "Game 1: Won")
    lines = (tmp_path / "1-.._.._x.log").read_text().splitlines()
    assert lines[10:] == ["(only 10 MB of what it prints are kept)", "Game 1: Won"]
