"""Which nodes there are, and when each was last known to be running."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, exists, select

from wuzi.store.db.database import Database, upsert
from wuzi.store.db.tables.columns import Instant
from wuzi.store.db.tables.operating import heartbeats
from wuzi.store.db.tables.play import games
from wuzi.store.outages import Downtime, note_outage, total_downtime

# Waits for whatever lock a move or a game's end would wait for, such as that of CREATE INDEX, and gives up
# after two seconds. SQLite has only one lock, which any write waits for.
_LOCK_AS_MOVES_DO = (
    "SET LOCAL lock_timeout = '2s';"
    " LOCK game_events, games, ratings, rating_history, results, computer_records, game_notices,"
    " turns, slow_ratings, slow_rating_history IN ROW EXCLUSIVE MODE"
)


class Beat(NamedTuple):
    at: int
    stopped: bool


class HeartbeatStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def beat(self, node: str, beat: Beat) -> dict[str, Beat]:
        """Write this node's heartbeat, and give the others'. A keeper that has none counts as long gone."""
        async with self._database.write(reserved=True) as connection:
            if not self._database.is_sqlite:
                await connection.exec_driver_sql(_LOCK_AS_MOVES_DO)
            row = upsert(connection, heartbeats).values(node=node, **beat._asdict())
            await connection.execute(row.on_conflict_do_update(index_elements=["node"], set_=beat._asdict()))
            keepers = await connection.scalars(
                select(games.c.keeper).where(games.c.keeper.is_not(None)).distinct()
            )
            others = dict.fromkeys(keepers, Beat(0, True))
            others |= {
                row.node: Beat(row.at, row.stopped) for row in await connection.execute(select(heartbeats))
            }
        del others[node]
        return others

    async def note_outage(self, now: int, gap: int) -> Downtime:
        async with self._database.write(reserved=True) as connection:
            return await note_outage(connection, now, gap)

    async def downtime_by(self, at: int) -> int:
        async with self._database.read() as connection:
            return (
                await connection.execute(select(total_downtime(bindparam("at", at, Instant))))
            ).scalar_one()

    async def remove(self, node: str, last: Beat) -> None:
        """Remove a dead node's row, once it keeps no game and unless it has come back."""
        is_keeper = exists().where(games.c.keeper == node)
        async with self._database.write() as connection:
            await connection.execute(
                delete(heartbeats).where(heartbeats.c.node == node, heartbeats.c.at == last.at, ~is_keeper)
            )

    def abort_queries(self) -> None:
        self._database.abort_queries()
