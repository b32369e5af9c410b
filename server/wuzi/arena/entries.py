"""A folder of entries, each named by its file or subfolder."""

from collections import Counter
from pathlib import Path

from wuzi.players.entry import is_python, visible

MAX_ENTRIES = 500
_ARCHIVES = ".zip", ".rar", ".7z", ".tar", ".gz", ".tgz"


def entry_name(path: Path) -> str:
    return path.stem if is_python(path) else path.name


def read_entries(folder: Path) -> list[str]:
    """The players in it. Raises ValueError rather than leave out somebody's work."""
    try:
        contents = visible(folder)
    except OSError as error:
        raise ValueError(f"The entries in {folder} cannot be read: {error.strerror}.") from None
    entries = [path for path in contents if path.is_dir() or is_python(path)]
    names = Counter(map(entry_name, entries))
    if packed := [
        p.name for p in contents if p.suffix.lower() in _ARCHIVES and p.name.split(".")[0] not in names
    ]:
        raise ValueError(f"Unpack {', '.join(packed)} in {folder} first, each into a folder of its name.")
    if twice := [name for name, count in names.items() if count > 1]:
        raise ValueError(f"{folder} has both a file and a folder for {', '.join(twice)}. Keep one.")
    if not entries:
        raise ValueError(f"{folder} has no entries. Each is a file NAME.py or a folder NAME.")
    if len(entries) > MAX_ENTRIES:
        raise ValueError(f"{folder} has {len(entries)} entries, and a contest takes {MAX_ENTRIES}.")
    return [f"entry:{path}" for path in entries]


def other_files(folder: Path) -> list[str]:
    """What is no entry, such as a notebook. It may still be somebody's work."""
    files = (path for path in visible(folder) if not path.is_dir() and not is_python(path))
    return [path.name for path in files if path.suffix.lower() not in _ARCHIVES]
