"""`wuzi admin`."""

import secrets
import sys
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from wuzi.cli.options import DatabaseUrl, with_database

if TYPE_CHECKING:
    from wuzi.store.db.database import Database

admin_commands = Typer(
    no_args_is_help=True, help="What an operator cannot do in SQL. The server may be running."
)


@admin_commands.command()
def reset_password(
    name: str,
    stdin: Annotated[bool, Option("--stdin", help="Read the new password, rather than make one up.")] = False,
    database_url: DatabaseUrl = None,
) -> None:
    """Give a user a new password, and sign them out everywhere."""
    from wuzi.protocol.errors import Rejection
    from wuzi.services.accounts.passwords import check_password, hash_password
    from wuzi.store.db.migrate import check_current
    from wuzi.store.users import UserStore

    password = sys.stdin.readline().rstrip("\r\n") if stdin else secrets.token_hex(8)
    try:
        check_password(password)
    except Rejection as rejection:
        sys.exit(f"wuzi: {rejection}")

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


async def _recompute(database: "Database") -> None:
    from wuzi.store.db.migrate import check_current
    from wuzi.store.maintenance import recount

    await check_current(database)
    print(f"Ratings are recomputed. Rows changed: {await recount.recompute_ratings(database):,}.")
