"""Where the token for each server is kept. These calls block, and may wait for the user."""

from contextlib import suppress
from pathlib import Path

import keyring

from wuzi_client.desktop.system.files import change_entries, read_entries

_SERVICE = "Wuzi"
_OFFLINE = "offline"


class Tokens:
    """Tokens go in the system's keyring, or failing that in a file that only the user can read.

    The token for the window's own server, whose address is None, is always in the file. It opens nothing but
    the database beside it, and so a first game need not begin with a prompt to unlock the keyring.
    """

    def __init__(self, folder: Path) -> None:
        self._file = folder / "tokens.json"

    def get(self, server: str | None) -> str | None:
        with suppress(Exception):  # Each keyring backend has its own exception types.
            if server and (token := keyring.get_password(_SERVICE, server)):
                return token
        token = read_entries(self._file).get(server or _OFFLINE)
        return token if isinstance(token, str) else None

    def put(self, server: str | None, token: str) -> None:
        is_in_keyring = False
        with suppress(Exception):
            if server:
                keyring.set_password(_SERVICE, server, token)
                is_in_keyring = (
                    keyring.get_password(_SERVICE, server) == token
                )  # The null backend stores nothing.
        with suppress(OSError):
            change_entries(self._file, {server or _OFFLINE: None if is_in_keyring else token})
