"""Notices that a game has ended or was voided. In that transaction, a trigger leaves one for each handler."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import bindparam, delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.db.database import Database, upsert
from wuzi.store.db.tables.play import game_notices, games, notice_handlers
from wuzi.store.games import SUMMARIES, Summary, read_summary

_WITH_NOTICES = select(notice_handlers.c.name).where(
    exists().where(game_notices.c.handler == notice_handlers.c.name)
)
_notice, _earlier = game_notices.c, game_notices.alias("earlier").c
_HAS_TO_WAIT = exists().where(
    _earlier.game_id == _notice.game_id, _earlier.handler == _notice.handler, _earlier.id < _notice.id
)
_DUE = (
    SUMMARIES.add_columns(_notice.id.label("notice_id"), _notice.kind, _notice.failures)
    .join(game_notices, _notice.game_id == games.c.id)
    .where(_notice.handler == bindparam("handler"), ~_HAS_TO_WAIT)
    .where(_notice.retry_at.is_(None) | (_notice.retry_at <= bindparam("now")))
    .order_by(_notice.id)
    .limit(bindparam("limit"))
)


@dataclass(frozen=True, slots=True)
class GameNotice:
    """`game` is as it stands now, so it may be void already when its end is handled."""

    id: int
    kind: Literal["ended", "voided"]
    game: Summary
    failures: int


class AlreadyHandled(Exception):
    """Another node has acted on the notice, and nothing was written."""


@asynccontextmanager
async def acting_on(database: Database, notice: GameNotice) -> AsyncIterator[AsyncConnection]:
    """A transaction that also removes the notice, so that what it writes is written exactly once."""
    async with database.write() as connection:
        if not (
            await connection.execute(delete(game_notices).where(game_notices.c.id == notice.id))
        ).rowcount:
            raise AlreadyHandled
        yield connection


class NoticeStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add_handler(self, name: str) -> None:
        """From now on, every game that ends on any node leaves a notice for this handler."""
        async with self._database.write(one_statement=True) as connection:
            await connection.execute(
                upsert(connection, notice_handlers).values(name=name).on_conflict_do_nothing()
            )

    async def handlers_with_notices(self) -> set[str]:
        async with self._database.read() as connection:
            return set(await connection.scalars(_WITH_NOTICES))

    async def due(self, handler: str, now: int, limit: int) -> list[GameNotice]:
        """Oldest first. A game's later notice waits until its earlier one has been handled."""
        values = {"handler": handler, "now": now, "limit": limit}
        async with self._database.read() as connection:
            return [
                GameNotice(row["notice_id"], row["kind"], read_summary(row), row["failures"])
                for row in (await connection.execute(_DUE, values)).mappings()
            ]

    async def remove(self, notice_ids: Collection[int]) -> None:
        async with self._database.write(one_statement=True) as connection:
            await connection.execute(delete(game_notices).where(game_notices.c.id.in_(notice_ids)))

    async def postpone(self, notice: GameNotice, until: int) -> None:
        change = update(game_notices).values(failures=notice.failures + 1, retry_at=until)
        async with self._database.write(one_statement=True) as connection:
            await connection.execute(change.where(game_notices.c.id == notice.id))
