"""What the commands that use the server's database share."""

import sys
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from pydantic import ValidationError
from typer import Option

from wuzi.config import Config

if TYPE_CHECKING:
    from wuzi.store.db.database import Database

T = TypeVar("T")

DatabaseUrl = Annotated[
    str | None,
    Option(
        help="postgresql://user:password@host/name or sqlite:///path",
        show_default="WUZI_DATABASE_URL, or SQLite in your data folder",
    ),
]


def configure(**flags: Any) -> Config:
    try:
        return Config(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as invalid:
        error = invalid.errors()[0]
        name = "_".join(map(str, error["loc"][: 2 if error["loc"][0] == "limits" else 1])).upper()
        cause = "there is no such limit" if error["type"] == "extra_forbidden" else error["msg"]
        sys.exit(f"wuzi: WUZI_{name} is wrong: {cause.removeprefix('Value error, ')}.")


def with_database(url: str | None, work: Callable[["Database"], Awaitable[T]], *, create: bool = False) -> T:
    # Imported here so that --help, and the other commands, start quickly.
    from wuzi.store.db.database import Conflict, Database, Unavailable, run

    async def use() -> T:
        name = ""
        try:
            # Reading the variables again would refuse one that the caller's flag has overridden.
            database = Database(configure().database_url if url is None else url, create=create)
            name = f" {database.name}"
            try:
                return await work(database)
            finally:
                await database.close()
        except (Unavailable, Conflict) as error:
            sys.exit(f"wuzi: cannot use the database{name}: {error}")

    return run(use())
