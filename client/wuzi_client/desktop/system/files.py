"""Reading and writing files. These block, so the window calls them in a thread."""

import json
import os
import secrets
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parents[2]


def shared_file(name: str) -> Path:
    """A file or folder that the browser client has too. A wheel carries a copy of the checkout's."""
    client = _PACKAGE.parent
    folders = _PACKAGE / "shared", client / "locales", client / "web/src", client / "web/src/learn"
    return next(folder / name for folder in folders if (folder / name).exists())


def write_whole(path: Path, content: bytes, *, private: bool = False) -> None:
    """A failure halfway leaves the old file as it was. Only its owner can read a `private` file."""
    path = path.resolve()
    mode = 0o600 if private else path.stat().st_mode & 0o777 if path.exists() else 0o666
    draft = path.with_name(f".wuzi-{secrets.token_hex(4)}")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read_entries(path: Path) -> dict[str, Any]:
    """A JSON object, which is empty if the file is missing or damaged."""
    try:
        entries = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return entries if isinstance(entries, dict) else {}


def change_entries(path: Path, changes: dict[str, Any]) -> None:
    """Other entries are kept, since another window may have written them. None removes one."""
    old = read_entries(path)
    new = {key: value for key, value in (old | changes).items() if value is not None}
    if new != old:
        write_whole(path, json.dumps(new, indent=2).encode(), private=True)
