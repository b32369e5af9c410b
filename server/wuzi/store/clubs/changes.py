"""Changing a club. Its row is locked meanwhile, so what a change has checked still holds when it commits."""

from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Table, bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store import audit
from wuzi.store.clubs.homework import HomeworkChange
from wuzi.store.clubs.values import MEMBERS, Club, Member, find_club, read_member
from wuzi.store.db.database import Database, in_pages, upsert
from wuzi.store.db.rows import User, is_id, read_user
from wuzi.store.db.tables.accounts import tokens, user_changes, users
from wuzi.store.db.tables.clubs import club_members, club_removals, clubs, pupils
from wuzi.store.users import name_key

_member = club_members.c
_SET_PASSWORD = update(users).where(users.c.id == bindparam("user"))


class NewPupil(NamedTuple):
    name: str
    real_name: str
    password_hash: str


class ClubChange:
    """One transaction. `club` is as it was at its start."""

    def __init__(self, connection: AsyncConnection, club: Club, now: int) -> None:
        self._connection = connection
        self._now = now
        self.club = club
        self.homework = HomeworkChange(connection, club, now)

    async def member(self, user_id: int) -> Member | None:
        return next(iter(await self._members(_member.user_id == user_id)), None)

    async def named(self, names: Collection[str]) -> list[Member]:
        return await self._members(_is_among(names))

    async def pupils(self, names: Collection[str] | None = None) -> list[User]:
        """All of the club's own, or those with these names."""
        named = [] if names is None else [_is_among(names)]
        return [member.user for member in await self._members(pupils.c.club_id == self.club.id, *named)]

    async def leaders(self) -> list[Member]:
        return await self._members(_member.role == "leader")

    async def members(self) -> list[Member]:
        return await self._members()

    async def has_removed(self, user_id: int) -> bool:
        query = select(club_removals).where(*self._row(club_removals, user_id))
        return (await self._connection.execute(query)).first() is not None

    async def set(self, **columns: object) -> None:
        if columns:
            await self._connection.execute(update(clubs).where(clubs.c.id == self.club.id).values(columns))

    async def close(self) -> None:
        """The row stays for the club's tournaments. Its pupils are released."""
        await self.set(closed_at=self._now, description="")
        await self.homework.withdraw_all()
        for table in club_members, club_removals:
            await self._connection.execute(delete(table).where(table.c.club_id == self.club.id))

    async def put(self, user_id: int, role: str) -> None:
        """Add a member, or change their role."""
        row = upsert(self._connection, club_members).values(
            club_id=self.club.id, user_id=user_id, role=role, joined_at=self._now
        )
        await self._connection.execute(
            row.on_conflict_do_update(index_elements=["club_id", "user_id"], set_={"role": role})
        )

    async def drop(self, user_id: int, *, for_good: bool = False) -> None:
        await self._connection.execute(delete(club_members).where(*self._row(club_members, user_id)))
        if for_good:
            row = upsert(self._connection, club_removals).values(club_id=self.club.id, user_id=user_id)
            await self._connection.execute(row.on_conflict_do_nothing())

    async def readmit(self, name: str) -> User | None:
        """None if nobody by that name has been removed."""
        query = (
            select(users)
            .join(club_removals)
            .where(club_removals.c.club_id == self.club.id, _is_among([name]))
        )
        user = next(map(read_user, (await self._connection.execute(query)).mappings()), None)
        if user:
            await self._connection.execute(delete(club_removals).where(*self._row(club_removals, user.id)))
        return user

    async def add_pupils(self, new: Sequence[NewPupil]) -> list[User]:
        """Raises `Conflict` if a name is taken."""
        registered = {"guest": False, "created_at": self._now}
        rows = [
            {"name": it.name, "name_key": name_key(it.name), "password_hash": it.password_hash, **registered}
            for it in new
        ]
        added = await self._connection.execute(insert(users).returning(users.c.name, users.c.id), rows)
        ids = {row.name: row.id for row in added}
        keys = [{"club_id": self.club.id, "user_id": ids[each.name]} for each in new]
        await self._connection.execute(insert(club_members), [key | {"joined_at": self._now} for key in keys])
        await self._connection.execute(
            insert(pupils), [key | {"real_name": it.real_name} for key, it in zip(keys, new, strict=True)]
        )
        return [User(ids[each.name], each.name, False) for each in new]

    async def edit_pupil(self, user_id: int, **columns: object) -> None:
        if columns:
            await self._connection.execute(update(pupils).where(*self._row(pupils, user_id)).values(columns))

    async def release(self, user_id: int) -> None:
        await self._connection.execute(delete(pupils).where(*self._row(pupils, user_id)))

    async def set_passwords(self, hashes: Mapping[int, str]) -> None:
        """Every token of these users ends, and every node is told."""
        changes = ({"user": id, "password_hash": hashes[id]} for id in sorted(hashes))
        await in_pages(self._connection, _SET_PASSWORD, changes)
        await self._connection.execute(delete(tokens).where(tokens.c.user_id.in_(hashes.keys())))
        await self._connection.execute(insert(user_changes), [{"user_id": id} for id in hashes])

    async def record(self, by: User, act: str, about: Sequence[User] = (), detail: str | None = None) -> None:
        """Write the audit: one entry for each user, or one about the club."""
        place = audit.Place("club", self.club.id, self.club.name)
        entry = audit.Entry(at=self._now, actor=audit.Actor.of(by), act=act, place=place, detail=detail)
        await audit.record_all(self._connection, [*map(entry.about, about)] or [entry])

    async def _members(self, *where: ColumnElement[bool]) -> list[Member]:
        rows = await self._connection.execute(MEMBERS.where(_member.club_id == self.club.id, *where))
        return [*map(read_member, rows.mappings())]

    def _row(self, table: Table, user_id: int) -> list[ColumnElement[bool]]:
        return [table.c.club_id == self.club.id, table.c.user_id == user_id]


class ClubStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def found(self, id: str, leader: User, now: int, **columns: Any) -> None:
        async with self._database.write() as connection, audit.without_triggers(connection):
            await connection.execute(insert(clubs).values(id=id, created_at=now, **columns))
            await connection.execute(
                insert(club_members).values(club_id=id, user_id=leader.id, role="leader", joined_at=now)
            )

    @asynccontextmanager
    async def changing(self, id: str, now: int) -> AsyncIterator[ClubChange | None]:
        """None if there is no such club."""
        async with self._database.write() as connection, audit.without_triggers(connection):
            if is_id(id):
                # A statement of its own, so that the next one sees what the lock's last holder wrote.
                await connection.execute(
                    select(clubs.c.id).where(clubs.c.id == id).with_for_update(key_share=True)
                )
            club = await find_club(connection, id)
            yield ClubChange(connection, club, now) if club else None


def _is_among(names: Collection[str]) -> ColumnElement[bool]:
    return users.c.name_key.in_({name_key(name) for name in names if name.isprintable()})
