"""The ways to name a player."""

import re
from pathlib import Path
from typing import Literal, NamedTuple

from wuzi.players import LEVELS
from wuzi.players.entry import is_python, main_file

_SAMPLES = ("random", "attacker", "greedy")
_HELP = (
    f"A player is human, random, attacker, greedy, level:1 to level:{max(LEVELS)}, "
    "file.py:Class, entry:PATH or gomocup:PATH"
)


class PlayerSpec(NamedTuple):
    kind: Literal["sample", "level", "file", "gomocup"]
    path: str = ""
    class_name: str = ""

    @classmethod
    def parse(cls, text: str) -> "PlayerSpec":
        if text in _SAMPLES:
            return cls("sample")
        if text in (f"level:{level}" for level in LEVELS):
            return cls("level")
        if match := re.fullmatch(r"gomocup:(.+)", text):
            return cls("gomocup", match[1])
        if match := re.fullmatch(r"(?s)entry:(.+)", text):
            path = main_file(Path(match[1]).expanduser())
            return cls("file" if is_python(path) else "gomocup", str(path))
        if match := re.fullmatch(r"(?i)(.+\.py):(\w+)", text):
            return cls("file", match[1], match[2])
        if text.lower().rstrip(":").endswith(".py"):
            raise ValueError(f"name the class too, as in {text.rstrip(':')}:MyBot")
        raise ValueError(f"there is no such player. {_HELP}")
