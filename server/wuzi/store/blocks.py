"""Who has blocked whom."""

from collections.abc import Collection

from sqlalchemy import bindparam, delete, select

from wuzi.store.db.database import Database, upsert
from wuzi.store.db.shared_read import SharedRead
from wuzi.store.db.tables.accounts import blocks, users
from wuzi.store.following.changes import end_following

_INVOLVING = select(blocks).where(
    blocks.c.user_id.in_(bindparam("users", expanding=True))
    | blocks.c.blocked_id.in_(bindparam("users", expanding=True))
)


class BlockStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._either_way = SharedRead(self._read_either_way)

    async def block(self, user_id: int, blocked_id: int) -> None:
        async with self._database.write() as connection:
            await end_following(connection, user_id, blocked_id)
            row = upsert(connection, blocks).values(user_id=user_id, blocked_id=blocked_id)
            await connection.execute(row.on_conflict_do_nothing())

    async def unblock(self, user_id: int, blocked_id: int) -> None:
        async with self._database.write() as connection:
            await connection.execute(
                delete(blocks).where(blocks.c.user_id == user_id, blocks.c.blocked_id == blocked_id)
            )

    async def blocked_names(self, user_id: int) -> list[str]:
        query = (
            select(users.c.name)
            .join(blocks, blocks.c.blocked_id == users.c.id)
            .where(blocks.c.user_id == user_id)
        )
        async with self._database.read() as connection:
            return list(await connection.scalars(query.order_by(users.c.name_key)))

    async def blockers_of(self, user_id: int) -> set[int]:
        async with self._database.read() as connection:
            return set(
                await connection.scalars(select(blocks.c.user_id).where(blocks.c.blocked_id == user_id))
            )

    async def blocked_either_way(self, user_id: int) -> set[int]:
        """Everyone who has blocked the user, or whom the user has blocked."""
        return (await self._either_way.get(user_id) or set()) - {user_id}

    async def _read_either_way(self, user_ids: list[int]) -> dict[int, set[int]]:
        async with self._database.read() as connection:
            rows = await connection.execute(_INVOLVING, {"users": user_ids})
        found = dict[int, set[int]]()
        for blocker, blocked in rows:
            found.setdefault(blocker, set()).add(blocked)
            found.setdefault(blocked, set()).add(blocker)
        return found

    async def blocked_pairs(self, user_ids: Collection[int]) -> set[frozenset[int]]:
        """The pairs among these users in which either has blocked the other."""
        if len(set(user_ids)) < 2:
            return set()
        query = select(blocks).where(blocks.c.user_id.in_(user_ids), blocks.c.blocked_id.in_(user_ids))
        async with self._database.read() as connection:
            return {frozenset(row) for row in await connection.execute(query)}
