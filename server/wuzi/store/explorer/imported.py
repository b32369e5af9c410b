"""Collections of records that operators have imported."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import func, insert, select

from wuzi.records import Record
from wuzi.rules import Rule, Setup
from wuzi.rules.opening_names import opening_name_of
from wuzi.store.db.database import Database, in_pages
from wuzi.store.db.tables.explorer import explorer_games, imported_games
from wuzi.store.explorer import index
from wuzi.store.explorer.entries import Entry
from wuzi.store.explorer.positions import steps_of
from wuzi.store.users import name_key

_SETUP = TypeAdapter(Setup)
_REMOVED_AT_ONCE = 10
_imported, _game = imported_games.c, explorer_games.c


@dataclass(frozen=True, slots=True, kw_only=True)
class ImportedGame:
    """`line` is the record's main line, and `json` the whole of it as a client gets it."""

    entry: Entry
    record: Record
    line: Setup
    ratings: tuple[int | None, int | None]
    date: str
    json: bytes


class Collection(NamedTuple):
    name: str
    games: int


class ImportedGames:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, collection: str, games: Sequence[ImportedGame]) -> int:
        """Gives how many of them were new."""
        # Of two copies of a game, the first is kept.
        rows = {game.entry.fingerprint: _row(game) for game in reversed(games)}
        async with self._database.write() as connection:
            ids = await index.add(connection, [game.entry for game in games])
            new = (rows[source] | {"id": id, "collection": collection} for source, id in ids.items())
            await in_pages(connection, insert(imported_games), new)
        return len(ids)

    async def remove_some(self, collection: str) -> int:
        """Gives how many games were found, which is 0 once the collection is gone."""
        some = select(_game.id, _game.rule, _game.size, _imported.setup).join(imported_games)
        async with self._database.read() as connection:
            rows = await connection.execute(
                some.where(_imported.collection == collection).limit(_REMOVED_AT_ONCE)
            )
        steps = {
            id: list(steps_of(Rule(rule), size, _SETUP.validate_python(line)))
            for id, rule, size, line in rows
        }
        if steps:
            async with self._database.write() as connection:
                await index.remove(connection, steps)
        return len(steps)

    async def collections(self) -> list[Collection]:
        query = select(_imported.collection, func.count()).group_by(_imported.collection)
        async with self._database.read() as connection:
            return sorted(Collection(*row) for row in await connection.execute(query))

    async def json(self, id: int) -> bytes | None:
        async with self._database.read() as connection:
            packed = await connection.scalar(select(_imported.record).where(_imported.id == id))
        return packed and zlib.decompress(packed)

    async def has_player(self, name: str) -> bool:
        if not name.isprintable():
            return False
        is_theirs = (_imported.black_key == name_key(name)) | (_imported.white_key == name_key(name))
        async with self._database.read() as connection:
            return await connection.scalar(select(_imported.id).where(is_theirs).limit(1)) is not None


def _row(game: ImportedGame) -> dict[str, object]:
    record, line = game.record, game.line
    return {
        "black": record.black,
        "white": record.white,
        "black_key": name_key(record.black),
        "white_key": name_key(record.white),
        "black_rating": game.ratings[0],
        "white_rating": game.ratings[1],
        "event": record.event,
        "date": game.date,
        "opening_name": opening_name_of([*map(str, line.moves[:3])], record.size, line),
        "setup": _SETUP.dump_python(line, mode="json"),
        "record": zlib.compress(game.json),
    }
