"""The `wuzi-desktop` command. It imports Qt late, so that it can say when Qt is missing."""

import argparse
import ctypes
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_data_path

from wuzi import __version__
from wuzi.system.streams import escape_what_cannot_be_printed

_INSTALL = 'wuzi-desktop needs Qt. In the folder that you installed Wuzi from, run: pip install ".[desktop]"'
_DISPLAYS = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
# What Qt needs under X11 and a bare system lacks, with Debian's packages. Without one, Qt aborts the process
# and blames libxcb-cursor0, whichever is missing.
_X11_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
}


def main() -> None:
    escape_what_cannot_be_printed()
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
    if _uses_x11() and (missing := [package for name, package in _X11_LIBRARIES.items() if not _loads(name)]):
        sys.exit(
            f"wuzi-desktop: Qt lacks libraries. On Debian and Ubuntu, run: apt install {' '.join(missing)}"
        )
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


def _uses_x11() -> bool:
    default = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    return sys.platform == "linux" and (os.environ.get("QT_QPA_PLATFORM") or default) == "xcb"


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
