"""Values that several tables share, to and from their columns."""

import json
import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache, lru_cache
from operator import itemgetter
from string import ascii_letters, digits
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import FromClause, Label, RowMapping

from wuzi.rules import DaysPerMove, Settings, Setup, TimeControl
from wuzi.rules.settings import STORED

_SETTINGS = TypeAdapter(Settings)
_SETUP: TypeAdapter[Setup | None] = TypeAdapter(Setup | None)
_SETTINGS_COLUMNS = (
    "rule",
    "size",
    "opening",
    "fouls",
    "rated",
    "clock_initial",
    "clock_increment",
    "clock_days",
)
_plain_settings = itemgetter(*_SETTINGS_COLUMNS)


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
    return User(*_user_values(prefix)(row))


@cache
def _user_values(prefix: str) -> Callable[[RowMapping], tuple[Any, ...]]:
    return itemgetter(*(f"{prefix}__{column}" if prefix else column for column in _USER_FIELDS))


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
    setup = row["setup"]
    return _parse_settings(_plain_settings(row), None if setup is None else json.dumps(setup))


@lru_cache(maxsize=1024)  # most rows share a few settings, and a set-up may have a thousand moves
def _parse_settings(values: tuple[Any, ...], setup: str | None) -> Settings:
    stored = dict(zip(_SETTINGS_COLUMNS, values, strict=True))
    initial, increment, days = (stored.pop(f"clock_{name}") for name in ("initial", "increment", "days"))
    stored["clock"] = None if initial is None else {"initial": initial, "increment": increment}
    if days is not None:
        stored["clock"] = {"days": days}
    stored["setup"] = setup and json.loads(setup)
    return _SETTINGS.validate_json(json.dumps(stored), context=STORED)


def new_id() -> str:
    """An id for a seek and for the game that comes of it. Unguessable, since an invite link is one."""
    return "".join(secrets.choice(ascii_letters + digits) for _ in range(10))


def is_id(text: str) -> bool:
    """Whether `text` is worth a query. PostgreSQL fails, rather than finds nothing, on a NUL."""
    return re.fullmatch(r"[A-Za-z0-9]{1,32}", text) is not None
