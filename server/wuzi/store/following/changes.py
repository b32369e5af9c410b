"""Following and unfollowing, and a user's setting for challenges."""

from typing import Literal

from sqlalchemy import delete, exists, func, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.db.database import Database, upsert
from wuzi.store.db.rows import User
from wuzi.store.db.tables.accounts import blocks, users
from wuzi.store.db.tables.columns import Serial
from wuzi.store.db.tables.following import challenge_settings, follows
from wuzi.store.following.players import IN_REACH, IS_FOLLOWED, AcceptFrom

MAX_FOLLOWED = 500

_follower, _followed = follows.c.user_id, follows.c.followed_id
# Those out of reach are not listed, so the user could not make room by unfollowing them.
_COUNT = select(func.count()).select_from(users).where(IS_FOLLOWED, IN_REACH)


class FollowStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def follow(self, user_id: int, followed_id: int) -> Literal["done", "out_of_reach", "full"]:
        viewer = {"viewer": user_id}
        async with self._database.write() as connection:
            await _lock(connection, user_id, followed_id)
            if not await connection.scalar(select(IN_REACH).where(users.c.id == followed_id), viewer):
                return "out_of_reach"
            others = await connection.execute(_COUNT.where(users.c.id != followed_id), viewer)
            if others.scalar_one() >= MAX_FOLLOWED:
                return "full"
            row = upsert(connection, follows).values(user_id=user_id, followed_id=followed_id)
            await connection.execute(row.on_conflict_do_nothing())
        return "done"

    async def unfollow(self, user_id: int, followed_id: int) -> None:
        async with self._database.write(one_statement=True) as connection:
            await connection.execute(delete(follows).where(_follower == user_id, _followed == followed_id))

    async def accept_from(self, user_id: int) -> AcceptFrom:
        query = select(challenge_settings.c.accept_from).where(challenge_settings.c.user_id == user_id)
        async with self._database.read() as connection:
            setting: AcceptFrom | None = await connection.scalar(query)
        return setting or "everyone"

    async def set_accept_from(self, user_id: int, accept_from: AcceptFrom) -> None:
        values = {"accept_from": accept_from}
        async with self._database.write(one_statement=True) as connection:
            row = upsert(connection, challenge_settings).values(user_id=user_id, **values)
            await connection.execute(row.on_conflict_do_update(index_elements=["user_id"], set_=values))


async def end_following(connection: AsyncConnection, first_id: int, second_id: int) -> None:
    """Both ways, in the transaction that stores a block."""
    await _lock(connection, first_id, second_id)
    both = first_id, second_id
    await connection.execute(delete(follows).where(_follower.in_(both), _followed.in_(both)))


async def carry_following(connection: AsyncConnection, guest: User, account: User) -> None:
    """Move a guest's followers, and as many of those followed as fit. Blocks must be copied first."""
    room = MAX_FOLLOWED - (await connection.execute(_COUNT, {"viewer": account.id})).scalar_one()
    for own, other, most in (_follower, _followed, max(room, 0)), (_followed, _follower, None):
        known = follows.alias()
        is_known = exists().where(known.c[own.name] == account.id, known.c[other.name] == other)
        copies = select(literal(account.id, Serial), other).where(
            own == guest.id, other != account.id, ~is_known
        )
        add = upsert(connection, follows).from_select([own, other], copies.order_by(other).limit(most))
        await connection.execute(add.on_conflict_do_nothing())
        blocked = select(blocks.c.blocked_id).where(blocks.c.user_id == account.id)
        blockers = select(blocks.c.user_id).where(blocks.c.blocked_id == account.id)
        is_ended = (own == account.id) & (other.in_(blocked) | other.in_(blockers))
        await connection.execute(delete(follows).where((own == guest.id) | is_ended))


async def _lock(connection: AsyncConnection, *user_ids: int) -> None:
    """So that no follow slips past a block, a deletion or the limit on another node."""
    rows = select(users.c.id).where(users.c.id.in_(user_ids)).order_by(users.c.id)
    await connection.execute(rows.with_for_update(key_share=True))
