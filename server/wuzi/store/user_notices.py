"""What a user has yet to be told. A notice stays until they acknowledge it."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Select, delete, insert, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.audit import Entry, Place, place_columns, read_place
from wuzi.store.db.database import Database
from wuzi.store.db.tables.accounts import user_changes, users
from wuzi.store.db.tables.moderation import user_notices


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


class UserNoticeStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def waiting(self, user_id: int, limit: int) -> list[NoticeRow]:
        """The latest ones, oldest first."""
        query = select(user_notices).where(user_notices.c.user_id == user_id)
        async with self._database.read() as connection:
            rows = await connection.execute(query.order_by(user_notices.c.id.desc()).limit(limit))
        return sorted(
            NoticeRow(row.id, row.kind, row.at, row.reason, row.detail, row.until, read_place(row._mapping))
            for row in rows
        )

    async def remove(self, user_id: int, notice_id: int) -> bool:
        own = delete(user_notices).where(user_notices.c.id == notice_id, user_notices.c.user_id == user_id)
        async with self._database.write(one_statement=True) as connection:
            return bool((await connection.execute(own)).rowcount)
