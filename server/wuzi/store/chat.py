"""Chat, and who has blocked whom."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select

from wuzi.store.db.database import Database, upsert
from wuzi.store.db.tables import blocks, chat_lines, users

_FEUDS_OF = select(blocks).where(
    (blocks.c.user_id == bindparam("user")) | (blocks.c.blocked_id == bindparam("user"))
)


class Line(NamedTuple):
    id: int
    user_id: int
    name: str
    text: str
    at: int


class SocialStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add_line(self, game_id: str, room: str, user_id: int, text: str, now: int) -> int:
        row = insert(chat_lines).values(game_id=game_id, room=room, user_id=user_id, text=text, at=now)
        async with self._database.write() as connection:
            return int((await connection.execute(row.returning(chat_lines.c.id))).scalar_one())

    async def last_lines(self, game_id: str, room: str, reader_id: int, limit: int) -> list[Line]:
        """Oldest first, and none by anyone that the reader has blocked."""
        line, unwanted = chat_lines.c, select(blocks.c.blocked_id).where(blocks.c.user_id == reader_id)
        query = (
            select(line.id, line.user_id, users.c.name, line.text, line.at)
            .join(users)
            .where(line.game_id == game_id, line.room == room, line.user_id.not_in(unwanted))
        )
        async with self._database.read() as connection:
            return sorted(
                Line(*row) for row in await connection.execute(query.order_by(line.id.desc()).limit(limit))
            )

    async def block(self, user_id: int, blocked_id: int) -> None:
        async with self._database.write() as connection:
            row = upsert(connection, blocks).values(user_id=user_id, blocked_id=blocked_id)
            await connection.execute(row.on_conflict_do_nothing())

    async def unblock(self, user_id: int, blocked_id: int) -> None:
        async with self._database.write() as connection:
            await connection.execute(
                delete(blocks).where(blocks.c.user_id == user_id, blocks.c.blocked_id == blocked_id)
            )

    async def blocked_names(self, user_id: int) -> list[str]:
        query = (
            select(users.c.name)
            .join(blocks, blocks.c.blocked_id == users.c.id)
            .where(blocks.c.user_id == user_id)
        )
        async with self._database.read() as connection:
            return list(await connection.scalars(query.order_by(users.c.name_key)))

    async def blockers_of(self, user_id: int) -> set[int]:
        async with self._database.read() as connection:
            return set(
                await connection.scalars(select(blocks.c.user_id).where(blocks.c.blocked_id == user_id))
            )

    async def foes_of(self, user_id: int) -> set[int]:
        """Everyone who has blocked the user, or whom the user has blocked."""
        async with self._database.read() as connection:
            return {
                each for row in await connection.execute(_FEUDS_OF, {"user": user_id}) for each in row
            } - {user_id}

    async def feuds(self, user_ids: Collection[int]) -> set[frozenset[int]]:
        """The pairs among these users in which either has blocked the other."""
        if len(set(user_ids)) < 2:
            return set()
        query = select(blocks).where(blocks.c.user_id.in_(user_ids), blocks.c.blocked_id.in_(user_ids))
        async with self._database.read() as connection:
            return {frozenset(row) for row in await connection.execute(query)}
