"""What an operator has put into the database for the nodes to act on."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import delete, select, update

from wuzi.store.db.database import Database
from wuzi.store.db.tables import announcements, commands, user_changes

_AT_ONCE = 500


class OperatorCommand(NamedTuple):
    id: int
    command: str
    target: str
    argument: str | None


class Pending(NamedTuple):
    """`changes` maps the id of each row of `user_changes` to the id of its user."""

    changes: dict[int, int]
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
                # All of them, since a transaction that an operator keeps open commits an old id late.
                {row.id: row.user_id for row in await connection.execute(select(user_changes))},
                [OperatorCommand(*row) for row in await connection.execute(waiting.limit(_AT_ONCE))],
                await connection.scalar(latest),
            )

    async def answer(self, command: OperatorCommand, outcome: str) -> None:
        unanswered = update(commands).where(commands.c.id == command.id, commands.c.outcome.is_(None))
        async with self._database.write() as connection:
            await connection.execute(unanswered.values(outcome=outcome))

    async def remove_changes(self, change_ids: Collection[int]) -> None:
        async with self._database.write() as connection:
            await connection.execute(
                delete(user_changes).where(user_changes.c.id.in_(list(change_ids)[:5000]))
            )
