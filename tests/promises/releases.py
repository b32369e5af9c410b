"""The folders under `released`, each of which holds what one release offered and stored."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "released"

_SHOWN = 30


@dataclass(frozen=True)
class Release:
    folder: Path

    def __str__(self):
        return self.folder.name

    def read(self, name):
        return json.loads((self.folder / f"{name}.json").read_text("utf-8"))

    def write(self, name, value, *, depth=1):
        """`depth` is how many levels get a line for each entry, so that the file can be read and searched."""
        (self.folder / f"{name}.json").write_text(_lines(value, depth) + "\n", "utf-8")

    def check(self, problems, advice):
        """Fail the test if there are `problems`, with them and with what to do instead."""
        if problems := list(dict.fromkeys(problems)):
            more = [f"and {len(problems) - _SHOWN} more"] if len(problems) > _SHOWN else []
            listed = "".join(f"  - {problem}\n" for problem in problems[:_SHOWN] + more)
            pytest.fail(
                f"This breaks a promise of Wuzi {self}:\n{listed}{advice}\n"
                "Do not edit tests/promises/released. See Compatibility in docs/development.md.",
                pytrace=False,
            )


def releases():
    return [Release(folder) for folder in sorted(FOLDER.iterdir()) if folder.is_dir()]


def migration_hashes(checkout):
    """Read as text, so that a checkout with Windows line ends gives the same."""
    return {
        file.name: hashlib.sha256(file.read_text("utf-8").encode()).hexdigest()
        for file in sorted((checkout / "migrations/versions").glob("*.py"))
    }


def differences(released, current, where):
    """How a JSON value differs from the released one, other than by fields that it has gained."""
    if isinstance(released, dict) and isinstance(current, dict):
        for name, value in released.items():
            if name in current:
                yield from differences(value, current[name], f"{where}.{name}")
            else:
                yield f"{where}.{name} is gone"
    elif isinstance(released, list) and isinstance(current, list):
        if len(released) != len(current):
            yield f"{where} had {len(released)} items and now has {len(current)}"
        for index, pair in enumerate(zip(released, current, strict=False)):
            yield from differences(*pair, f"{where}[{index}]")
    elif released != current or isinstance(released, bool) != isinstance(current, bool):
        yield f"{where} was {_brief(released)} and is now {_brief(current)}"


def _brief(value):
    return json.dumps(value, ensure_ascii=False)[:200]


def _lines(value, depth, indent=""):
    if not (depth and value and isinstance(value, dict | list)):
        return json.dumps(value, ensure_ascii=False)
    inner = indent + " "
    if isinstance(value, list):
        brackets, entries = "[]", [_lines(item, depth - 1, inner) for item in value]
    else:
        brackets = "{}"
        entries = [f"{_lines(key, 0)}: {_lines(item, depth - 1, inner)}" for key, item in value.items()]
    return f"{brackets[0]}\n{inner}" + f",\n{inner}".join(entries) + f"\n{indent}{brackets[1]}"
