"""Copying a whole database, between SQLite and PostgreSQL in any direction, at the release that it is."""

import warnings
from contextlib import nullcontext
from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    Connection,
    MetaData,
    Table,
    bindparam,
    delete,
    func,
    insert,
    select,
    text,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.audit import without_triggers
from wuzi.store.db.database import Database, Unavailable
from wuzi.store.db.migrate import migrate, revision_of
from wuzi.store.db.tables.columns import metadata

_PAGE = 2000


async def copy_database(source: Database, target: Database) -> dict[str, int]:
    """Copy one moment of `source` into the empty `target`, all or nothing. Gives the rows of each table."""
    async with source.snapshot() as reading, target.write() as writing:
        revision = await revision_of(reading)
        if revision is None:
            raise Unavailable(f"{source.name} holds no Wuzi database")
        if await revision_of(writing) not in (None, revision) or await _is_in_use(writing):
            raise Unavailable(f"{target.name} is not empty")
        await migrate(writing, revision)
        # The tables as they are, since a backup is wanted most just before an upgrade.
        old, new = await reading.run_sync(_reflect), await writing.run_sync(_reflect)
        names = [
            table.name
            for table in metadata.sorted_tables
            if table.name in new and table.name != "maintenance"
        ]
        # Migrations add the computer's levels, and a server that was started there has signed in.
        for name in new.keys() & {"users", "heartbeats", "notice_handlers", "explorer_backfill"}:
            await writing.execute(delete(new[name]))
        async with without_triggers(writing) if "self_audited" in new else nullcontext():
            return {name: await _copy_table(reading, old[name], writing, new[name]) for name in names}


async def _is_in_use(connection: AsyncConnection) -> bool:
    """A server that has only been started there has left nothing of value."""
    if await revision_of(connection) is None:
        return False
    return bool(await connection.scalar(text("SELECT count(*) FROM users WHERE computer_level IS NULL")))


def _reflect(connection: Connection) -> dict[str, Table]:
    found = MetaData()
    with warnings.catch_warnings(action="ignore"):  # about kinds of index, which are not needed
        found.reflect(connection, only=lambda name, _: name in metadata.tables)
    for column in (column for table in found.tables.values() for column in table.c):
        if isinstance(column.type, JSON):
            column.type.none_as_null = True
    return dict(found.tables)


async def _copy_table(reading: AsyncConnection, old: Table, writing: AsyncConnection, new: Table) -> int:
    count, rematches = 0, list[dict[str, object]]()
    async with reading.stream(select(old)) as result:
        async for page in result.mappings().partitions(_PAGE):
            rows = [{name: _in_utc(value) for name, value in row.items()} for row in page]
            for row in rows if new.name == "games" else ():  # the game that it refers to may come later
                if row["rematch_of"]:
                    rematches.append({"game": row["id"], "rematch_of": row["rematch_of"]})
                    row["rematch_of"] = None
            await writing.execute(insert(new), rows)
            count += len(rows)
    if rematches:
        await writing.execute(update(new).where(new.c.id == bindparam("game")), rematches)
    if writing.dialect.name == "postgresql" and (serial := new.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(new.name, serial.name)
        await writing.execute(select(func.setval(sequence, func.max(serial))))
    return count


def _in_utc(value: object) -> object:
    """SQLite keeps no zone."""
    return value.replace(tzinfo=value.tzinfo or UTC).astimezone(UTC) if isinstance(value, datetime) else value
