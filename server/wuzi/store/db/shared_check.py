"""Sparing the query of a read that seldom finds anything, and that has a limit or an order for each key."""

from typing import Any, Generic

from sqlalchemy import Select, bindparam, union

from wuzi.store.db.database import Database
from wuzi.store.db.shared_read import K, SharedRead


class SharedCheck(Generic[K]):
    """Whether any of the queries, each of which selects one column, has a key among its rows."""

    def __init__(self, database: Database, *queries: Select[Any]) -> None:
        self._database = database
        narrowed = [it.where(it.selected_columns[0].in_(bindparam("keys", expanding=True))) for it in queries]
        self._query = union(*narrowed) if len(narrowed) > 1 else narrowed[0].distinct()
        self._shared = SharedRead(self._read)

    async def finds(self, key: K) -> bool:
        return bool(await self._shared.get(key))

    async def _read(self, keys: list[K]) -> dict[K, bool]:
        async with self._database.read() as connection:
            return dict.fromkeys(await connection.scalars(self._query, {"keys": keys}), True)
