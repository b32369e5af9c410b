"""Games that a player aborted or left."""

from sqlalchemy import bindparam, insert, select

from wuzi.store.db.database import Database
from wuzi.store.db.tables.moderation import walkouts
from wuzi.store.notices import GameNotice, acting_on

_SINCE = (
    select(walkouts.c.at)
    .where(walkouts.c.user_id == bindparam("user"), walkouts.c.at > bindparam("since"))
    .order_by(walkouts.c.at)
)


class WalkoutStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, notice: GameNotice, user_id: int, at: int) -> None:
        async with acting_on(self._database, notice) as connection:
            await connection.execute(insert(walkouts).values(user_id=user_id, game_id=notice.game.id, at=at))

    async def times(self, user_id: int, since: int) -> list[int]:
        async with self._database.read() as connection:
            return list(await connection.scalars(_SINCE, {"user": user_id, "since": since}))
