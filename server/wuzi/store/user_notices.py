"""What a user has yet to be told. A notice stays until they acknowledge it."""

from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, case, delete, func, insert, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.audit import Entry, Place, place_columns, read_place
from wuzi.store.db.database import Database
from wuzi.store.db.shared_check import SharedCheck
from wuzi.store.db.tables.accounts import user_changes, users
from wuzi.store.db.tables.moderation import user_notices

Sorts = tuple[tuple[str, ...], ...]


class NoticeRow(NamedTuple):
    id: int
    kind: str
    at: int
    reason: str
    detail: str | None
    until: int | None
    place: Place | None


async def tell(connection: AsyncConnection, user_ids: Collection[int] | Select[int], entry: Entry) -> None:
    """Leave a notice of an act, without its actor, for those of the users who can read one."""
    said = {name: getattr(entry, name) for name in ("at", "reason", "detail", "until")}
    said |= {"kind": entry.act, **place_columns(entry.place)}
    readers = select(users.c.id).where(
        users.c.id.in_(user_ids), ~users.c.deleted, users.c.computer_level.is_(None), users.c.engine.is_(None)
    )
    # Two statements however many they are, since a club has up to a thousand members.
    values = (literal(value, user_notices.c[name].type) for name, value in said.items())
    await connection.execute(
        insert(user_notices).from_select(["user_id", *said], readers.add_columns(*values))
    )
    await connection.execute(insert(user_changes).from_select(["user_id"], readers))  # so that it is pushed


@cache  # every page asks when it connects, and building a statement costs more than running it
def _latest_of_each(sorts: Sorts) -> Select[*tuple[Any, ...]]:
    sort = case(*((user_notices.c.kind.in_(kinds), number) for number, kinds in enumerate(sorts)))
    rank = func.row_number().over(partition_by=sort, order_by=user_notices.c.id.desc()).label("rank")
    own = select(user_notices, rank).where(user_notices.c.user_id == bindparam("user")).subquery()
    return select(own).where(own.c.rank <= bindparam("limit"))


class UserNoticeStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._with_notices = SharedCheck[int](database, select(user_notices.c.user_id))

    async def waiting(self, user_id: int, limit: int) -> list[NoticeRow]:
        """The latest ones, oldest first."""
        if not await self._with_notices.finds(user_id):
            return []
        query = select(user_notices).where(user_notices.c.user_id == user_id)
        return await self._read(query.order_by(user_notices.c.id.desc()).limit(limit))

    async def latest_of_each(self, user_id: int, sorts: Sorts, limit: int) -> list[NoticeRow]:
        """Up to `limit` of each sort, which is some kinds of notice, and as many of all other kinds."""
        if not await self._with_notices.finds(user_id):
            return []
        return await self._read(_latest_of_each(sorts), user=user_id, limit=limit)

    async def _read(self, query: Select[*tuple[Any, ...]], **values: object) -> list[NoticeRow]:
        async with self._database.read() as connection:
            rows = await connection.execute(query, values)
        return sorted(
            NoticeRow(row.id, row.kind, row.at, row.reason, row.detail, row.until, read_place(row._mapping))
            for row in rows
        )

    async def remove(self, user_id: int, notice_id: int) -> bool:
        own = delete(user_notices).where(user_notices.c.id == notice_id, user_notices.c.user_id == user_id)
        async with self._database.write(one_statement=True) as connection:
            return bool((await connection.execute(own)).rowcount)
