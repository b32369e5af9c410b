"""`wuzi admin`."""

import secrets
import sys
import time
from getpass import getpass
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from wuzi.cli.options import DatabaseUrl, with_database

if TYPE_CHECKING:
    from wuzi.store.db.database import Database

admin_commands = Typer(
    no_args_is_help=True, help="What an operator cannot do in SQL. The server may be running."
)


FromStdin = Annotated[bool, Option("--stdin", help="Read the new password, rather than make one up.")]


@admin_commands.command()
def add_user(name: str, stdin: FromStdin = False, database_url: DatabaseUrl = None) -> None:
    """Make an account, even where registration is off. It works before the server's first start too."""
    from wuzi.protocol.errors import Rejection
    from wuzi.services.accounts.names import clean_name
    from wuzi.services.accounts.passwords import hash_password
    from wuzi.store.db.database import Conflict
    from wuzi.store.db.migrate import check_current, revision_of, upgrade
    from wuzi.store.users import UserStore

    try:
        name = clean_name(name)
    except Rejection as rejection:
        sys.exit(f"wuzi: {rejection}")
    password = _new_password(stdin)

    async def add(database: "Database") -> str:
        async with database.read() as connection:
            is_new = await revision_of(connection) is None
        await (upgrade if is_new else check_current)(database)
        try:
            await UserStore(database).add(name, hash_password(password), None, time.time_ns() // 1_000_000)
        except Conflict:
            sys.exit(f"wuzi: the name {name!r} is taken.")
        return database.name

    print(f"{name} has an account (database: {with_database(database_url, add, create=True)}).")
    if not stdin:
        print(f"The password is: {password}")


@admin_commands.command()
def reset_password(name: str, stdin: FromStdin = False, database_url: DatabaseUrl = None) -> None:
    """Give a user a new password, and sign them out everywhere."""
    from wuzi.services.accounts.passwords import hash_password
    from wuzi.store.db.migrate import check_current
    from wuzi.store.users import UserStore

    password = _new_password(stdin)

    async def reset(database: "Database") -> str:
        await check_current(database)
        users = UserStore(database)
        account = await users.by_name(name.strip())
        if account is None or account.password_hash is None:
            sys.exit(f"wuzi: there is no registered user called {name!r}.")
        await users.set_password(account.user, hash_password(password), keeping="")
        return account.user.name

    found = with_database(database_url, reset)
    print(f"{found} has a new password." if stdin else f"The new password of {found} is: {password}")


@admin_commands.command()
def void(
    games: Annotated[list[str], Argument(metavar="GAME...", help="Ids.")], database_url: DatabaseUrl = None
) -> None:
    """Make finished games count for nothing, and work out the ratings as if they had not been played."""
    from wuzi.store.db.migrate import check_current
    from wuzi.store.maintenance import recount

    async def void_all(database: "Database") -> bool:
        await check_current(database)
        any_rated = any_failed = False
        for game_id in games:
            try:
                any_rated |= await recount.void_game(database, game_id)
                print(f"Game {game_id} is void.")
            except (LookupError, ValueError) as error:
                print(f"wuzi: {error}.", file=sys.stderr)
                any_failed = True
        if any_rated:
            await _recompute(database)
        return any_failed

    if with_database(database_url, void_all):
        sys.exit(1)


@admin_commands.command()
def recompute_ratings(database_url: DatabaseUrl = None) -> None:
    """Work out every rating again from the games."""
    with_database(database_url, _recompute)


def _new_password(stdin: bool) -> str:
    """Never an argument, which other users of the machine and the shell's history would see."""
    from wuzi.protocol.errors import Rejection
    from wuzi.services.accounts.passwords import check_password

    if not stdin:
        return secrets.token_hex(8)
    password = getpass() if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
    try:
        check_password(password)
    except Rejection as rejection:
        sys.exit(f"wuzi: {rejection}")
    return password


async def _recompute(database: "Database") -> None:
    from wuzi.store.db.migrate import check_current
    from wuzi.store.maintenance import recount

    await check_current(database)
    print(f"Ratings are recomputed. Rows changed: {await recount.recompute_ratings(database):,}.")
