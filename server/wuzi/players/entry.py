"""A bot as a student hands it in: a Python file, or a folder with whatever it needs."""

import re
from pathlib import Path

from wuzi.players.bot_file import NotABot
from wuzi.system.programs import is_program

_SUBCLASS = re.compile(rb"^class\s.*\(.*Player", re.MULTILINE)


def visible(folder: Path) -> list[Path]:
    """Without what archives, editors and Python leave behind."""
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and not path.is_dir()


def main_file(entry: Path) -> Path:
    """The bot's Python file or Gomocup engine."""
    if not entry.is_dir():
        return entry
    contents = visible(entry)
    sources = list(filter(is_python, contents))
    for candidates in (
        [path for path in sources if path.name.lower() == "bot.py"],
        [path for path in contents if path.name.startswith("pbrain-") and is_program(path)],
        [path for path in sources if _SUBCLASS.search(path.read_bytes())],
        sources,
    ):
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            raise NotABot(f"it could be {' or '.join(path.name for path in candidates)}. Call the one bot.py")
    # Unpacking an archive often leaves one folder inside another.
    if len(contents) == 1 and contents[0].is_dir() and not contents[0].is_symlink():
        return main_file(contents[0])
    raise NotABot("its folder has no Python file, and no program called pbrain-NAME")
