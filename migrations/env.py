"""Alembic's entry point, for the server (which passes its connection) and for the `alembic` command."""

import sys
from typing import Any, Literal

from alembic import context
from alembic.util import CommandError
from sqlalchemy import Connection

from wuzi.config import Config
from wuzi.store.db.database import Database, Unavailable, run
from wuzi.store.db.tables.columns import Instant, metadata


def render_item(_kind: str, item: Any, _context: object) -> str | Literal[False]:
    """Keep Wuzi's own types out of migrations, which must never change."""
    return "sa.DateTime(timezone=True)" if isinstance(item, Instant) else False


def migrate(connection: Connection) -> None:
    context.configure(connection, target_metadata=metadata, render_as_batch=True, render_item=render_item)
    with context.begin_transaction():
        context.run_migrations()


async def connect_and_migrate() -> None:
    database = Database(Config().database_url)
    try:
        async with database.write() as connection:
            await connection.run_sync(migrate)
    finally:
        await database.close()


if context.is_offline_mode():
    sys.exit("Wuzi's migrations need a database: --sql is not supported.")
if given := context.config.attributes.get("connection"):
    migrate(given)
else:
    try:
        run(connect_and_migrate())
    except Unavailable as error:
        raise CommandError(f"Cannot use the database: {error}") from error
