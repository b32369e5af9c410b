"""What a class holds of its pupils, and how they are getting on."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Table, func, select, union, update

from wuzi.rules import Rule
from wuzi.store.db.database import Database
from wuzi.store.db.rows import User, read_user
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.clubs import pupils
from wuzi.store.db.tables.moderation import audit, held_names
from wuzi.store.db.tables.scores import computer_records, rating_history, ratings, results
from wuzi.store.ratings import RatingRow
from wuzi.store.tallies import Tally
from wuzi.system.pacing import gently

_pupil = pupils.c
_AT_ONCE, _POINTS_AT_ONCE = 500, 200


class Pupil(NamedTuple):
    user: User
    created_at: int
    real_name: str
    chat: bool
    last_visit: int | None


class Progress(NamedTuple):
    """Of a class, by user id. A history is of instants and ratings, oldest first."""

    against_people: dict[int, Tally]
    against_computer: dict[int, Tally]
    ratings: dict[tuple[int, Rule], RatingRow]
    histories: dict[tuple[int, Rule], list[tuple[int, int]]]


class PupilStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_club(self, club_id: str) -> list[Pupil]:
        """In the order in which they were made."""
        return await self._find(_pupil.club_id == club_id)

    async def get(self, user_id: int) -> Pupil | None:
        return next(iter(await self._find(_pupil.user_id == user_id)), None)

    async def count_made_by(self, leader_id: int, since: int) -> int:
        """Those that are released count too, or releasing would be a way to make any number."""
        entry = audit.c
        query = select(func.count()).join_from(audit, users, users.c.id == entry.user_id)
        is_made = entry.actor_id == leader_id, entry.act == "make_account", entry.at > since
        async with self._database.read() as connection:
            return await connection.scalar(query.where(*is_made, ~users.c.deleted)) or 0

    async def taken(self, name_keys: Collection[str]) -> set[str]:
        """Those that somebody has, or that are held after a sanction."""
        query = union(*(select(t.c.name_key).where(t.c.name_key.in_(name_keys)) for t in (users, held_names)))
        async with self._database.read() as connection:
            return set(await connection.scalars(query))

    async def note_visits(self, user_ids: Sequence[int], now: int) -> None:
        """Nothing is written unless one of these users is a pupil."""
        for start in range(0, len(user_ids), _AT_ONCE):
            among = _pupil.user_id.in_(user_ids[start : start + _AT_ONCE])
            async with self._database.read() as connection:
                found = list(await connection.scalars(select(_pupil.user_id).where(among)))
            if found:
                # A row that is locked is another node's note of the same visit. Waiting could deadlock.
                free = (
                    select(_pupil.user_id).where(_pupil.user_id.in_(found)).with_for_update(skip_locked=True)
                )
                note = update(pupils).where(_pupil.user_id.in_(free.correlate(None))).values(last_visit=now)
                async with self._database.write(one_statement=True) as connection:
                    await connection.execute(note)

    async def progress(self, club_id: str, points: int) -> Progress:
        """Each history has up to `points` games, evenly spread, with the first and the last among them."""
        in_class = select(_pupil.user_id).where(_pupil.club_id == club_id)
        entry = rating_history.c
        of_one = entry.user_id, entry.rule
        numbered = (
            select(*of_one, entry.id, entry.at, entry.rating)
            .add_columns(
                (func.row_number().over(partition_by=of_one, order_by=entry.id) - 1).label("before"),
                func.count().over(partition_by=of_one).label("games"),
            )
            .where(entry.user_id.in_(in_class))
            .subquery()
        )
        step = (numbered.c.games + points - 3) // (points - 1)
        is_shown = (numbered.c.before == numbered.c.games - 1) | (
            numbered.c.before % func.coalesce(func.nullif(step, 0), 1) == 0
        )
        sampled = select(*numbered.c["user_id", "rule", "at", "rating"]).where(is_shown)
        progress = Progress(
            await self._totals(results, club_id), await self._totals(computer_records, club_id), {}, {}
        )
        async with self._database.snapshot() as connection:
            current = await connection.execute(select(ratings).where(ratings.c.user_id.in_(in_class)))
            async with connection.stream(sampled.order_by(numbered.c.id)) as history:
                async for page in history.partitions(_POINTS_AT_ONCE):
                    async for user_id, rule, at, rating in gently(page):
                        progress.histories.setdefault((user_id, Rule(rule)), []).append((at, round(rating)))
        async for row in gently(current):
            progress.ratings[row.user_id, Rule(row.rule)] = RatingRow.of(row)
        return progress

    async def _totals(self, table: Table, club_id: str) -> dict[int, Tally]:
        query = (
            select(table.c.user_id, *(func.sum(table.c[column]) for column in Tally._fields))
            .join(pupils, _pupil.user_id == table.c.user_id)
            .where(_pupil.club_id == club_id)
            .group_by(table.c.user_id)
        )
        async with self._database.read() as connection:
            return {row[0]: Tally(*row[1:]) for row in await connection.execute(query)}

    async def _find(self, condition: ColumnElement[bool]) -> list[Pupil]:
        query = select(users, *_pupil["real_name", "chat", "last_visit"]).join(
            pupils, _pupil.user_id == users.c.id
        )
        async with self._database.read() as connection:
            rows = (await connection.execute(query.where(condition).order_by(users.c.id))).mappings()
        return [Pupil(read_user(row), *(row[name] for name in Pupil._fields[1:])) for row in rows]
