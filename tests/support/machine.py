"""Programs that tests need from the machine."""

import os
import shutil
import socket
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def missing(what, how):
    """Skip a test for want of a program. In CI nothing may be skipped."""
    message = f"{what} was not found. {how}"
    if os.environ.get("CI") == "true":
        pytest.fail(message, pytrace=False)
    pytest.skip(message)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def server_program(name):
    """Debian keeps these off an ordinary user's PATH."""
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return found or missing(name, f"Install it (apt install {name}, brew install {name}).")
