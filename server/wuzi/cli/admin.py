"""`wuzi admin`."""

import secrets
import sys
import time
from contextlib import suppress
from dataclasses import replace
from getpass import getpass, getuser
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from wuzi.cli.options import DatabaseUrl, with_database

if TYPE_CHECKING:
    from wuzi.store.audit import Entry
    from wuzi.store.db.database import Database

admin_commands = Typer(
    no_args_is_help=True, help="Accounts, passwords and ratings. The server may be running."
)


FromStdin = Annotated[bool, Option("--stdin", help="Read the new password, rather than make one up.")]
Reason = Annotated[str, Option(help="Why, for the audit and for the people concerned.")]


@admin_commands.command()
def add_user(
    name: str,
    moderator: Annotated[bool, Option("--moderator", help="Give the account that role.")] = False,
    stdin: FromStdin = False,
    database_url: DatabaseUrl = None,
) -> None:
    """Make an account, even where registration is off. It works before the server's first start too."""
    from wuzi.protocol.errors import Rejection
    from wuzi.services.accounts.names import clean_name
    from wuzi.services.accounts.passwords import hash_password
    from wuzi.store.db.database import Conflict
    from wuzi.store.db.migrate import check_current, revision_of, upgrade
    from wuzi.store.moderation.acting import SanctionStore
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
            user = await UserStore(database).add(
                name, hash_password(password), None, time.time_ns() // 1_000_000
            )
        except Conflict:
            sys.exit(f"wuzi: the name {name!r} is taken.")
        if moderator:
            async with SanctionStore(database).acting() as acting:
                await acting.set_role(user, "moderator")
                await acting.finish(replace(_entry("role", "").about(user), detail="moderator"), told=())
        return database.name

    print(f"{name} has an account (database: {with_database(database_url, add, create=True)}).")
    if not stdin:
        print(f"The password is: {password}")


@admin_commands.command()
def reset_password(
    name: str, stdin: FromStdin = False, reason: Reason = "", database_url: DatabaseUrl = None
) -> None:
    """Give a user a new password, and sign them out everywhere."""
    from wuzi.services.accounts.passwords import hash_password
    from wuzi.store.db.migrate import check_current
    from wuzi.store.moderation.acting import SanctionStore
    from wuzi.store.users import UserStore

    entry, password = _entry("reset_password", reason), _new_password(stdin)

    async def reset(database: "Database") -> str:
        await check_current(database)
        account = await UserStore(database).by_name(name.strip())
        if account is None or account.password_hash is None:
            sys.exit(f"wuzi: there is no registered user called {name!r}.")
        password_hash = hash_password(password)
        async with SanctionStore(database).acting() as acting:
            await acting.set_password(account.user, password_hash)
            await acting.finish(entry.about(account.user), told=[account.user.id])
        return account.user.name

    found = with_database(database_url, reset)
    print(f"{found} has a new password." if stdin else f"The new password of {found} is: {password}")


@admin_commands.command()
def void(
    games: Annotated[list[str], Argument(metavar="GAME...", help="Ids.")],
    reason: Reason = "",
    database_url: DatabaseUrl = None,
) -> None:
    """Make finished games count for nothing, and work out the ratings as if they had not been played."""
    from wuzi.store.db.migrate import check_current
    from wuzi.store.games import GameStore
    from wuzi.store.maintenance.voiding import AlreadyVoid, VoidStore

    entry = _entry("void", reason)

    async def void_all(database: "Database") -> bool:
        await check_current(database)
        any_rated = any_failed = False
        for game_id in games:
            try:
                with suppress(AlreadyVoid):
                    await VoidStore(database).void(game_id, entry)
                game = await GameStore(database).get(game_id)
                any_rated |= bool(game and game.settings.rated)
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


def _entry(act: str, reason: str) -> "Entry":
    """For the audit, in the name of whoever runs the command."""
    from wuzi.protocol.moderation import MAX_NOTE
    from wuzi.services.accounts.user_text import tidy
    from wuzi.store.audit import Actor, Entry

    if len(reason) > MAX_NOTE:
        sys.exit(f"wuzi: a reason has up to {MAX_NOTE} characters.")
    try:
        name = getuser()
    except (KeyError, OSError):  # a container may run as a user who has no name
        name = None
    return Entry(at=time.time_ns() // 1_000_000, actor=Actor("shell", name), act=act, reason=tidy(reason))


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
