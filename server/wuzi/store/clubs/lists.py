"""Finding clubs and their members."""

from sqlalchemy import or_, select

from wuzi.store.clubs.values import (
    CLUBS,
    MEMBER_COUNT,
    MEMBERS,
    PUPIL_COUNT,
    Club,
    Member,
    find_club,
    read_club,
    read_member,
)
from wuzi.store.db.database import Database
from wuzi.store.db.rows import User, read_user
from wuzi.store.db.shared_check import SharedCheck
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.clubs import club_members, club_removals, clubs
from wuzi.system.pacing import paced

_member = club_members.c


class ClubLists:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._in_clubs = SharedCheck[int](database, select(_member.user_id))

    async def get(self, id: str) -> Club | None:
        """None also for a club that is closed."""
        async with self._database.read() as connection:
            return await find_club(connection, id)

    async def with_code(self, code: str) -> Club | None:
        async with self._database.read() as connection:
            rows = await connection.execute(CLUBS.where(clubs.c.code == code))
        return next(map(read_club, rows.mappings()), None)

    async def listed(self, search: str, skip: int, limit: int) -> list[Club]:
        """Those that are no class, largest first."""
        # SQLite ignores the case of ASCII letters only.
        spellings = {search, search.lower(), search.title()}
        query = CLUBS.where(
            PUPIL_COUNT == 0, or_(*(clubs.c.name.icontains(each, autoescape=True) for each in spellings))
        ).order_by(MEMBER_COUNT.desc(), clubs.c.created_at, clubs.c.id)
        async with self._database.read() as connection:
            return [*map(read_club, (await connection.execute(query.offset(skip).limit(limit))).mappings())]

    async def of_user(self, user_id: int) -> list[tuple[Club, str]]:
        """Each with the user's role, in order of joining."""
        if not await self._in_clubs.finds(user_id):
            return []
        query = CLUBS.add_columns(_member.role).join(club_members).where(_member.user_id == user_id)
        async with self._database.read() as connection:
            rows = await connection.execute(query.order_by(_member.joined_at, clubs.c.id))
        return [(read_club(row), row["role"]) for row in rows.mappings()]

    async def members(
        self, id: str, *, role: str | None = None, skip: int = 0, limit: int | None = None
    ) -> list[Member]:
        """In order of joining."""
        query = MEMBERS.where(_member.club_id == id, *([_member.role == role] if role else []))
        async with self._database.read() as connection:
            rows = (await connection.execute(query.offset(skip).limit(limit))).mappings()
        return [read_member(row) async for row in paced(rows)]

    async def removed(self, id: str, limit: int) -> list[User]:
        query = select(users).join(club_removals).where(club_removals.c.club_id == id)
        async with self._database.read() as connection:
            rows = (await connection.execute(query.order_by(users.c.name_key).limit(limit))).mappings()
        return [read_user(row) async for row in paced(rows)]
