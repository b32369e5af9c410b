"""Removing what nobody needs any more, a little at a time so that games are not kept waiting."""

from collections.abc import Container
from contextlib import suppress

from sqlalchemy import ColumnElement, Table, delete, exists, func, select

from wuzi.store.db.database import Conflict, Database
from wuzi.store.db.tables import chat_lines, games, tokens, users

_AT_ONCE = 200


class CleanupStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def idle_guests(self, made_before: int, online: Container[object]) -> None:
        """Guests who never had a game."""
        never_played = [~exists().where(games.c[f"seat{seat}_user_id"] == users.c.id) for seat in (0, 1)]
        # SQLite would give the highest id out again, and a user's id is public.
        not_newest = users.c.id < select(func.max(users.alias().c.id)).scalar_subquery()
        await self._remove(
            users, users.c.guest, users.c.created_at < made_before, not_newest, *never_played, sparing=online
        )

    async def expired_tokens(self, now: int) -> None:
        await self._remove(tokens, tokens.c.expires_at < now)

    async def old_chat(self, before: int) -> None:
        await self._remove(chat_lines, chat_lines.c.at < before)

    async def _remove(
        self, table: Table, *where: ColumnElement[bool], sparing: Container[object] = ()
    ) -> None:
        (key,) = table.primary_key
        async with self._database.read() as connection:
            found = [
                id
                for id in await connection.scalars(select(key).where(*where).limit(100_000))
                if id not in sparing
            ]
        for start in range(0, len(found), _AT_ONCE):
            with suppress(Conflict):  # a guest has just begun a game; the rest go next time
                async with self._database.write() as connection:
                    await connection.execute(
                        delete(table).where(key.in_(found[start : start + _AT_ONCE]), *where)
                    )
