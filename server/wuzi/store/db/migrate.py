"""Bringing a database up to this release's schema."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from sqlalchemy import Connection, exc, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.db.database import Database, Unavailable

_MIGRATION_LOCK = int.from_bytes(b"wuzi")


async def upgrade(database: Database) -> tuple[str | None, str | None]:
    """Gives the revisions before and after. Of nodes that start together, all but one find nothing to do."""
    async with database.write() as connection:
        if not database.is_sqlite:
            await connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        before = await revision_of(connection)
        if before == _head():
            await _check_encoding(connection)
            return before, before
        await migrate(connection, "head")
        return before, await revision_of(connection)


async def migrate(connection: AsyncConnection, revision: str) -> None:
    await _check_encoding(connection)
    try:
        await connection.run_sync(lambda sync: command.upgrade(_config(sync), revision))
    except CommandError as error:
        raise Unavailable(f"it belongs to a newer Wuzi, or to another program ({error})") from error
    except exc.DBAPIError as error:
        raise Unavailable(f"cannot create the tables: {str(error.orig).splitlines()[0]}") from error


async def revision_of(connection: AsyncConnection) -> str | None:
    try:
        return await connection.run_sync(lambda sync: MigrationContext.configure(sync).get_current_revision())
    except exc.ProgrammingError as error:
        raise Unavailable(str(error.orig).splitlines()[0]) from error


async def check_current(database: Database) -> None:
    async with database.read() as connection:
        revision = await revision_of(connection)
    if revision is None:
        raise Unavailable("it holds no Wuzi database")
    if revision != _head():
        raise Unavailable("it belongs to another release of Wuzi. If to an older one, run wuzi db upgrade")


async def _check_encoding(connection: AsyncConnection) -> None:
    """Only where Wuzi is about to write. A database in another encoding can still be copied out."""
    if connection.dialect.name == "postgresql":
        encoding = await connection.scalar(select(func.current_setting("server_encoding")))
        if encoding != "UTF8":
            raise Unavailable(
                f"its encoding is {encoding}, and Wuzi needs UTF8. Make another with createdb "
                "--encoding=UTF8 --locale=C --template=template0, and move any games with wuzi db copy"
            )


@cache
def _head() -> str | None:
    return ScriptDirectory.from_config(_config(None)).get_current_head()


def _config(connection: Connection | None) -> Config:
    package = Path(__file__).parents[2]
    in_wheel = package / "migrations"
    scripts = in_wheel if in_wheel.is_dir() else package.parents[1] / "migrations"
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    return config
