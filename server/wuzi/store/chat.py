"""Lines of chat, by game and room."""

from typing import NamedTuple

from sqlalchemy import insert, select

from wuzi.store.db.database import Database
from wuzi.store.db.tables import blocks, chat_lines, users


class ChatRow(NamedTuple):
    id: int
    user_id: int
    name: str
    text: str
    at: int


class ChatStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add_line(self, game_id: str, room: str, user_id: int, text: str, now: int) -> int:
        row = insert(chat_lines).values(game_id=game_id, room=room, user_id=user_id, text=text, at=now)
        async with self._database.write() as connection:
            return int((await connection.execute(row.returning(chat_lines.c.id))).scalar_one())

    async def last_lines(self, game_id: str, room: str, reader_id: int, limit: int) -> list[ChatRow]:
        """Oldest first, and none by anyone that the reader has blocked."""
        line, unwanted = chat_lines.c, select(blocks.c.blocked_id).where(blocks.c.user_id == reader_id)
        query = (
            select(line.id, line.user_id, users.c.name, line.text, line.at)
            .join(users)
            .where(line.game_id == game_id, line.room == room, line.user_id.not_in(unwanted))
        )
        async with self._database.read() as connection:
            return sorted(
                ChatRow(*row) for row in await connection.execute(query.order_by(line.id.desc()).limit(limit))
            )
