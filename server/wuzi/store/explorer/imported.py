"""Collections of records that operators have imported."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import RowMapping, func, insert, select

from wuzi.records import Record
from wuzi.rules import Rule, Setup
from wuzi.rules.opening_names import opening_name_of
from wuzi.store.db.database import Database, in_pages
from wuzi.store.db.tables.explorer import explorer_games, explorer_players, imported_games
from wuzi.store.explorer import index
from wuzi.store.explorer.entries import RESULTS, Entry, named_player
from wuzi.store.explorer.positions import steps_of

_SETUP = TypeAdapter(Setup)
_REMOVED_AT_ONCE = 10
_imported = imported_games.c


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
            await index.lock(connection)
            ids = await index.add(connection, [game.entry for game in games])
            new = (rows[source] | {"id": id, "collection": collection} for source, id in ids.items())
            await in_pages(connection, insert(imported_games), new)
        return len(ids)

    async def remove_some(self, collection: str) -> int:
        """Gives how many games were found, which is 0 once the collection is gone."""
        some = select(explorer_games, *_imported["black", "white", "winner", "setup"]).join(imported_games)
        async with self._database.read() as connection:
            rows = await connection.execute(
                some.where(_imported.collection == collection).limit(_REMOVED_AT_ONCE)
            )
        entries = {row["id"]: _entry(row) for row in rows.mappings()}
        if entries:
            async with self._database.write() as connection:
                await index.remove(connection, entries)
        return len(entries)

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
        theirs = select(explorer_players.c.game).where(explorer_players.c.player == named_player(name))
        async with self._database.read() as connection:
            return await connection.scalar(theirs.limit(1)) is not None


def _entry(row: RowMapping) -> Entry:
    rule, size = Rule(row["rule"]), row["size"]
    return Entry(
        players=(named_player(row["black"]), named_player(row["white"])),
        rule=rule,
        size=size,
        band=row["band"],
        day=row["day"],
        result=RESULTS.index(row["winner"]),
        steps=list(steps_of(rule, size, _SETUP.validate_python(row["setup"]))),
    )


def _row(game: ImportedGame) -> dict[str, object]:
    record, line = game.record, game.line
    return {
        "black": record.black,
        "white": record.white,
        "black_rating": game.ratings[0],
        "white_rating": game.ratings[1],
        "winner": record.winner,
        "event": record.event,
        "date": game.date,
        "opening_name": opening_name_of([*map(str, line.moves[:3])], record.size, line),
        "setup": _SETUP.dump_python(line, mode="json"),
        "record": zlib.compress(game.json),
    }
