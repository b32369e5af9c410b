import json
import os
from itertools import count

import keyring.backend
import keyring.core
import pytest
from PySide6.QtCore import QSettings

from tests.desktop.person import Person
from tests.support.process import ServerProcess
from wuzi_client.desktop.system.sounds import Speaker

os.environ["QT_QPA_PLATFORM"] = "offscreen"


class MemoryKeyring(keyring.backend.KeyringBackend):
    priority = 0

    def __init__(self):
        self.tokens = {}

    def get_password(self, service, username):
        return self.tokens.get((service, username))

    def set_password(self, service, username, password):
        self.tokens[service, username] = password


@pytest.fixture(autouse=True)
def vault(monkeypatch):
    monkeypatch.setattr(keyring.core, "_keyring_backend", vault := MemoryKeyring())
    return vault


@pytest.fixture
def heard(monkeypatch):
    sounds = []
    monkeypatch.setattr(Speaker, "play", lambda _, sound: sounds.append(sound))
    return sounds


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared, so each test has users of its own, and leaves no public seek."""
    with ServerProcess(f"sqlite:///{tmp_path_factory.mktemp('desktop')}/wuzi.db") as server:
        yield server


@pytest.fixture
def launch(qtbot, tmp_path, monkeypatch, heard, _no_settings_from_the_shell):
    """Opens a window. Its own server has no computer, unless the test sets WUZI_COMPUTER."""
    monkeypatch.setenv("WUZI_COMPUTER", "false")
    for format in QSettings.Format.NativeFormat, QSettings.Format.IniFormat:  # where file dialogs remember
        QSettings.setPath(format, QSettings.Scope.UserScope, str(tmp_path))
    people = []

    def launch(file_or_link=None, *, home="home", **preferences):
        folder = tmp_path / home
        if not folder.exists():
            folder.mkdir()
            (folder / "preferences.json").write_text(json.dumps({"language": "en"} | preferences))
        people.append(Person(folder, file_or_link))
        return people[-1]

    yield launch
    for person in people:
        person.leave()


@pytest.fixture
def online(launch, server, vault):
    """Another guest on the shared server, as if at another computer."""
    homes = count()

    def online(file_or_link=None, **preferences):
        vault.tokens.clear()
        person = launch(file_or_link, home=f"guest-{next(homes)}", server=server.url, **preferences)
        person.name = person.until(lambda: person.app.connection.client).user.name
        return person

    return online


@pytest.fixture
def match(online):
    """Black's window and White's, in a game by the settings that these buttons choose."""

    def match(*choices, **wishes):
        first, second = online(wishes={"seat": 0} | wishes), online()
        first.press(*choices)
        first.fill("A player's name", second.name, enter=True)
        second.sees(f"{first.name} challenges you")
        second.press("Accept")
        first.sees("Your turn")
        second.sees(f"Waiting for {first.name}")
        return first, second

    return match
