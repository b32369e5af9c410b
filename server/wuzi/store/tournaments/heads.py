"""A tournament's own row, to and from its columns."""

from dataclasses import fields

from pydantic import TypeAdapter
from sqlalchemy import RowMapping, select

from wuzi.rules.settings import STORED
from wuzi.store.db.rows import read_settings, read_user, settings_values, user_columns
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.tournaments import tournaments
from wuzi.store.tournaments.values import Head, Pairing, Plan

_PLAN, _PAIRINGS = TypeAdapter(Plan), TypeAdapter(tuple[Pairing, ...])
# The parts of a plan that an operator's queries need. The rest is in the column `options`.
_PLAN_COLUMNS = "name", "format", "rounds", "starts_at"
_HEAD_COLUMNS = [field.name for field in fields(Head) if field.name not in ("plan", "director", "fixed")]

HEADS = select(tournaments, *user_columns(users, "director")).join(
    users, tournaments.c.director_id == users.c.id
)


def head_values(head: Head) -> dict[str, object]:
    return {
        **{name: getattr(head, name) for name in _HEAD_COLUMNS},
        **{name: getattr(head.plan, name) for name in _PLAN_COLUMNS},
        **settings_values(head.plan.settings),
        "options": _PLAN.dump_python(head.plan, mode="json", exclude={*_PLAN_COLUMNS, "settings", "club"}),
        "club_id": head.plan.club,
        "director_id": head.director.id,
        "fixed": _PAIRINGS.dump_python(head.fixed, mode="json"),
    }


def read_head(row: RowMapping) -> Head:
    plan = row["options"] | {name: row[name] for name in _PLAN_COLUMNS}
    plan |= {"settings": read_settings(row), "club": row["club_id"]}
    return Head(
        **{name: row[name] for name in _HEAD_COLUMNS},
        plan=_PLAN.validate_python(plan, context=STORED),
        director=read_user(row, "director"),
        fixed=_PAIRINGS.validate_python(row["fixed"]),
    )
