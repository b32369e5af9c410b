"""A tournament's public log."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, RowMapping, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.db.database import in_pages
from wuzi.store.db.rows import read_user, user_columns
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.tournaments import tournament_log
from wuzi.store.tournaments.values import LogLine

_line = tournament_log.c
_by, _first, _second = users.alias("by_user"), users.alias("player0"), users.alias("player1")
_LINES = (
    select(
        tournament_log, *user_columns(_by, "by"), *user_columns(_first, "p0"), *user_columns(_second, "p1")
    )
    .outerjoin(_by, _line.by_id == _by.c.id)
    .outerjoin(_first, _line.player0_id == _first.c.id)
    .outerjoin(_second, _line.player1_id == _second.c.id)
    .order_by(_line.id.desc())
)


async def add_lines(connection: AsyncConnection, tournament_id: str, lines: Sequence[LogLine]) -> None:
    rows = (_values(line) | {"tournament_id": tournament_id} for line in lines)
    await in_pages(connection, insert(tournament_log), rows)


async def lines_between(
    connection: AsyncConnection, tournament_id: str, after: int, before: int, limit: int
) -> list[LogLine]:
    """Newest first."""
    return await _find(connection, tournament_id, (_line.id > after) & (_line.id < before), limit)


async def latest_message(connection: AsyncConnection, tournament_id: str) -> LogLine | None:
    return next(iter(await _find(connection, tournament_id, _line.kind == "message", 1)), None)


async def _find(
    connection: AsyncConnection, tournament_id: str, condition: ColumnElement[bool], limit: int
) -> list[LogLine]:
    query = _LINES.where(_line.tournament_id == tournament_id, condition).limit(limit)
    return [_read(row) for row in (await connection.execute(query)).mappings()]


def _values(line: LogLine) -> dict[str, object]:
    first, second, *_ = *(player.id for player in line.players), None, None
    return {
        **{name: getattr(line, name) for name in ("id", "at", "kind", "round", "board", "text")},
        "by_id": line.by and line.by.id,
        "author_id": line.by.id if line.by and line.kind == "message" else None,
        "player0_id": first,
        "player1_id": second,
        "scores": line.scores,
        "previous": line.previous,
    }


def _read(row: RowMapping) -> LogLine:
    return LogLine(
        **{name: row[name] for name in ("id", "at", "kind", "round", "board", "text")},
        by=read_user(row, "by") if row["by__id"] else None,
        players=tuple(read_user(row, f"p{seat}") for seat in (0, 1) if row[f"p{seat}__id"]),
        scores=row["scores"] and tuple(row["scores"]),
        previous=row["previous"] and tuple(row["previous"]),
    )
