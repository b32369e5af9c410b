"""A user's rated attempts, summed up and listed."""

from typing import NamedTuple

from sqlalchemy import case, exists, func, select

from wuzi.store.db.database import Database
from wuzi.store.db.tables.puzzles import puzzle_progress, puzzles

_progress = puzzle_progress.c
_JOINED = puzzle_progress.join(puzzles)


class Group(NamedTuple):
    """The attempts at puzzles with one goal and the same themes. `ratings` is the sum of the puzzles'."""

    goal: str
    themes: str
    tried: int
    solved: int
    ratings: int


class RatedAttempt(NamedTuple):
    id: str
    rule: str
    goal: str
    rating: int
    solved: bool
    rating_change: int
    rating_after: int
    at: int


class RecordStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def has_tried_any(self, user_id: int) -> bool:
        tried = exists().where(_progress.user_id == user_id, _progress.tried_at.is_not(None))
        async with self._database.read() as connection:
            return bool(await connection.scalar(select(tried)))

    async def groups(self, user_id: int) -> list[Group]:
        kind = puzzles.c.goal, puzzles.c.themes
        sums = func.count(), func.sum(case((_progress.won, 1), else_=0)), func.sum(_progress.puzzle_rating)
        query = select(*kind, *sums).select_from(_JOINED).group_by(*kind)
        async with self._database.read() as connection:
            rows = await connection.execute(query.where(_progress.user_id == user_id, _progress.number > 0))
        return [Group(*row) for row in rows]

    async def latest(self, user_id: int, limit: int) -> list[RatedAttempt]:
        query = (
            select(
                *puzzles.c["id", "rule", "goal"],
                *_progress["puzzle_rating", "won", "rating_change", "rating_after", "rated_at"],
            )
            .select_from(_JOINED)
            .where(_progress.user_id == user_id, _progress.number > 0)
            .order_by(_progress.number.desc())
        )
        async with self._database.read() as connection:
            return [RatedAttempt(*row) for row in await connection.execute(query.limit(limit))]
