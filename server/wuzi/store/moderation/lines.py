"""Finding and removing a line of chat, in whichever kind of place it was said."""

from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import CompoundSelect, bindparam, delete, exists, select, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.audit import Place
from wuzi.store.chat import ChatRow
from wuzi.store.db.database import Database
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.clubs import club_chat_lines
from wuzi.store.db.tables.play import chat_lines, games
from wuzi.store.db.tables.tournaments import tournament_chat_lines

# For each kind of place: its table of lines, and the columns that name a room. The first is the place's id.
_ROOMS = {
    "game": (chat_lines, ["game_id", "room"]),
    "tournament": (tournament_chat_lines, ["tournament_id"]),
    "club": (club_chat_lines, ["club_id"]),
}


class Excerpt(NamedTuple):
    """A line among its neighbors. `room` is which of a game's two it was said in."""

    place_id: str
    room: str | None
    line: ChatRow
    lines: list[ChatRow]


@cache
def _excerpt(place: str, each_side: int) -> CompoundSelect[*tuple[Any, ...]]:
    """Built once, since that costs more than running it. Its rows are a `ChatRow` and then the room."""
    table, room_columns = _ROOMS[place]
    line, reported, id = table.c, table.alias("reported").c, bindparam("line", type_=table.c.id.type)
    in_room = [
        line[name] == select(reported[name]).where(reported.id == id).scalar_subquery()
        for name in room_columns
    ]
    query = (
        select(line.id, line.user_id, users.c.name, line.text, line.at, *line[*room_columns])
        .join(users)
        .where(*in_room)
    )
    earlier = query.where(line.id < id).order_by(line.id.desc()).limit(each_side)
    later = query.where(line.id >= id).order_by(line.id).limit(each_side + 1)
    return union_all(earlier.subquery().select(), later.subquery().select())


async def remove_line(connection: AsyncConnection, place: str, line: ChatRow) -> bool:
    """False if it is gone. Its time counts too, since SQLite may give a deleted line's id out again."""
    table, _ = _ROOMS[place]
    removal = delete(table).where(table.c.id == line.id, table.c.at == line.at)
    return bool((await connection.execute(removal)).rowcount)


class LineStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def excerpt(self, place: str, line_id: int, each_side: int) -> Excerpt | None:
        async with self._database.read() as connection:
            rows = (await connection.execute(_excerpt(place, each_side), {"line": line_id})).all()
        lines = sorted(ChatRow(*row[:5]) for row in rows)
        found = next((each for each in lines if each.id == line_id), None)
        return found and Excerpt(rows[0][5], rows[0]._mapping.get("room"), found, lines)

    async def still_there(self, place: str, lines: Collection[ChatRow]) -> list[ChatRow]:
        table, _ = _ROOMS[place]
        query = select(table.c.id, table.c.at).where(table.c.id.in_([line.id for line in lines]))
        async with self._database.read() as connection:
            times = {row.id: row.at for row in await connection.execute(query)}
        return [line for line in lines if times.get(line.id) == line.at]

    async def has_spoken(self, user_id: int, place: Place) -> bool:
        """In a tournament's or a club's own chat, or in one of a tournament's games."""
        table, (place_id, *_) = _ROOMS[place.kind]
        in_its_chat = exists().where(table.c.user_id == user_id, table.c[place_id] == place.id)
        in_its_games = exists().where(
            chat_lines.c.user_id == user_id,
            chat_lines.c.game_id == games.c.id,
            games.c.origin == place.kind,
            games.c.origin_id.startswith(f"{place.id}/"),
        )
        async with self._database.read() as connection:
            return bool(await connection.scalar(select(in_its_chat | in_its_games)))
