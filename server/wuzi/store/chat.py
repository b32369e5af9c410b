"""Lines of chat: a game's by room, and those of tournaments and clubs."""

from typing import NamedTuple

from sqlalchemy import Column, ColumnElement, Table, insert, select

from wuzi.store.db.database import Database
from wuzi.store.db.shared_check import SharedCheck
from wuzi.store.db.tables.accounts import blocks, users
from wuzi.store.db.tables.clubs import club_chat_lines
from wuzi.store.db.tables.play import chat_lines
from wuzi.store.db.tables.tournaments import tournament_chat_lines


class ChatRow(NamedTuple):
    id: int
    user_id: int
    name: str
    text: str
    at: int


class ChatStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._with_lines = SharedCheck[str](database, select(chat_lines.c.game_id))

    async def add_line(self, game_id: str, room: str, user_id: int, text: str, now: int) -> int:
        row = insert(chat_lines).values(game_id=game_id, room=room, user_id=user_id, text=text, at=now)
        async with self._database.write() as connection:
            return int((await connection.execute(row.returning(chat_lines.c.id))).scalar_one())

    async def last_lines(self, game_id: str, room: str, reader_id: int, limit: int) -> list[ChatRow]:
        if not await self._with_lines.finds(game_id):
            return []
        in_room = (chat_lines.c.game_id == game_id) & (chat_lines.c.room == room)
        return await _last_lines(self._database, chat_lines, in_room, reader_id, limit)


class RoomStore:
    """The lines of one kind of room. `room` is the column of their table that says which one."""

    def __init__(self, database: Database, room: Column[str]) -> None:
        self._database = database
        self._room = room

    @classmethod
    def of_tournaments(cls, database: Database) -> "RoomStore":
        return cls(database, tournament_chat_lines.c.tournament_id)

    @classmethod
    def of_clubs(cls, database: Database) -> "RoomStore":
        return cls(database, club_chat_lines.c.club_id)

    async def add_line(self, room_id: str, user_id: int, text: str, now: int) -> int:
        lines = self._room.table
        row = insert(lines).values(user_id=user_id, text=text, at=now, **{self._room.name: room_id})
        async with self._database.write(one_statement=True) as connection:
            return int((await connection.execute(row.returning(lines.c.id))).scalar_one())

    async def last_lines(self, room_id: str, reader_id: int, limit: int) -> list[ChatRow]:
        return await _last_lines(self._database, self._room.table, self._room == room_id, reader_id, limit)


async def _last_lines(
    database: Database, lines: Table, in_room: ColumnElement[bool], reader_id: int, limit: int
) -> list[ChatRow]:
    """Oldest first, and none by anyone that the reader has blocked."""
    line, unwanted = lines.c, select(blocks.c.blocked_id).where(blocks.c.user_id == reader_id)
    query = (
        select(line.id, line.user_id, users.c.name, line.text, line.at)
        .join(users)
        .where(in_room, line.user_id.not_in(unwanted))
        .order_by(line.id.desc())
        .limit(limit)
    )
    async with database.read() as connection:
        return sorted(ChatRow(*row) for row in await connection.execute(query))
