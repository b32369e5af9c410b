"""The audit: who did what to whom, why and when. Triggers write the entries for what is done in SQL."""

from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from sqlalchemy import RowMapping, Select, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.db.database import Database, in_pages
from wuzi.store.db.rows import User
from wuzi.store.db.tables.moderation import audit, self_audited


class Actor(NamedTuple):
    """A user on a page, or an operator, who has no `id`."""

    via: Literal["page", "sql", "shell"]
    name: str | None
    id: int | None = None

    @classmethod
    def of(cls, user: User) -> "Actor":
        return cls("page", user.name, user.id)


class Place(NamedTuple):
    """A game, a tournament or a club."""

    kind: str
    id: str
    name: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """The audit is kept for good and every moderator reads it, so it holds no password and no real name."""

    at: int
    actor: Actor
    act: str
    user_id: int | None = None
    user_name: str | None = None
    place: Place | None = None
    detail: str | None = None
    reason: str = ""
    until: int | None = None
    report_id: int | None = None
    id: int = 0

    def about(self, user: User) -> "Entry":
        return replace(self, user_id=user.id, user_name=user.name)


_PLAIN = "at", "act", "user_id", "user_name", "detail", "reason", "until", "report_id"


def read_entry(row: RowMapping) -> Entry:
    actor = Actor(row["via"], row["actor"], row["actor_id"])
    return Entry(id=row["id"], actor=actor, place=read_place(row), **{name: row[name] for name in _PLAIN})


def read_place(row: RowMapping) -> Place | None:
    return None if row["place"] is None else Place(row["place"], row["place_id"], row["place_name"])


def place_columns(place: Place | None) -> dict[str, str | None]:
    return dict(zip(("place", "place_id", "place_name"), place or (None, None, None), strict=True))


async def record(connection: AsyncConnection, entry: Entry) -> Entry:
    """Write an entry inside the transaction that does what it says. Gives it with its id."""
    row = insert(audit).values(_columns(entry))
    return replace(entry, id=(await connection.execute(row.returning(audit.c.id))).scalar_one())


async def record_all(connection: AsyncConnection, entries: Iterable[Entry]) -> None:
    await in_pages(connection, insert(audit), map(_columns, entries))


def _columns(entry: Entry) -> dict[str, object]:
    return {
        "via": entry.actor.via,
        "actor": entry.actor.name,
        "actor_id": entry.actor.id,
        **place_columns(entry.place),
        **{name: getattr(entry, name) for name in _PLAIN},
    }


@asynccontextmanager
async def without_triggers(connection: AsyncConnection) -> AsyncIterator[None]:
    """For changing what the audit's triggers watch, in a transaction that records its own entry."""
    await connection.execute(insert(self_audited).values(yes=True))
    yield
    await connection.execute(delete(self_audited))


class AuditStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def latest(
        self,
        limit: int,
        *,
        user_id: int | None = None,
        actor_id: int | None = None,
        acts: Collection[str] = (),
        before: int | None = None,
    ) -> list[Entry]:
        query = select(audit).order_by(audit.c.id.desc()).limit(limit)
        if user_id:
            query = query.where(audit.c.user_id == user_id)
        if actor_id:
            query = query.where(audit.c.actor_id == actor_id)
        if acts:
            query = query.where(audit.c.act.in_(acts))
        return await self._read(query if before is None else query.where(audit.c.id < before))

    async def by_ids(self, ids: Collection[int]) -> dict[int, Entry]:
        return {entry.id: entry for entry in await self._read(select(audit).where(audit.c.id.in_(ids)))}

    async def _read(self, query: Select[*tuple[Any, ...]]) -> list[Entry]:
        async with self._database.read() as connection:
            return [read_entry(row) for row in (await connection.execute(query)).mappings()]
