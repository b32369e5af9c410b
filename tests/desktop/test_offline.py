import os
import signal
import subprocess
import sys

import httpx
import pytest
from PySide6.QtWidgets import QLineEdit

from wuzi.rules import Color
from wuzi_client.desktop.hosting import engine_name
from wuzi_client.desktop.system import network

# It knows one move.
BRAIN = """#!/bin/sh
while read -r line; do
    case $line in
        START*|RESTART*) echo OK ;;
        ABOUT*) echo 'name="center"' ;;
        BEGIN*|DONE*|TURN*) echo 7,7 ;;
        END*) exit ;;
    esac
done
"""


def own_server(person):
    """Its address and its process, which is a child of this one."""
    url = person.until(lambda: person.app.connection.client).rest.url
    (pid,) = subprocess.check_output(["pgrep", "-P", str(os.getpid()), "-f", "serve --attached"]).split()
    return url, int(pid)


def is_listening(url):
    try:
        return httpx.get(f"{url}/healthz", trust_env=False).is_success
    except httpx.TransportError:
        return False


@pytest.mark.slow
def test_a_swap2_game_against_the_computer_and_then_one_between_an_engine_and_a_level(
    launch, monkeypatch, tmp_path
):
    monkeypatch.setenv("WUZI_COMPUTER", "true")
    person = launch()
    person.select("The computer's level", "Level 1")
    person.press("Gomoku", "Opponent", "No clock", "Play the computer")
    person.sees("Choose your color, or add two stones and let your opponent choose.")
    opening = person.stones.split()
    assert len(opening) == 3

    def play_anywhere():
        person.until(lambda: person.board.placing)
        corners = (f"{column}{row}" for row in (1, 15) for column in "aocmek")
        person.play(next(point for point in corners if point not in person.stones.split()))

    person.press("Add two stones")
    play_anywhere()
    play_anywhere()
    person.sees("You play ")
    color, before = person.until(lambda: person.board.placing), person.stones
    assert len(before.split()) == (5 if color == Color.WHITE else 6)

    person.press("Hint")
    (hint,) = person.until(lambda: person.board.marks.ringed)
    person.sees(f"Try {hint}.")
    person.play(str(hint))
    person.until(lambda: person.board.placing)
    after = person.stones
    assert len(after.split()) == len(before.split()) + 2
    person.press("Undo")
    person.sees_moves(before)
    person.press("Redo")
    person.sees_moves(after)
    person.press("Change sides")
    person.until(lambda: person.board.placing == color.opponent)
    person.press("Resign")
    person.sees("Really resign?")
    person.press("Resign")
    person.sees("Computer, level 1 wins")

    (brain := tmp_path / "pbrain-center").write_text(BRAIN)
    person.press("New game")
    person.menu("Engines…")
    person.press("Add an engine…")
    person.choose_file(brain)
    person.sees("pbrain-center is not a program that can be run.")
    brain.chmod(0o700)
    person.press("Add an engine…")
    person.choose_file(brain)
    person.sees(str(brain))
    person.press("Close", "Freestyle")
    person.select("The computer that opens", "center")
    person.select("The computer that answers", "Level 1")
    person.press("Watch")
    person.until(lambda: person.stones.startswith("h8 "))
    person.sees("Computer, level 1")


@pytest.mark.slow
def test_save_quit_open_and_continue(launch, tmp_path):
    first, path = launch(), tmp_path / "R&D <b>棋.sgf"
    first.press("Custom rules")
    first.select("Rule", "Renju")
    first.select("Board", "13×13")
    first.press("Two on this device")
    first.play("g7 g8 h7 h8 i7")
    first.type("Ctrl+S")
    first.choose_file(path)
    first.sees(f"Saved {path.name}")
    assert ";B[gg]" in path.read_text("utf-8")
    url, pid = own_server(first)
    first.menu("Quit")
    first.sees("This game is not over.")
    first.press("Quit")
    first.until(first.window.isHidden)
    first.leave()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)

    second = launch()
    second.sees("Your games")
    assert own_server(second)[0] == url
    second.menu("R&&D <b>棋.sgf")
    second.sees_moves("g7 g8 h7 h8 i7")
    second.press("Play from here")
    second.sees("White to move · Renju")
    second.press("Two on this device")
    second.sees("Renju · From a position · 13×13 · 10+0 · Casual")
    second.play("i8 j7 j8 k7")
    second.sees("Black wins")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a second loopback address.")
@pytest.mark.slow
def test_two_windows_share_one_server_which_survives_a_crash_and_can_let_a_friend_in(launch, monkeypatch):
    monkeypatch.setattr(network, "lan_address", lambda: "127.0.0.2")
    first = launch()
    url, pid = own_server(first)
    second = launch()
    assert own_server(second) == (url, pid)
    second.press("Let my network in")
    second.sees("Another Wuzi window runs the offline games.")

    first.press("Two on this device")
    first.play("h8")
    second.sees_moves("h8")
    first.leave()
    second.play("i9")
    os.kill(own_server(second)[1], signal.SIGKILL)
    second.play("j10")

    from_outside = url.replace("127.0.0.1", "127.0.0.2")
    assert not is_listening(from_outside)
    second.press("Play", "Black", "Invite by link")
    second.sees("Invite a friend")
    second.press("Let my network in")
    link = second.find(QLineEdit, "Invite link").text()
    assert link.startswith(f"{from_outside}/invite/")
    second.no_longer_sees("Reconnecting…")
    friend = launch(link, home="friend", server=from_outside)
    friend.sees("invites you to play")
    friend.press("Play")
    second.play("a1")
    friend.sees_moves("a1")


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("pbrain-Yixin2018.exe", "Yixin2018"),
        ("3 my=brain", "mybrain"),
        ("42", "engine"),
        ("RAPFI", "RAPFI-2"),
    ],
)
def test_an_engine_is_named_for_its_file(file, name, tmp_path):
    assert engine_name(tmp_path / file, ["rapfi"]) == name
