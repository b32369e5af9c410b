"""Other programs."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

_WINDOWS_PROGRAMS = ".exe", ".com", ".bat", ".cmd"


def is_program(path: str | Path) -> bool:
    path = Path(path)
    if sys.platform == "win32":  # where `os.access` calls every file executable
        return path.is_file() and path.suffix.lower() in _WINDOWS_PROGRAMS
    return path.is_file() and os.access(path, os.X_OK)


def away_from_ctrl_c() -> dict[str, Any]:
    """Options for `Popen`, for a child that its parent will end in good order."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}
