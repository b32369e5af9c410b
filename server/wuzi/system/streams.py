"""The process's standard input and output."""

import io
import os
import sys
from typing import BinaryIO


def take_standard_input() -> BinaryIO:
    """The input, for a thread to read. Whatever else looks at standard input finds it empty from now on.

    On Windows, loading NumPy looks at it, and would hang behind a read that is waiting. Nor can Python shut
    down while a thread is reading `sys.stdin`.
    """
    source = os.fdopen(os.dup(0), "rb")
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    return source


def escape_what_cannot_be_printed() -> None:
    """On Windows a pipe or a file has the local code page, which may hold no Chinese."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
