"""Reading and changing one tournament. Changes take turns on its row, on whichever node they are made."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, TypeVar

from sqlalchemy import bindparam, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.db.database import Conflict, Database, Step
from wuzi.store.db.rows import is_id
from wuzi.store.db.tables.accounts import user_changes, users
from wuzi.store.db.tables.tournaments import tournaments
from wuzi.store.notices import GameNotice, acting_on
from wuzi.store.tournaments.loading import load
from wuzi.store.tournaments.log import lines_between
from wuzi.store.tournaments.saving import save, save_standings
from wuzi.store.tournaments.standings import Place
from wuzi.store.tournaments.values import Head, LogLine, Tournament

T = TypeVar("T")


class Stamp(NamedTuple):
    """What a copy of a tournament depends on: its version, and the latest change to any user's name."""

    version: int
    user_change: int | None


class Revision(NamedTuple):
    """A tournament's next state. Without `places`, the stored standings are brought up to date later."""

    after: Tournament
    log: Sequence[LogLine]
    places: Sequence[Place] | None


_THIS = tournaments.c.id == bindparam("id")
_STAMP = select(tournaments.c.version, select(func.max(user_changes.c.id)).scalar_subquery()).where(_THIS)
# FOR NO KEY UPDATE, which does not hold up the chat. SQLite has one writer anyway.
_LOCK = select(tournaments.c.version).where(_THIS).with_for_update(key_share=True)


class TournamentStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def stamp(self, id: str) -> Stamp | None:
        if not is_id(id):
            return None
        async with self._database.read() as connection:
            row = (await connection.execute(_STAMP, {"id": id})).first()
        return None if row is None else Stamp(*row)

    async def load(self, id: str, known: Tournament | None) -> Tournament | None:
        async with self._database.snapshot() as connection:
            return await load(connection, id, known)

    async def create(self, revision: Revision, most_unfinished: int) -> None:
        """Raises `Conflict` if its director has that many already."""
        director_id = revision.after.head.director.id
        unfinished = select(func.count()).where(
            tournaments.c.director_id == director_id, tournaments.c.ended_at.is_(None)
        )
        async with self._database.write() as connection:
            await connection.execute(
                select(users.c.id).where(users.c.id == director_id).with_for_update(key_share=True)
            )
            if (await connection.execute(unfinished)).scalar_one() >= most_unfinished:
                raise Conflict("too many tournaments")
            await save(connection, None, revision.after, revision.log)

    async def run(self, step: Step[T], notices: Sequence[GameNotice] = ()) -> T:
        """In a transaction of its own, which also uses up the `notices`."""
        async with acting_on(self._database, *notices) if notices else self._database.write() as connection:
            return await step(connection)

    async def save_standings(self, tournament: Tournament, places: Sequence[Place]) -> None:
        async with self._database.write() as connection:
            await save_standings(connection, tournament, places)

    async def clear_due(self, head: Head) -> None:
        """Unless the tournament has changed since."""
        unchanged = update(tournaments).filter_by(id=head.id, version=head.version)
        async with self._database.write(one_statement=True) as connection:
            await connection.execute(unchanged.values(due_at=None))

    async def log(self, id: str, *, after: int = 0, before: int, limit: int) -> list[LogLine]:
        """Newest first."""
        async with self._database.read() as connection:
            return await lines_between(connection, id, after, before, limit)


def revising(known: Tournament, revise: Callable[[Tournament], Awaitable[Revision | None]]) -> Step[None]:
    """Lock the tournament, give `revise` its present state, and write what that makes of it."""

    async def step(connection: AsyncConnection) -> None:
        id = known.head.id
        is_current = await connection.scalar(_LOCK, {"id": id}) == known.head.version
        before = known if is_current else await load(connection, id, known)
        if before and (revision := await revise(before)):
            await save(connection, before, revision.after, revision.log)
            if revision.places is not None:
                await save_standings(connection, revision.after, revision.places)

    return step
