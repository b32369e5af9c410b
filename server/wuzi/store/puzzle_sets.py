"""Users' sets of puzzles. A set's row is locked while it changes, so what was checked holds at the commit."""

from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from sqlalchemy import RowMapping, bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.puzzles.terms import Puzzle
from wuzi.store import audit
from wuzi.store.db.database import Database, in_pages
from wuzi.store.db.rows import User, is_id, new_id, read_user, user_columns
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.homework import puzzle_sets, set_entries
from wuzi.store.db.tables.puzzles import puzzles
from wuzi.store.puzzles.rows import StoredPuzzle, puzzle_values
from wuzi.store.user_notices import tell
from wuzi.system.pacing import paced

_set, _entry = puzzle_sets.c, set_entries.c


@dataclass(frozen=True, slots=True, kw_only=True)
class PuzzleSet:
    """`count` is of its sound entries."""

    id: str
    maker: User
    maker_banned: bool
    title: str
    description: str
    revision: int
    updated_at: int
    count: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """`position` and `phrases` are JSON."""

    id: int = 0
    name: str = ""
    comment: str = ""
    position: dict[str, Any] | None = None
    goal: str | None = None
    puzzle_id: str | None = None
    likeness: str | None = None
    rating: int | None = None
    flaw: str | None = None
    phrases: list[Any] = field(default_factory=list)
    number: int | None = None
    side_guessed: bool = False
    drawn: bool = True


class Listed(NamedTuple):
    """A puzzle as a set or a piece of homework lists it."""

    puzzle_id: str
    name: str
    comment: str


_COLUMNS = [each.name for each in fields(Entry) if each.name != "id"]
_COUNT = select(func.count(_entry.puzzle_id)).where(_entry.set_id == _set.id).scalar_subquery()
_SETS = select(
    puzzle_sets, *user_columns(users, "maker"), users.c.banned.label("maker_banned"), _COUNT.label("count")
).join(users)
_SET_PLACE = update(set_entries).where(_entry.id == bindparam("entry"))


class SetChange:
    """One transaction. `set` is as it was at its start."""

    def __init__(self, connection: AsyncConnection, found: PuzzleSet, now: int) -> None:
        self._connection = connection
        self._now = now
        self._own = _entry.set_id == found.id
        self.set = found

    async def entry(self, id: int) -> Entry | None:
        rows = await self._connection.execute(select(set_entries).where(self._own, _entry.id == id))
        return next(map(_read_entry, rows.mappings()), None)

    async def likenesses(self) -> dict[int, str | None]:
        return await _likenesses(self._connection, self.set.id)

    async def touch(self, **columns: object) -> None:
        """Say that what a solver sees has changed."""
        changed = columns | {"revision": _set.revision + 1, "updated_at": self._now}
        await self._connection.execute(update(puzzle_sets).where(_set.id == self.set.id).values(changed))

    async def with_puzzles(self, sound: Iterable[tuple[Entry, Puzzle]]) -> list[Entry]:
        """The entries, each with a row of its own for its puzzle."""
        entries, rows = [], []
        async for entry, puzzle in paced(sound):
            stored = StoredPuzzle(
                id=new_id(), puzzle=puzzle, source="set", offered=False, turned=not entry.drawn
            )
            entries.append(replace(entry, puzzle_id=stored.id))
            rows.append(puzzle_values(stored, self._now))
        await in_pages(self._connection, insert(puzzles), rows)
        return entries

    async def append(self, entries: Sequence[Entry]) -> list[int]:
        last = await self._connection.scalar(select(func.max(_entry.place)).where(self._own)) or 0
        rows = (
            _values(entry) | {"set_id": self.set.id, "place": place}
            for place, entry in enumerate(entries, last + 1)
        )
        await in_pages(self._connection, insert(set_entries), rows)
        added = select(_entry.id).where(self._own, _entry.place > last).order_by(_entry.place)
        return list(await self._connection.scalars(added))

    async def save(self, entry: Entry) -> None:
        await self._connection.execute(
            update(set_entries).where(_entry.id == entry.id).values(_values(entry))
        )

    async def renew(self, entry: Entry) -> None:
        """Save it under a new id, so that a check of the old one that is still running comes to nothing."""
        old = delete(set_entries).where(_entry.id == entry.id).returning(_entry.place)
        where = {"set_id": self.set.id, "place": await self._connection.scalar(old)}
        await self._connection.execute(insert(set_entries).values(_values(entry) | where))

    async def remove(self, id: int) -> None:
        await self._connection.execute(delete(set_entries).where(_entry.id == id))

    async def reorder(self, ids: Sequence[int]) -> None:
        places = ({"entry": id, "place": place} for place, id in enumerate(ids, 1))
        await in_pages(self._connection, _SET_PLACE, places)

    async def delete(self) -> None:
        await self._connection.execute(delete(puzzle_sets).where(_set.id == self.set.id))

    async def record_removal(self, moderator: User, reason: str) -> None:
        actor, maker = audit.Actor.of(moderator), self.set.maker
        entry = audit.Entry(at=self._now, actor=actor, act="remove_set", detail=self.set.title, reason=reason)
        await tell(self._connection, [maker.id], await audit.record(self._connection, entry.about(maker)))


class SetStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def make(self, id: str, maker: User, now: int, *, title: str, description: str) -> None:
        row = insert(puzzle_sets).values(
            id=id, user_id=maker.id, title=title, description=description, revision=0, updated_at=now
        )
        async with self._database.write(one_statement=True) as connection:
            await connection.execute(row)

    async def get(self, id: str) -> PuzzleSet | None:
        async with self._database.read() as connection:
            return await _find_set(connection, id)

    async def of_user(self, user_id: int, limit: int) -> list[PuzzleSet]:
        query = _SETS.where(_set.user_id == user_id).order_by(_set.updated_at.desc(), _set.id).limit(limit)
        async with self._database.read() as connection:
            rows = (await connection.execute(query)).mappings()
        return [_read_set(row) async for row in paced(rows)]

    async def puzzles(self, id: str) -> list[Listed]:
        async with self._database.read() as connection:
            return await listed_in(connection, id)

    async def likenesses(self, id: str) -> dict[int, str | None]:
        async with self._database.read() as connection:
            return await _likenesses(connection, id)

    async def entries(self, id: str) -> list[Entry]:
        query = select(set_entries).where(_entry.set_id == id).order_by(_entry.place)
        async with self._database.read() as connection:
            return [*map(_read_entry, (await connection.execute(query)).mappings())]

    async def next_waiting(self, user_id: int) -> tuple[str, Entry] | None:
        """The oldest entry of all the user's sets that is yet to be checked, after its set's id."""
        waiting = _set.user_id == user_id, _entry.puzzle_id.is_(None), _entry.flaw.is_(None)
        query = select(set_entries).join(puzzle_sets).where(*waiting).order_by(_entry.id).limit(1)
        async with self._database.read() as connection:
            row = (await connection.execute(query)).mappings().first()
        return (row["set_id"], _read_entry(row)) if row else None

    @asynccontextmanager
    async def changing(self, id: str, now: int) -> AsyncIterator[SetChange | None]:
        """None if there is no such set."""
        async with self._database.write() as connection:
            found = await lock_set(connection, id)
            yield SetChange(connection, found, now) if found else None


async def _find_set(connection: AsyncConnection, id: str) -> PuzzleSet | None:
    if not is_id(id):
        return None
    return next(map(_read_set, (await connection.execute(_SETS.where(_set.id == id))).mappings()), None)


async def lock_set(connection: AsyncConnection, id: str) -> PuzzleSet | None:
    if is_id(id):
        await connection.execute(select(_set.id).where(_set.id == id).with_for_update(key_share=True))
    return await _find_set(connection, id)


async def listed_in(connection: AsyncConnection, id: str) -> list[Listed]:
    sound = _entry.set_id == id, _entry.puzzle_id.is_not(None)
    query = select(_entry.puzzle_id, _entry.name, _entry.comment).where(*sound).order_by(_entry.place)
    return [Listed(*row) for row in await connection.execute(query)]


async def move_sets(connection: AsyncConnection, guest: User, account: User) -> None:
    await connection.execute(update(puzzle_sets).where(_set.user_id == guest.id).values(user_id=account.id))


async def _likenesses(connection: AsyncConnection, id: str) -> dict[int, str | None]:
    """Of all the set's entries, by their ids and in order."""
    query = select(_entry.id, _entry.likeness).where(_entry.set_id == id).order_by(_entry.place)
    return dict((await connection.execute(query)).all())


def _read_set(row: RowMapping) -> PuzzleSet:
    plain = {each.name: row[each.name] for each in fields(PuzzleSet) if each.name != "maker"}
    return PuzzleSet(maker=read_user(row, "maker"), **plain)


def _read_entry(row: RowMapping) -> Entry:
    return Entry(id=row["id"], **{name: row[name] for name in _COLUMNS})


def _values(entry: Entry) -> dict[str, Any]:
    return {name: getattr(entry, name) for name in _COLUMNS}
