"""Who may not speak in a tournament or a club, and until when."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.audit import Place
from wuzi.store.db.database import Database, upsert
from wuzi.store.db.rows import User, read_user
from wuzi.store.db.shared_check import SharedCheck
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.moderation import silences, user_notices
from wuzi.store.db.tables.tournaments import tournaments


class Silence(NamedTuple):
    place: Place
    user: User
    until: int


def _in(place: Place) -> ColumnElement[bool]:
    return (silences.c.place == place.kind) & (silences.c.place_id == place.id)


async def impose(connection: AsyncConnection, place: Place, user: User, until: int) -> None:
    row = upsert(connection, silences).values(
        place=place.kind, place_id=place.id, user_id=user.id, until=until
    )
    await connection.execute(
        row.on_conflict_do_update(index_elements=["place", "place_id", "user_id"], set_={"until": until})
    )
    await _drop_notices(connection, place, user)


async def lift(connection: AsyncConnection, place: Place, user: User, now: int) -> bool:
    """False if the user was not silenced there."""
    ending = delete(silences).where(_in(place), silences.c.user_id == user.id, silences.c.until > now)
    if not (await connection.execute(ending)).rowcount:
        return False
    await _drop_notices(connection, place, user)
    return True


async def _drop_notices(connection: AsyncConnection, place: Place, user: User) -> None:
    """Only the latest word from the hosts of a place is kept, so that they cannot bury a moderator's."""
    notice = user_notices.c
    await connection.execute(
        delete(user_notices).where(
            notice.user_id == user.id,
            notice.kind.in_(["silence", "unsilence"]),
            notice.place == place.kind,
            notice.place_id == place.id,
        )
    )


async def copy_silences(connection: AsyncConnection, guest: User, account: User, now: int) -> None:
    own = silences.alias("own").c
    has_longer = exists().where(
        own.user_id == account.id,
        own.place == silences.c.place,
        own.place_id == silences.c.place_id,
        own.until >= silences.c.until,
    )
    query = select(silences).where(silences.c.user_id == guest.id, silences.c.until > now, ~has_longer)
    for row in (await connection.execute(query.order_by(silences.c.until.desc()).limit(20))).all():
        await impose(connection, Place(row.place, row.place_id), account, row.until)


class SilenceStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._silenced = SharedCheck[int](database, select(silences.c.user_id))

    async def end_for(self, user_ids: Collection[int], place: Place, now: int) -> int | None:
        """When the last silence of any of those users in a place, or in its club, ends, if one holds."""
        holds = _in(place)
        if place.kind == "tournament":
            its_club = select(tournaments.c.club_id).where(tournaments.c.id == place.id).scalar_subquery()
            holds |= (silences.c.place == "club") & (silences.c.place_id == its_club)
        query = select(func.max(silences.c.until)).where(
            silences.c.user_id.in_(user_ids), silences.c.until > now, holds
        )
        async with self._database.read() as connection:
            until: int | None = await connection.scalar(query)
        return until

    async def in_place(self, place: Place, now: int, limit: int) -> list[Silence]:
        return await self._find(_in(place), now, limit)

    async def of_user(self, user_id: int, now: int, limit: int) -> list[Silence]:
        if not await self._silenced.finds(user_id):
            return []
        return await self._find(silences.c.user_id == user_id, now, limit)

    async def _find(self, which: ColumnElement[bool], now: int, limit: int) -> list[Silence]:
        """Those that last longest come first."""
        query = select(users, *silences.c["place", "place_id", "until"]).join(silences)
        query = query.where(which, silences.c.until > now).order_by(silences.c.until.desc()).limit(limit)
        async with self._database.read() as connection:
            rows = (await connection.execute(query)).mappings()
        return [Silence(Place(row["place"], row["place_id"]), read_user(row), row["until"]) for row in rows]
