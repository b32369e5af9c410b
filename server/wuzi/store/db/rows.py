"""Values that several tables share, to and from their columns."""

import json
import re
import secrets
from dataclasses import dataclass, fields
from functools import lru_cache
from string import ascii_letters, digits
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import FromClause, Label, RowMapping

from wuzi.rules import DaysPerMove, Settings, Setup, TimeControl
from wuzi.rules.settings import STORED

_SETTINGS = TypeAdapter(Settings)
_SETUP: TypeAdapter[Setup | None] = TypeAdapter(Setup | None)


@dataclass(frozen=True, slots=True)
class User:
    """A person, somebody's `bot`, or the computer: one of its levels, or an `engine` of the operator's."""

    id: int
    name: str
    guest: bool
    computer_level: int | None = None
    engine: str | None = None
    bot: bool = False

    @property
    def is_computer(self) -> bool:
        return bool(self.computer_level or self.engine)


_USER_FIELDS = [field.name for field in fields(User)]


def user_columns(table: FromClause, prefix: str) -> list[Label[Any]]:
    return [table.c[column].label(f"{prefix}__{column}") for column in _USER_FIELDS]


def read_user(row: RowMapping, prefix: str = "") -> User:
    return User(*(row[f"{prefix}__{column}" if prefix else column] for column in _USER_FIELDS))


def settings_values(settings: Settings) -> dict[str, object]:
    clock = settings.clock
    return {
        "rule": settings.rule.value,
        "size": settings.size,
        "opening": settings.opening.value,
        "fouls": settings.fouls,
        "clock_initial": clock.initial if isinstance(clock, TimeControl) else None,
        "clock_increment": clock.increment if isinstance(clock, TimeControl) else None,
        "clock_days": clock.days if isinstance(clock, DaysPerMove) else None,
        "rated": settings.rated,
        "setup": _SETUP.dump_python(settings.setup, mode="json"),
    }


def read_settings(row: RowMapping) -> Settings:
    stored = {name: row[name] for name in ("rule", "size", "opening", "fouls", "rated", "setup")}
    clock = {"initial": row["clock_initial"], "increment": row["clock_increment"]}
    stored["clock"] = None if clock["initial"] is None else clock
    if row["clock_days"] is not None:
        stored["clock"] = {"days": row["clock_days"]}
    return _parse_settings(json.dumps(stored))


@lru_cache(maxsize=1024)  # every open seek is read each second, and a set-up may have a thousand moves
def _parse_settings(text: str) -> Settings:
    return _SETTINGS.validate_json(text, context=STORED)


def new_id() -> str:
    """An id for a seek and for the game that comes of it. Unguessable, since an invite link is one."""
    return "".join(secrets.choice(ascii_letters + digits) for _ in range(10))


def is_id(text: str) -> bool:
    """Whether `text` is worth a query. PostgreSQL fails, rather than finds nothing, on a NUL."""
    return re.fullmatch(r"[A-Za-z0-9]{1,32}", text) is not None
