"""Bringing a database up to this release's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, exc, func, select

from wuzi.store.database import Database, Unavailable

_MIGRATION_LOCK = int.from_bytes(b"wuzi")


async def upgrade(database: Database) -> None:
    try:
        async with database.write() as connection:
            if not database.is_sqlite:
                await connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            await connection.run_sync(_upgrade)
    except CommandError as error:
        raise Unavailable(f"it belongs to a newer Wuzi, or to another program ({error})") from error
    except exc.DBAPIError as error:
        raise Unavailable(f"cannot create the tables: {str(error.orig).splitlines()[0]}") from error


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_scripts()).replace("%", "%%"))
    command.upgrade(config, "head")


def _scripts() -> Path:
    package = Path(__file__).parents[1]
    in_wheel = package / "migrations"
    return in_wheel if in_wheel.is_dir() else package.parents[1] / "migrations"
