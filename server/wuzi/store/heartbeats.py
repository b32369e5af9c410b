"""When the server was last known to be running."""

from sqlalchemy import select

from wuzi.store.database import Database, upsert
from wuzi.store.tables import heartbeats

_NODE = "main"


class HeartbeatStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def last(self) -> int | None:
        async with self._database.read() as connection:
            at: int | None = await connection.scalar(
                select(heartbeats.c.at).where(heartbeats.c.node == _NODE)
            )
        return at

    async def beat(self, now: int) -> None:
        async with self._database.write() as connection:
            row = upsert(connection, heartbeats).values(node=_NODE, at=now)
            await connection.execute(row.on_conflict_do_update(index_elements=["node"], set_={"at": now}))
