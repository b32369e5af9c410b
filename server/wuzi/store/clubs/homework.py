"""A club's homework, and what its members have done of it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple

from sqlalchemy import Executable, Select, bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store import audit
from wuzi.store.clubs.values import Club
from wuzi.store.db.database import Database, in_pages
from wuzi.store.db.rows import User, is_id, new_id, read_user
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.clubs import club_members, clubs, pupils
from wuzi.store.db.tables.homework import homework, homework_puzzles, puzzle_sets
from wuzi.store.db.tables.moderation import user_notices
from wuzi.store.db.tables.puzzles import puzzle_progress, puzzles
from wuzi.store.puzzle_sets import Listed, PuzzleSet, listed_in, lock_set
from wuzi.store.user_notices import tell
from wuzi.system.pacing import paced

_homework, _item, _member, _progress = homework.c, homework_puzzles.c, club_members.c, puzzle_progress.c


@dataclass(frozen=True, slots=True, kw_only=True)
class Homework:
    """`solved` is the number of the user for whom it was read."""

    id: str
    club_id: str
    club_name: str
    set_id: str | None
    outdated: bool | None
    title: str
    description: str
    assigned_at: int
    due: int
    count: int
    solved: int


class Work(NamedTuple):
    tries: int
    solved_at: int | None
    hinted: bool
    revealed: bool


class MemberWork(NamedTuple):
    """`work` is by the puzzle's id."""

    user: User
    real_name: str
    work: dict[str, Work]


_ITEMS = select(func.count()).select_from(homework_puzzles).where(_item.homework_id == _homework.id)
_COUNT = _ITEMS.scalar_subquery()
_SOLVED = (
    _ITEMS.join(puzzle_progress, _progress.puzzle_id == _item.puzzle_id)
    .where(_progress.user_id == bindparam("user"), _progress.solved_at.is_not(None))
    .scalar_subquery()
)
_HOMEWORK = (
    select(
        homework,
        clubs.c.name.label("club_name"),
        (puzzle_sets.c.revision != _homework.set_revision).label("outdated"),
        _COUNT.label("count"),
        _SOLVED.label("solved"),
    )
    .join(clubs, clubs.c.id == _homework.club_id)
    .outerjoin(puzzle_sets, puzzle_sets.c.id == _homework.set_id)
)
_UPDATE_ITEM = update(homework_puzzles).where(_item.puzzle_id == bindparam("puzzle"))


def _doers(club_id: str) -> Select[int]:
    """Those for whom a club's homework is meant."""
    return (
        select(users.c.id)
        .join(club_members)
        .where(_member.club_id == club_id, _member.role == "member", ~users.c.bot)
    )


class HomeworkChange:
    """A part of a change to the club, whose row is locked."""

    def __init__(self, connection: AsyncConnection, club: Club, now: int) -> None:
        self._connection = connection
        self._club = club
        self._now = now

    async def get(self, id: str) -> Homework | None:
        return next(iter(await _read(self._connection, _HOMEWORK.where(_homework.id == id), 0)), None)

    async def count(self) -> int:
        return (
            await self._connection.scalar(select(func.count()).where(_homework.club_id == self._club.id)) or 0
        )

    async def lock_set(self, id: str) -> PuzzleSet | None:
        return await lock_set(self._connection, id)

    async def copy_of(self, source: PuzzleSet, due: int) -> str | None:
        """The id of the club's homework that is this revision of the set, and is due then."""
        same = select(_homework.id).filter_by(club_id=self._club.id, due=due, **_copied(source))
        return (await self._connection.scalars(same)).first()

    async def assign(self, id: str, source: PuzzleSet, due: int) -> None:
        row = {"id": id, "club_id": self._club.id, "assigned_at": self._now, "due": due}
        await self._connection.execute(insert(homework).values(row | _copied(source)))
        await self._copy_puzzles(id, source)

    async def copy_again(self, id: str, source: PuzzleSet) -> None:
        await self._connection.execute(update(homework).where(_homework.id == id).values(_copied(source)))
        await self._copy_puzzles(id, source)

    async def set_due(self, id: str, due: int) -> None:
        await self._connection.execute(update(homework).where(_homework.id == id).values(due=due))

    async def withdraw(self, id: str) -> None:
        await self._connection.execute(delete(homework).where(_homework.id == id))

    async def withdraw_all(self) -> None:
        await self._connection.execute(delete(homework).where(_homework.club_id == self._club.id))

    async def tell(self, leader: User, kind: str, about: Homework) -> None:
        """It replaces any notice of the same homework that a member has yet to read."""
        members = _doers(self._club.id).correlate(None)
        earlier = user_notices.c.user_id.in_(members), user_notices.c.place_id == about.id
        await self._connection.execute(delete(user_notices).where(*earlier))
        place, actor = audit.Place("homework", about.id, self._club.name), audit.Actor.of(leader)
        news = audit.Entry(
            at=self._now, actor=actor, act=kind, place=place, detail=about.title, until=about.due
        )
        await tell(self._connection, members, news)

    async def _copy_puzzles(self, id: str, source: PuzzleSet) -> None:
        """A puzzle that was copied before keeps its row, and so what the members have done with it."""
        connection, own = self._connection, _item.homework_id == id
        wanted = await listed_in(connection, source.id)
        ids = [each.puzzle_id for each in wanted]
        await connection.execute(delete(homework_puzzles).where(own, _item.copy_of.not_in(ids)))
        kept = dict((await connection.execute(select(_item.copy_of, _item.puzzle_id).where(own))).all())
        new = {original: new_id() for original in ids if original not in kept}
        originals = (await connection.execute(select(puzzles).where(puzzles.c.id.in_(new)))).mappings()
        await in_pages(connection, insert(puzzles), (dict(row) | {"id": new[row["id"]]} for row in originals))

        rows = {
            each.puzzle_id: {"place": place, "name": each.name, "comment": each.comment}
            for place, each in enumerate(wanted, 1)
        }
        await in_pages(connection, _UPDATE_ITEM, (rows[old] | {"puzzle": copy} for old, copy in kept.items()))
        added = (
            rows[old] | {"homework_id": id, "puzzle_id": copy, "copy_of": old} for old, copy in new.items()
        )
        await in_pages(connection, insert(homework_puzzles), added)


class HomeworkStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, id: str, user: User) -> Homework | None:
        found = await self._read(_HOMEWORK.where(_homework.id == id), user) if is_id(id) else []
        return next(iter(found), None)

    async def of_club(
        self, club_id: str, user: User, before: tuple[int, str] | None, limit: int
    ) -> list[Homework]:
        """The one that is due last comes first."""
        query = _HOMEWORK.where(_homework.club_id == club_id)
        if before:
            due, id = before
            query = query.where((_homework.due < due) | (_homework.due == due) & (_homework.id < id))
        return await self._read(query.order_by(_homework.due.desc(), _homework.id.desc()).limit(limit), user)

    async def to_do(self, user: User, now: int, overdue_since: int, limit: int) -> list[Homework]:
        """What is not yet due, and what is overdue and unfinished. The one that is due first comes first."""
        query = (
            _HOMEWORK.join(club_members, _member.club_id == _homework.club_id)
            .where(_member.user_id == user.id, _member.role == "member", _homework.due >= overdue_since)
            .where((_homework.due >= now) | (_SOLVED < _COUNT))
        )
        return await self._read(query.order_by(_homework.due, _homework.id).limit(limit), user)

    async def puzzles(self, id: str) -> list[Listed]:
        query = select(_item.puzzle_id, _item.name, _item.comment).where(_item.homework_id == id)
        async with self._database.read() as connection:
            return [Listed(*row) for row in await connection.execute(query.order_by(_item.place))]

    async def work(self, club_id: str, puzzle_ids: Sequence[str], after: int, limit: int) -> list[MemberWork]:
        """In order of the members' ids."""
        own_pupil = (pupils.c.user_id == users.c.id) & (pupils.c.club_id == club_id)
        members = _doers(club_id).with_only_columns(users, pupils.c.real_name).outerjoin(pupils, own_pupil)
        async with self._database.read() as connection:
            rows = await connection.execute(
                members.where(users.c.id > after).order_by(users.c.id).limit(limit)
            )
            found = {
                row["id"]: MemberWork(read_user(row), row["real_name"] or "", {}) for row in rows.mappings()
            }
            done = await connection.execute(
                select(_progress.user_id, _progress.puzzle_id, *(_progress[name] for name in Work._fields))
                .where(_progress.user_id.in_(found), _progress.puzzle_id.in_(puzzle_ids))
                .where(_progress.tried_at.is_not(None) | _progress.hinted | _progress.revealed)
            )
        async for user_id, puzzle_id, *work in paced(done):
            found[user_id].work[puzzle_id] = Work(*work)
        return list(found.values())

    async def _read(self, query: Executable, user: User) -> list[Homework]:
        async with self._database.read() as connection:
            return await _read(connection, query, user.id)


async def _read(connection: AsyncConnection, query: Executable, user_id: int) -> list[Homework]:
    rows = (await connection.execute(query, {"user": user_id})).mappings()
    return [Homework(**{each.name: row[each.name] for each in fields(Homework)}) for row in rows]


def _copied(source: PuzzleSet) -> dict[str, object]:
    text = {"title": source.title, "description": source.description}
    return {"set_id": source.id, "set_revision": source.revision, **text}
