"""`wuzi db`."""

import os
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Typer

from wuzi.cli.options import DatabaseUrl, with_database

if TYPE_CHECKING:
    from wuzi.store.db.database import Database

db_commands = Typer(no_args_is_help=True, help="Upgrade, back up, check or copy the database.")

_PROBLEMS_SHOWN = 100


@db_commands.command()
def upgrade(database_url: DatabaseUrl = None) -> None:
    """Create or migrate the tables. A server does this too when it starts."""
    from wuzi.store.db import migrate

    before, after = with_database(database_url, migrate.upgrade, create=True)
    print(
        f"Already at revision {after}."
        if before == after
        else f"Upgraded from {before or 'nothing'} to {after}."
    )


@db_commands.command()
def check(database_url: DatabaseUrl = None) -> None:
    """Replay every log against its summary, the results and the ratings. Exits with 1 if they differ."""
    from wuzi.store.db.migrate import check_current
    from wuzi.store.maintenance.check import DatabaseCheck

    async def count_problems(database: "Database") -> int:
        await check_current(database)
        checker, found = DatabaseCheck(database), 0
        async for problem in checker.problems():
            found += 1
            if found <= _PROBLEMS_SHOWN:
                print(problem)
        print(f"Checked {checker.games:,} games. Problems: {found:,}.")
        return found

    if with_database(database_url, count_problems):
        sys.exit(1)


@db_commands.command()
def backup(file: Annotated[Path, Argument(help="A new file.")], database_url: DatabaseUrl = None) -> None:
    """Save one moment of the database as a SQLite file, while the server runs. `db copy` restores it."""
    if os.path.lexists(file):
        sys.exit(f"wuzi: {file} exists already.")
    try:
        # The file appears only once it is whole.
        with tempfile.TemporaryDirectory(prefix=".wuzi-", dir=file.parent) as folder:
            partial = Path(folder, "backup.db")
            rows = _copy(database_url, partial)
            partial.rename(file)
    except OSError as error:
        sys.exit(f"wuzi: cannot write {file}: {error.strerror}.")
    print(f"Saved {rows['games']:,} games and {rows['users']:,} users to {file}.")


@db_commands.command()
def copy(
    source: Annotated[str, Argument(help="A database's URL, or a SQLite file such as a backup.")],
    target: Annotated[str, Argument(help="The same, for a database that is empty.")],
) -> None:
    """Copy everything, as from SQLite to PostgreSQL. Stop the server first, to miss nothing."""
    rows = _copy(
        source if "://" in source else _url(Path(source)), target if "://" in target else Path(target)
    )
    print(f"Copied {rows['games']:,} games and {rows['users']:,} users.")


def _url(file: Path) -> str:
    from sqlalchemy import URL

    return URL.create("sqlite", database=str(file)).render_as_string()


def _copy(source_url: str | None, to: str | Path) -> dict[str, int]:
    from wuzi.store.db.database import Database, Unavailable
    from wuzi.store.maintenance.copy import copy_database

    async def copy_from(source: Database) -> dict[str, int]:
        try:
            target = Database(_url(to) if isinstance(to, Path) else to)
            try:
                return await copy_database(source, target)
            finally:
                await target.close()
        except Unavailable as error:
            sys.exit(f"wuzi: nothing was copied: {error}")

    return with_database(source_url, copy_from)
