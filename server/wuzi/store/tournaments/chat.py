"""Lines of a tournament's chat."""

from sqlalchemy import insert, select

from wuzi.store.chat import ChatRow
from wuzi.store.db.database import Database
from wuzi.store.db.tables import blocks, tournament_chat_lines, users

_line = tournament_chat_lines.c


class TournamentChatStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add_line(self, tournament_id: str, user_id: int, text: str, now: int) -> int:
        row = insert(tournament_chat_lines).values(
            tournament_id=tournament_id, user_id=user_id, text=text, at=now
        )
        async with self._database.write(one_statement=True) as connection:
            return int((await connection.execute(row.returning(_line.id))).scalar_one())

    async def last_lines(self, tournament_id: str, reader_id: int, limit: int) -> list[ChatRow]:
        """Oldest first, and none by anyone that the reader has blocked."""
        unwanted = select(blocks.c.blocked_id).where(blocks.c.user_id == reader_id)
        query = (
            select(_line.id, _line.user_id, users.c.name, _line.text, _line.at)
            .join(users)
            .where(_line.tournament_id == tournament_id, _line.user_id.not_in(unwanted))
            .order_by(_line.id.desc())
            .limit(limit)
        )
        async with self._database.read() as connection:
            return sorted(ChatRow(*row) for row in await connection.execute(query))
