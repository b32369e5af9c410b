"""Adding games to the index and taking them out, inside the caller's transaction.

A position becomes popular when more than `POPULAR` games have passed through it. From then on it has counts,
by month, by year and for all time, and for each least rating. So no query has to add up many games.
"""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Literal

from sqlalchemy import (
    ColumnElement,
    Executable,
    Integer,
    Subquery,
    and_,
    bindparam,
    case,
    delete,
    func,
    insert,
    literal_column,
    select,
    true,
    union_all,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.db.database import in_pages, upsert_in
from wuzi.store.db.json_rows import as_numbers, as_rows, is_among_numbers, whole_number_rows
from wuzi.store.db.tables.explorer import (
    explorer_counts,
    explorer_games,
    explorer_players,
    explorer_positions,
)
from wuzi.store.explorer.entries import BANDS, Entry

POPULAR = 256
# Callers put about this many positions into one transaction, which on SQLite keeps every move waiting.
POSITIONS_AT_ONCE = 400
# Any others become popular with the next game that reaches them.
_PROMOTED_AT_ONCE = 16
_LOCK = int.from_bytes(b"explorer")

_position, _count = explorer_positions.c, explorer_counts.c
_IS_THE_ROW = [column == bindparam(f"row_{column.name}") for column in explorer_positions.primary_key]
_TAKE_LOCK = select(func.pg_advisory_xact_lock(_LOCK))
_ADD_PLAYERS = insert(explorer_players)


def _tally(result: ColumnElement[int]) -> list[ColumnElement[int]]:
    one, zero = literal_column("1", Integer), literal_column("0", Integer)
    return [func.sum(case((result == literal_column(str(each)), one), else_=zero)) for each in range(3)]


TALLY = _tally(_position.result)


async def lock(connection: AsyncConnection) -> None:
    """One writer at a time, or a position that is becoming popular could miss a game."""
    if connection.dialect.name == "postgresql":
        await connection.execute(_TAKE_LOCK)


async def popular_among(connection: AsyncConnection, keys: Collection[int]) -> set[int]:
    return set(await connection.scalars(_finding_popular(connection.dialect.name), as_numbers(keys)))


async def add(connection: AsyncConnection, entries: Sequence[Entry]) -> dict[str, int]:
    """Take the `lock` first. Gives the ids of the games that were new, by `game_id` or `fingerprint`."""
    if not entries:
        return {}
    dialect = connection.dialect.name
    by_source = dict[str | None, Entry]()
    for entry in entries:
        by_source.setdefault(entry.game_id or entry.fingerprint, entry)
    names = "game_id", "fingerprint", "rule", "size", "band", "day"
    games = [{name: getattr(entry, name) for name in names} for entry in by_source.values()]
    added = await connection.execute(_adding_games(dialect), games)
    ids: dict[str, int] = dict(added.all())
    if not ids:
        return ids
    rows = [row for source, id in ids.items() for row in _position_rows(id, by_source[source])]
    await connection.execute(_adding_positions(dialect), as_rows(rows))
    players = (row for source, id in ids.items() for row in _player_rows(id, by_source[source]))
    await in_pages(connection, _ADD_PLAYERS, players)
    keys = {key for key, *_ in rows}
    popular = await popular_among(connection, keys)
    if counted := [row for row in rows if row[0] in popular]:
        await connection.execute(_counting(dialect, "given rows"), as_rows(counted) | {"sign": 1})
    crowded = await connection.scalars(
        _finding_crowded(dialect), as_numbers(keys - popular) | {"most": POPULAR}
    )
    promoted = [{"row_key": key, "sign": 1} for key in crowded]
    await in_pages(connection, _counting(dialect, "whole position"), promoted)
    return ids


async def remove(connection: AsyncConnection, entries: dict[int, Entry]) -> None:
    """Take out the games with these ids, if they are still there."""
    await lock(connection)
    game = explorer_games.c
    removed = await connection.execute(
        delete(explorer_games).where(game.id.in_(entries)).returning(game.id, game.band, game.day)
    )
    games = removed.all()
    rows = [
        _named({"key": step.key, "band": band, "day": day, "game": id})
        for id, band, day in games
        for step in entries[id].steps
    ]
    popular = await popular_among(connection, {row["row_key"] for row in rows})
    counted = (row | {"sign": -1} for row in rows if row["row_key"] in popular)
    await in_pages(connection, _counting(connection.dialect.name, "one stored row"), counted)
    await in_pages(connection, delete(explorer_positions).where(*_IS_THE_ROW), rows)
    is_the_row = (column == bindparam(column.name) for column in explorer_players.primary_key)
    players = (row for id, _, _ in games for row in _player_rows(id, entries[id]))
    await in_pages(connection, delete(explorer_players).where(*is_the_row), players)
    periods = {period for _, _, day in games for period in (0, day // 10_000, day // 100)}
    is_touched = _count.key.in_(popular), _count.min_rating.in_(BANDS), _count.period.in_(periods)
    await connection.execute(
        delete(explorer_counts).where(*is_touched, _count.black + _count.draws + _count.white == 0)
    )


def _position_rows(id: int, entry: Entry) -> list[tuple[int, ...]]:
    """In the order of the table's columns."""
    return [(key, entry.band, entry.day, id, ply, move, entry.result) for key, ply, move in entry.steps]


def _player_rows(id: int, entry: Entry) -> list[dict[str, object]]:
    game = {"game": id, "rule": entry.rule.value, "size": entry.size, "day": entry.day, "band": entry.band}
    return [{"player": player, "is_black": place == 0, **game} for place, player in enumerate(entry.players)]


def _named(row: dict[str, int]) -> dict[str, int]:
    return {f"row_{name}": row[name] for name in ("key", "band", "day", "game")}


@cache
def _finding_popular(dialect: str) -> Executable:
    is_given = is_among_numbers(dialect, _count.key)
    return select(_count.key).where(is_given, _count.min_rating == 0, _count.period == 0).distinct()


@cache
def _finding_crowded(dialect: str) -> Executable:
    return (
        select(_position.key)
        .where(is_among_numbers(dialect, _position.key))
        .group_by(_position.key)
        .having(func.count() > bindparam("most"))
        .order_by(func.count().desc(), _position.key)
        .limit(_PROMOTED_AT_ONCE)
    )


@cache
def _adding_games(dialect: str) -> Executable:
    game, add = explorer_games.c, upsert_in(dialect, explorer_games).on_conflict_do_nothing()
    return add.returning(func.coalesce(game.game_id, game.fingerprint), game.id)


@cache
def _adding_positions(dialect: str) -> Executable:
    names = _position.keys()
    return insert(explorer_positions).from_select(names, select(whole_number_rows(dialect, names)))


@cache
def _counting(dialect: str, what: Literal["given rows", "one stored row", "whole position"]) -> Executable:
    """Adds rows like those of `explorer_positions` to the counts, times `sign`."""
    source = whole_number_rows(dialect, _position.keys()) if what == "given rows" else explorer_positions
    chosen = {"given rows": true(), "one stored row": and_(*_IS_THE_ROW), "whole position": _IS_THE_ROW[0]}
    row = source.c
    # Dividing a day by each of these gives its month, its year and 0.
    least, unit = _numbers("least", BANDS).c.number, _numbers("unit", (100, 10_000, 100_000_000)).c.number
    cell = row.key, least, row.day.op("/")(unit), row.move
    sums = (
        select(*cell, *(column * bindparam("sign", type_=Integer) for column in _tally(row.result)))
        .select_from(source)
        .join(least.table, least <= row.band)
        # A game with no date counts only for all time.
        .join(unit.table, (row.day > 0) | (unit == 100))
        .where(chosen[what])
        .group_by(*cell)
    )
    first = upsert_in(dialect, explorer_counts)
    return first.from_select(_count.keys(), sums).on_conflict_do_update(
        index_elements=list(explorer_counts.primary_key),
        set_={name: _count[name] + first.excluded[name] for name in ("black", "draws", "white")},
    )


def _numbers(name: str, numbers: Sequence[int]) -> Subquery:
    rows = (select(literal_column(str(number), Integer).label("number")) for number in numbers)
    return union_all(*rows).subquery(f"{name}_numbers")
