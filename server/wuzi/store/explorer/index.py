"""Adding games to the index and taking them out, inside the caller's transaction.

A position becomes popular when more than `POPULAR` games have passed through it. From then on it has counts,
by month, by year and for all time, and for each least rating. So no query has to add up many games.
"""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from sqlalchemy import (
    Executable,
    Integer,
    Subquery,
    bindparam,
    case,
    delete,
    func,
    insert,
    literal_column,
    select,
    union_all,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.db.database import in_pages, upsert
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
_KEYS: Any = bindparam("keys", expanding=True)
_IS_THE_ROW = [column == bindparam(f"row_{column.name}") for column in explorer_positions.primary_key]
_POPULAR_AMONG = (
    select(_count.key).where(_count.key.in_(_KEYS), _count.min_rating == 0, _count.period == 0).distinct()
)
_CROWDED_AMONG = (
    select(_position.key)
    .where(_position.key.in_(_KEYS))
    .group_by(_position.key)
    .having(func.count() > bindparam("most"))
    .order_by(func.count().desc(), _position.key)
    .limit(_PROMOTED_AT_ONCE)
)
TALLY = [
    func.sum(
        case(
            (_position.result == literal_column(str(result)), literal_column("1")), else_=literal_column("0")
        )
    )
    for result in range(3)
]


async def lock(connection: AsyncConnection) -> None:
    """One writer at a time, or a position that is becoming popular could miss a game."""
    if connection.dialect.name == "postgresql":
        await connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))


async def popular_among(connection: AsyncConnection, keys: Collection[int]) -> set[int]:
    return set(await connection.scalars(_POPULAR_AMONG, {"keys": list(keys)}))


async def add(connection: AsyncConnection, entries: Sequence[Entry]) -> dict[str, int]:
    """Gives the ids of the games that were new, by their `game_id` or `fingerprint`."""
    if not entries:
        return {}
    await lock(connection)
    by_source = dict[str | None, Entry]()
    for entry in entries:
        by_source.setdefault(entry.game_id or entry.fingerprint, entry)
    names, game = ("game_id", "fingerprint", "rule", "size", "band", "day"), explorer_games.c
    added = await connection.execute(
        upsert(connection, explorer_games)
        .on_conflict_do_nothing()
        .returning(func.coalesce(game.game_id, game.fingerprint), game.id),
        [{name: getattr(entry, name) for name in names} for entry in by_source.values()],
    )
    ids: dict[str, int] = dict(added.all())
    rows = [
        {"band": entry.band, "day": entry.day, "game": id, "result": entry.result, **step._asdict()}
        for source, id in ids.items()
        for entry in [by_source[source]]
        for step in entry.steps
    ]
    await in_pages(connection, insert(explorer_positions), rows)
    players = (row for source, id in ids.items() for row in _player_rows(id, by_source[source]))
    await in_pages(connection, insert(explorer_players), players)
    keys = {row["key"] for row in rows}
    popular = await popular_among(connection, keys)
    counted = (_named(row) | {"sign": 1} for row in rows if row["key"] in popular)
    await in_pages(connection, _counting(connection.dialect.name, whole_position=False), counted)
    crowded = await connection.scalars(_CROWDED_AMONG, {"keys": list(keys - popular), "most": POPULAR})
    promoted = [{"row_key": key, "sign": 1} for key in crowded]
    await in_pages(connection, _counting(connection.dialect.name, whole_position=True), promoted)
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
    counted = [row | {"sign": -1} for row in rows if row["row_key"] in popular]
    await in_pages(connection, _counting(connection.dialect.name, whole_position=False), counted)
    await in_pages(connection, delete(explorer_positions).where(*_IS_THE_ROW), rows)
    is_the_row = (column == bindparam(column.name) for column in explorer_players.primary_key)
    players = (row for id, _, _ in games for row in _player_rows(id, entries[id]))
    await in_pages(connection, delete(explorer_players).where(*is_the_row), players)
    periods = {period for _, _, day in games for period in (0, day // 10_000, day // 100)}
    is_touched = _count.key.in_(popular), _count.min_rating.in_(BANDS), _count.period.in_(periods)
    await connection.execute(
        delete(explorer_counts).where(*is_touched, _count.black + _count.draws + _count.white == 0)
    )


def _player_rows(id: int, entry: Entry) -> list[dict[str, object]]:
    game = {"game": id, "rule": entry.rule.value, "size": entry.size, "day": entry.day, "band": entry.band}
    return [{"player": player, "is_black": place == 0, **game} for place, player in enumerate(entry.players)]


def _named(row: dict[str, int]) -> dict[str, int]:
    return {f"row_{name}": row[name] for name in ("key", "band", "day", "game")}


@cache
def _counting(dialect: str, *, whole_position: bool) -> Executable:
    """Adds one row of `explorer_positions`, or all that have a key, to the counts, times `sign`."""
    # Dividing a day by each of these gives its month, its year and 0.
    least, unit = _numbers("least", BANDS).c.number, _numbers("unit", (100, 10_000, 100_000_000)).c.number
    cell = _position.key, least, _position.day.op("/")(unit), _position.move
    sums = (
        select(*cell, *(column * bindparam("sign", type_=Integer) for column in TALLY))
        .select_from(explorer_positions)
        .join(least.table, least <= _position.band)
        # A game with no date counts only for all time.
        .join(unit.table, (_position.day > 0) | (unit == 100))
        .where(*(_IS_THE_ROW[:1] if whole_position else _IS_THE_ROW))
        .group_by(*cell)
    )
    first = sqlite.insert(explorer_counts) if dialect == "sqlite" else postgresql.insert(explorer_counts)
    return first.from_select(_count.keys(), sums).on_conflict_do_update(
        index_elements=list(explorer_counts.primary_key),
        set_={name: _count[name] + first.excluded[name] for name in ("black", "draws", "white")},
    )


def _numbers(name: str, numbers: Sequence[int]) -> Subquery:
    rows = (select(literal_column(str(number), Integer).label("number")) for number in numbers)
    return union_all(*rows).subquery(f"{name}_numbers")
