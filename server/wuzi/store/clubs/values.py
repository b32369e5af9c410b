"""Clubs and members as values, and the queries that give them."""

from dataclasses import dataclass, fields
from typing import NamedTuple

from sqlalchemy import RowMapping, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.db.rows import User, is_id, read_user, user_columns
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.clubs import club_members, clubs, pupils


@dataclass(frozen=True, slots=True, kw_only=True)
class Club:
    id: str
    name: str
    description: str
    entry: str
    code: str
    pupils_chat: bool
    pupils_kept: bool
    created_at: int
    member_count: int
    pupil_count: int


class Member(NamedTuple):
    """A `pupil` is this club's or another's, and `class_id` says whose."""

    user: User
    role: str
    joined_at: int
    banned: bool
    class_id: str | None

    @property
    def can_lead(self) -> bool:
        return not (self.user.bot or self.class_id or self.banned)


_members, _pupils = club_members.alias(), pupils.alias()
MEMBER_COUNT = select(func.count()).where(_members.c.club_id == clubs.c.id).scalar_subquery()
PUPIL_COUNT = select(func.count()).where(_pupils.c.club_id == clubs.c.id).scalar_subquery()
CLUBS = select(clubs, MEMBER_COUNT.label("member_count"), PUPIL_COUNT.label("pupil_count")).where(
    clubs.c.closed_at.is_(None)
)
MEMBERS = (
    select(club_members, *user_columns(users, "user"), users.c.banned, pupils.c.club_id.label("class_id"))
    .join(users, users.c.id == club_members.c.user_id)
    .outerjoin(pupils, pupils.c.user_id == club_members.c.user_id)
    .order_by(club_members.c.joined_at, club_members.c.user_id)
)


def read_club(row: RowMapping) -> Club:
    return Club(**{field.name: row[field.name] for field in fields(Club)})


def read_member(row: RowMapping) -> Member:
    return Member(read_user(row, "user"), row["role"], row["joined_at"], row["banned"], row["class_id"])


async def find_club(connection: AsyncConnection, id: str) -> Club | None:
    row = (await connection.execute(CLUBS.where(clubs.c.id == id))).mappings().first() if is_id(id) else None
    return None if row is None else read_club(row)
