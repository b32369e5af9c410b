"""Bringing a database up to this release's schema."""

from functools import cache
from pathlib import Path

from sqlalchemy import Connection, column, exc, func, inspect, select, table
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.db.database import Database, Unavailable

_MIGRATION_LOCK = int.from_bytes(b"wuzi")
_VERSIONS = table("alembic_version", column("version_num"))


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
    # Slow to import, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    def run(sync: Connection) -> None:
        config = Config(attributes={"connection": sync})
        config.set_main_option("script_location", str(_scripts()).replace("%", "%%"))
        command.upgrade(config, revision)

    await _check_encoding(connection)
    try:
        await connection.run_sync(run)
    except CommandError as error:
        raise Unavailable(f"it belongs to a newer Wuzi, or to another program ({error})") from error
    except exc.DBAPIError as error:
        raise Unavailable(f"cannot create the tables: {str(error.orig).splitlines()[0]}") from error


async def revision_of(connection: AsyncConnection) -> str | None:
    try:
        if not await connection.run_sync(lambda sync: inspect(sync).has_table(_VERSIONS.name)):
            return None
        revision: str | None = await connection.scalar(select(_VERSIONS.c.version_num))
        return revision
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
def _head() -> str:
    """Each migration's file begins with its revision, and they count up."""
    return max(script.name[:4] for script in _scripts().glob("versions/[0-9][0-9][0-9][0-9]_*.py"))


def _scripts() -> Path:
    package = Path(__file__).parents[2]
    in_wheel = package / "migrations"
    return in_wheel if in_wheel.is_dir() else package.parents[1] / "migrations"
