"""Notices that a game has ended or was voided. In that transaction, a trigger leaves one for each handler."""

from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import bindparam, delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.db.database import Database, upsert
from wuzi.store.db.shared_read import SharedRead
from wuzi.store.db.tables.play import game_notices, games, notice_handlers
from wuzi.store.games import SUMMARIES, Summary, read_summary
from wuzi.system.pacing import paced

_notice, _earlier = game_notices.c, game_notices.alias("earlier").c
# A node is still seeing to a game that has only just ended there. Nobody is seeing to a void.
_IS_LEFT_OVER = (games.c.ended_at <= bindparam("ended_by")) | games.c.voided
_WITH_NOTICES = select(notice_handlers.c.name).where(
    select(_notice.id)
    .where(_notice.handler == notice_handlers.c.name)
    .where(select(_IS_LEFT_OVER).where(games.c.id == _notice.game_id).scalar_subquery())
    .exists()
)
_HAS_TO_WAIT = exists().where(
    _earlier.game_id == _notice.game_id, _earlier.handler == _notice.handler, _earlier.id < _notice.id
)
_DUE = (
    SUMMARIES.add_columns(_notice.id.label("notice_id"), _notice.kind, _notice.failures)
    .join(game_notices, _notice.game_id == games.c.id)
    .where(_notice.handler == bindparam("handler"), _IS_LEFT_OVER, ~_HAS_TO_WAIT)
    .where(_notice.retry_at.is_(None) | (_notice.retry_at <= bindparam("now")))
    .order_by(_notice.id)
    .limit(bindparam("limit"))
)
_IDS: Any = bindparam("ids", expanding=True)
_UNTRIED = (
    select(_notice.handler, _notice.id, _notice.game_id)
    .where(_notice.game_id.in_(_IDS), _notice.kind == "ended", _notice.failures == 0)
    .order_by(_notice.id)
)
_GAMES = SUMMARIES.where(games.c.id.in_(_IDS))
_REMOVE = delete(game_notices).where(_notice.id.in_(_IDS))


@dataclass(frozen=True, slots=True)
class GameNotice:
    """`game` is as it stands now, so it may be void already when its end is handled."""

    id: int
    kind: Literal["ended", "voided"]
    game: Summary
    failures: int


class AlreadyHandled(Exception):
    """Another node has acted on the notice, or on one of them, and nothing was written."""


@asynccontextmanager
async def acting_on(database: Database, *notices: GameNotice) -> AsyncIterator[AsyncConnection]:
    """A transaction that also removes the notices, so that what it writes is written exactly once."""
    async with database.write() as connection:
        removed = await connection.execute(_REMOVE, {"ids": [notice.id for notice in notices]})
        if removed.rowcount < len(notices):
            raise AlreadyHandled
        yield connection


class NoticeStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._untried = SharedRead(self._read_untried)

    async def add_handler(self, name: str) -> None:
        """From now on, every game that ends on any node leaves a notice for this handler."""
        async with self._database.write(one_statement=True) as connection:
            await connection.execute(
                upsert(connection, notice_handlers).values(name=name).on_conflict_do_nothing()
            )

    async def handlers_with_notices(self, ended_by: int) -> set[str]:
        async with self._database.read() as connection:
            return set(await connection.scalars(_WITH_NOTICES, {"ended_by": ended_by}))

    async def untried(self, handler: str, game_ids: Sequence[str]) -> list[GameNotice]:
        """The notices of these games' ends. Handlers that ask about the same games share the queries."""
        return (await self._untried.get(tuple(game_ids)) or {}).get(handler, [])

    async def _read_untried(
        self, pages: list[tuple[str, ...]]
    ) -> dict[tuple[str, ...], dict[str, list[GameNotice]]]:
        found = {page: dict[str, list[GameNotice]]() for page in pages}
        for page, by_handler in found.items():
            async with self._database.read() as connection:
                notices = await connection.execute(_UNTRIED, {"ids": page})
                rows = await connection.execute(_GAMES, {"ids": page})
            summaries = {row["id"]: read_summary(row) async for row in paced(rows.mappings())}
            for handler, id, game_id in notices:
                if game_id in summaries:
                    by_handler.setdefault(handler, []).append(GameNotice(id, "ended", summaries[game_id], 0))
        return found

    async def due(self, handler: str, now: int, limit: int, *, ended_by: int) -> list[GameNotice]:
        """Oldest first. A game's later notice waits until its earlier one has been handled."""
        values = {"handler": handler, "now": now, "limit": limit, "ended_by": ended_by}
        async with self._database.read() as connection:
            return [
                GameNotice(row["notice_id"], row["kind"], read_summary(row), row["failures"])
                for row in (await connection.execute(_DUE, values)).mappings()
            ]

    async def remove(self, notice_ids: Collection[int]) -> None:
        async with self._database.write(one_statement=True) as connection:
            await connection.execute(_REMOVE, {"ids": list(notice_ids)})

    async def postpone(self, notice: GameNotice, until: int) -> None:
        change = update(game_notices).values(failures=notice.failures + 1, retry_at=until)
        async with self._database.write(one_statement=True) as connection:
            await connection.execute(change.where(game_notices.c.id == notice.id))
