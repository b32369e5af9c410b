"""Programs that tests need from the machine."""

import os
import shutil
import socket
from contextlib import suppress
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


def memory_folder():
    """For scratch databases, if it has room. A disk is slow to flush their files, and to delete them."""
    with suppress(OSError):
        if os.access("/dev/shm", os.W_OK) and shutil.disk_usage("/dev/shm").free > 2 * 2**30:
            return "/dev/shm"
    return None


def server_program(name):
    """Debian keeps these off an ordinary user's PATH."""
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return found or missing(name, f"Install it (apt install {name}, brew install {name}).")
