import ast
import io
import re
import runpy
import socket
import sys
import threading
import wave
from http.server import BaseHTTPRequestHandler, HTTPServer

import keyring.backends.fail
import keyring.backends.null
import keyring.core
import pytest

from tests.client.relays import forget_proxies, resolve_only_loopback
from tests.support.machine import ROOT, free_port
from tests.support.texts import ENGLISH
from wuzi_client import Refused
from wuzi_client.desktop.system import sounds
from wuzi_client.desktop.system.preferences import PreferenceFile
from wuzi_client.desktop.system.tokens import Tokens
from wuzi_client.desktop.ui.i18n import explain


class NotWuzi(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"<h1>It works!</h1>")

    def log_message(self, *_):
        pass


def test_a_wrong_address_is_explained_and_changes_nothing(online, server):
    person = online()
    person.connect("not an address")
    person.sees("That is not an address.")
    person.fill("Address", f"127.0.0.1:{free_port()}", enter=True)
    person.sees("The server cannot be reached.")
    with HTTPServer(("127.0.0.1", 0), NotWuzi) as other:
        threading.Thread(target=other.handle_request).start()
        person.fill("Address", f"127.0.0.1:{other.server_port}", enter=True)
        person.sees("That is not a Wuzi server")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        person.fill("Address", f"127.0.0.1:{silent.getsockname()[1]}", enter=True)
        person.press("Cancel", "Two on this device")
        person.play("h8")
    assert person.app.preferences.server == server.url


@pytest.mark.slow
def test_a_proxy_that_cannot_be_used_is_named_and_does_not_hinder_offline_play(launch, monkeypatch):
    forget_proxies(monkeypatch)
    resolve_only_loopback(monkeypatch)
    monkeypatch.setenv("ALL_PROXY", "socks4://127.0.0.1:1")
    monkeypatch.setenv("no_proxy", "fe80::/10")
    person = launch(server="http://wuzi.test")
    person.sees("through your proxy.\nCannot use ALL_PROXY ('socks4://127.0.0.1:1')")
    person.press("Play offline", "Two on this device")
    person.play("h8")


def test_a_file_waits_while_the_remembered_server_is_away(launch, server, tmp_path):
    (path := tmp_path / "game.txt").write_text("h8 i9")
    person = launch(path, server=f"http://127.0.0.1:{free_port()}")
    person.sees("The server cannot be reached.")
    person.press("Try again")
    person.sees("The server cannot be reached.")
    person.connect(server.url)
    person.sees_moves("h8 i9")


def test_settings_that_do_not_go_together_and_a_dead_link_are_explained(online, server):
    person = online(f"{server.url}/invite/nothing", wishes={"preset": "custom", "opening": "rif", "size": 6})
    person.sees("That invitation has been taken, withdrawn, or has expired.")
    person.press("Back to the lobby", "Two on this device")
    person.sees("Those settings do not go together.")


def test_a_local_server_that_will_not_start_says_why(launch, monkeypatch):
    monkeypatch.setenv("WUZI_LOG_LEVEL", "loud")
    launch().sees("Offline play could not be started: WUZI_LOG_LEVEL is wrong")


def test_a_code_from_a_later_server_is_explained_in_its_own_words():
    assert explain(Refused("too_sleepy", "Come back {tomorrow}.")) == "Come back {tomorrow}."


@pytest.mark.parametrize("backend", [keyring.backends.fail, keyring.backends.null])
def test_without_a_keyring_a_token_goes_in_a_private_file(backend, monkeypatch, tmp_path):
    monkeypatch.setattr(keyring.core, "_keyring_backend", backend.Keyring())
    Tokens(tmp_path).put("https://one.example", "secret")
    assert [*map(Tokens(tmp_path).get, ["https://one.example", "https://two.example", None])] == [
        "secret",
        None,
        None,
    ]
    assert (tmp_path / "tokens.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("content", "numbers"),
    [("{", False), ("[]", False), ('{"theme": 7, "wishes": 1, "numbers": true}', True)],
)
def test_damaged_preferences_cost_only_what_is_damaged(content, numbers, tmp_path):
    (path := tmp_path / "preferences.json").write_text(content)
    preferences = PreferenceFile(path).current
    assert (preferences.theme, preferences.game_options.level, preferences.numbers) == ("system", 3, numbers)


def test_a_sound_goes_to_the_first_player_that_works(qtbot, monkeypatch, tmp_path):
    for name, script in ("paplay", "exit 1"), ("aplay", f'/bin/mv "$1" "{tmp_path}/played"'):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    sounds.Speaker(tmp_path / "sounds").play("win")
    qtbot.waitUntil((tmp_path / "played").exists, timeout=60_000)
    with wave.open(io.BytesIO((tmp_path / "played").read_bytes())) as file:
        assert file.getnframes() / file.getframerate() == pytest.approx(0.99, abs=0.001)
        assert 0.15 < max(memoryview(file.readframes(99_999)).cast("h")) / 32_767 < 0.3


def test_without_qt_the_command_prints_the_install_line(monkeypatch):
    monkeypatch.setitem(sys.modules, "PySide6", None)
    monkeypatch.setattr(sys, "argv", ["wuzi-desktop"])
    with pytest.raises(SystemExit, match=r'pip install "\.\[desktop\]"'):
        runpy.run_path(ROOT / "client/wuzi_client/desktop/command.py")["main"]()


def test_the_catalogs_have_every_sentence_that_the_window_names():
    sections = "|".join({key.partition(".")[0] for key in ENGLISH})
    named = {
        node.value
        for path in (ROOT / "client/wuzi_client/desktop").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Constant) and re.fullmatch(rf"({sections})(\.\w+)+", str(node.value))
    }
    assert "desktop.saved" in named
    # One that ends in an underscore is completed in an f-string.
    assert {key for key in named - ENGLISH.keys() if not key.endswith("_")} == set()
