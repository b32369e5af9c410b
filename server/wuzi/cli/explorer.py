"""`wuzi explorer`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from wuzi.cli.convert import EncodingOption, RuleOption, SizeOption, open_records, say
from wuzi.cli.options import DatabaseUrl, with_database
from wuzi.records import Record

if TYPE_CHECKING:
    from wuzi.services.explorer.importing import Importing
    from wuzi.store.db.database import Database
    from wuzi.store.explorer.imported import ImportedGame

explorer_commands = Typer(no_args_is_help=True, help="Import collections of records into the explorer.")


@explorer_commands.command("import")
def import_records(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="Records in any format. - is standard input.")
    ],
    name: Annotated[
        str | None, Option(help="The collection's name, which players see.", show_default="the first file's")
    ] = None,
    size: SizeOption = None,
    rule: RuleOption = None,
    encoding: EncodingOption = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Add games to a collection, while the server runs. Exits with 1 if any could not be read."""
    collection = _checked_name(Path(files[0]).stem if name is None else name)
    left_out, failures = Counter[str](), list[str]()

    def failed(message: str) -> None:
        say(message)
        failures.append(message)

    async def add(database: "Database") -> tuple[int, int]:
        importing, new, known = await _importing(database), 0, 0
        records = (
            record
            for path in files
            for record in open_records(path, size=size, rule=rule, encoding=encoding, failed=failed)
        )
        async for added, skipped in importing.add(collection, _fit_to_import(records, left_out)):
            new, known = new + added, known + skipped
            _show_progress(new + known)
        return new, known

    new, known = with_database(database_url, add)
    print(f"Games added to {collection}: {new:,}. Already in the explorer: {known:,}.")
    for reason, count in left_out.most_common():
        print(f"Left out for having {reason}: {count:,}.")
    if failures:
        sys.exit(1)


@explorer_commands.command("list")
def list_collections(database_url: DatabaseUrl = None) -> None:
    """Show each collection, and how many games it has."""

    async def lines(database: "Database") -> list[str]:
        found = await (await _importing(database)).store.collections()
        return [f"{games:>9,}  {name}" for name, games in found]

    print("\n".join(with_database(database_url, lines)) or "No collection has been imported.")


@explorer_commands.command()
def remove(name: Annotated[str, Argument(help="A collection.")], database_url: DatabaseUrl = None) -> None:
    """Take a collection out of the explorer, while the server runs. If cut short, run it again."""
    collection = _checked_name(name)

    async def take_out(database: "Database") -> int:
        count = 0
        async for removed in (await _importing(database)).remove(collection):
            count += removed
            _show_progress(count)
        return count

    count = with_database(database_url, take_out)
    if not count:
        sys.exit(f"wuzi: there is no collection {collection!r}. wuzi explorer list shows them.")
    print(f"Games removed with {collection}: {count:,}.")


async def _importing(database: "Database") -> "Importing":
    from wuzi.services.explorer.importing import Importing
    from wuzi.store.db.migrate import check_current
    from wuzi.store.explorer.imported import ImportedGames

    await check_current(database)
    return Importing(store=ImportedGames(database), rests=database.is_sqlite)


def _fit_to_import(records: Iterable[Record], left_out: Counter[str]) -> Iterator["ImportedGame"]:
    from wuzi.services.explorer.importing import LeftOut, imported_game

    for record in records:
        try:
            yield imported_game(record)
        except LeftOut as reason:
            left_out[str(reason)] += 1


def _checked_name(name: str) -> str:
    from wuzi.services.explorer.importing import MAX_NAME

    if not (name.isprintable() and 1 <= len(name.strip()) <= MAX_NAME):
        sys.exit(f"wuzi: a collection's name has 1 to {MAX_NAME} printable characters.")
    return name.strip()


def _show_progress(games: int) -> None:
    if sys.stderr.isatty():
        print(f"{games:,} games", end="\r", file=sys.stderr, flush=True)
