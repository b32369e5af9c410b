"""What an operator has put into the database for the nodes to act on."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import delete, select, update

from wuzi.store.db.database import Database
from wuzi.store.db.tables import announcements, commands, user_changes

_AT_ONCE = 500


class Order(NamedTuple):
    id: int
    command: str
    target: str
    argument: str | None


class Orders(NamedTuple):
    """`changes` maps the id of each change to its user's."""

    changes: dict[int, int]
    commands: list[Order]
    announcement: str | None


class OrderStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def current(self) -> Orders:
        waiting = (
            select(*commands.c[Order._fields]).where(commands.c.outcome.is_(None)).order_by(commands.c.id)
        )
        latest = select(announcements.c.text).order_by(announcements.c.id.desc()).limit(1)
        async with self._database.read() as connection:
            return Orders(
                # All of them, since a transaction that an operator keeps open commits an old id late.
                {row.id: row.user_id for row in await connection.execute(select(user_changes))},
                [Order(*row) for row in await connection.execute(waiting.limit(_AT_ONCE))],
                await connection.scalar(latest),
            )

    async def answer(self, order: Order, outcome: str) -> None:
        unanswered = update(commands).where(commands.c.id == order.id, commands.c.outcome.is_(None))
        async with self._database.write() as connection:
            await connection.execute(unanswered.values(outcome=outcome))

    async def forget(self, change_ids: Collection[int]) -> None:
        async with self._database.write() as connection:
            await connection.execute(
                delete(user_changes).where(user_changes.c.id.in_(list(change_ids)[:5000]))
            )
