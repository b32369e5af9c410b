"""Finished reviews, filed by what was reviewed, so that the same moves are never judged twice."""

from pydantic import TypeAdapter
from sqlalchemy import select

from wuzi.engine.review import Review
from wuzi.store.db.database import Database, upsert
from wuzi.store.db.tables.play import reviews

_REVIEW = TypeAdapter(Review)


class ReviewStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, key: str) -> Review | None:
        async with self._database.read() as connection:
            stored = await connection.scalar(select(reviews.c.review).where(reviews.c.key == key))
        return None if stored is None else _REVIEW.validate_python(stored)

    async def add(self, key: str, review: Review, now: int) -> None:
        row = {"key": key, "review": _REVIEW.dump_python(review, mode="json"), "created_at": now}
        async with self._database.write() as connection:
            await connection.execute(upsert(connection, reviews).values(row).on_conflict_do_nothing())
