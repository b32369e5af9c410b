"""The `wuzi-desktop` command. It imports Qt late, so that it can say when Qt is missing."""

import argparse
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_data_path

from wuzi import __version__

_INSTALL = 'wuzi-desktop needs Qt. In the folder that you installed Wuzi from, run: pip install ".[desktop]"'
_DISPLAYS = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"


def main() -> None:
    parser = argparse.ArgumentParser(prog="wuzi-desktop", description="Play Gomoku and Renju in a window.")
    parser.add_argument("subject", nargs="?", metavar="FILE_OR_LINK", help="a record, or a link to a game")
    parser.add_argument(
        "--data-folder",
        type=Path,
        default=user_data_path("wuzi", appauthor=False) / "desktop",
        metavar="FOLDER",
        help="where preferences and offline games are kept (default: %(default)s)",
    )
    parser.add_argument("--version", action="version", version=__version__)
    arguments = parser.parse_args()

    if not (find_spec("PySide6") and find_spec("keyring")):
        sys.exit(_INSTALL)
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAYS)):
        sys.exit("wuzi-desktop: there is no display to open a window on. `wuzi serve` needs none.")
    try:
        from wuzi_client.desktop.event_loop import run
    except ImportError as error:
        sys.exit(f"wuzi-desktop: Qt cannot be loaded: {error}. docs/desktop.md lists what it needs.")

    folder = arguments.data_folder.expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        sys.exit(f"wuzi-desktop: cannot use the folder {folder}: {error.strerror}.")
    run(folder, arguments.subject)
