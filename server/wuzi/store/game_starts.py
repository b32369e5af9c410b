"""Which games have lately started for one node's users, without reading those of the rest of the cluster."""

import json
from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Select, Text, bindparam, cast, column, func, or_, select
from sqlalchemy.dialects.postgresql import JSON

from wuzi.store.db.database import Database
from wuzi.store.db.tables.play import games


class GameStart(NamedTuple):
    id: str
    at: int
    user_ids: tuple[int, int]


def _starts_of(users: Select[Any]) -> Select[*tuple[Any, ...]]:
    seats = games.c["seat0_user_id", "seat1_user_id"]
    return select(games.c.id, games.c.started_at, *seats).where(
        games.c.ended_at.is_(None),
        games.c.started_at >= bindparam("since"),
        or_(*(seat.in_(users) for seat in seats)),
    )


# Thousands of users are one JSON parameter, which costs a fraction of what one for each would.
_USERS = bindparam("users", type_=Text)
_STARTS = {
    "sqlite": _starts_of(select(column("value")).select_from(func.json_each(_USERS))),
    "postgresql": _starts_of(select(cast(func.json_array_elements_text(cast(_USERS, JSON)), BigInteger))),
}


class GameStarts:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def since(self, at: int, user_ids: Collection[int]) -> list[GameStart]:
        """Those that are not over."""
        values = {"since": at, "users": json.dumps(list(user_ids))}
        async with self._database.read() as connection:
            rows = await connection.execute(_STARTS[connection.dialect.name], values)
            return [GameStart(id, started_at, (first, second)) for id, started_at, first, second in rows]
