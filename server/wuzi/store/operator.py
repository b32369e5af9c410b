"""What an operator has put into the database for the nodes to act on."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Update, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.audit import Entry, record
from wuzi.store.db.database import Database, Step
from wuzi.store.db.tables.accounts import user_changes, users
from wuzi.store.db.tables.operating import announcements, commands

_AT_ONCE = 500


class OperatorCommand(NamedTuple):
    id: int
    command: str
    target: str
    argument: str | None
    reason: str | None
    minutes: int | None
    report_id: int | None
    actor: str | None


class AlreadyAnswered(Exception):
    """Another node has carried the command out, and nothing was written."""


class Pending(NamedTuple):
    commands: list[OperatorCommand]
    announcement: str | None


class OperatorStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def pending(self) -> Pending:
        waiting = (
            select(*commands.c[OperatorCommand._fields])
            .where(commands.c.outcome.is_(None))
            .order_by(commands.c.id)
        )
        latest = select(announcements.c.text).order_by(announcements.c.id.desc()).limit(1)
        async with self._database.read() as connection:
            return Pending(
                [OperatorCommand(*row) for row in await connection.execute(waiting.limit(_AT_ONCE))],
                await connection.scalar(latest),
            )

    async def answer(self, command: OperatorCommand, outcome: str, entry: Entry | None = None) -> None:
        async with self._database.write() as connection:
            is_first = (await connection.execute(_answer(command, outcome))).rowcount
            if entry and is_first:  # two nodes may both lead for a moment
                await record(connection, entry)

    async def user_changes(self) -> dict[int, int]:
        """The id of the user of each row of `user_changes`, by the row's id."""
        async with self._database.read() as connection:
            # All of them, since a transaction that an operator keeps open commits an old id late.
            return {row.id: row.user_id for row in await connection.execute(select(user_changes))}

    async def changed_guests_and_banned(self) -> set[int]:
        query = select(users.c.id).where(
            users.c.id.in_(select(user_changes.c.user_id)), users.c.guest | users.c.banned
        )
        async with self._database.read() as connection:
            return set(await connection.scalars(query))

    async def remove_changes(self, change_ids: Collection[int]) -> None:
        async with self._database.write() as connection:
            await connection.execute(
                delete(user_changes).where(user_changes.c.id.in_(list(change_ids)[:5000]))
            )


def claiming(command: OperatorCommand) -> Step[None]:
    """Marks the command as done inside the transaction that does it, or raises `AlreadyAnswered`."""

    async def claim(connection: AsyncConnection) -> None:
        if not (await connection.execute(_answer(command, "done"))).rowcount:
            raise AlreadyAnswered

    return claim


def _answer(command: OperatorCommand, outcome: str) -> Update:
    """A new password does not stay in the table."""
    argument = "" if command.command == "reset_password" else command.argument
    unanswered = update(commands).where(commands.c.id == command.id, commands.c.outcome.is_(None))
    return unanswered.values(outcome=outcome, argument=argument)
