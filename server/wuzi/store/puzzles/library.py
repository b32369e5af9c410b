"""Finding puzzles, and keeping the rows of the stock in step with its file."""

from collections.abc import Collection, Sequence
from functools import cache

from sqlalchemy import Double, Executable, bindparam, exists, select, union_all, update

from wuzi.store.db.database import Database, in_pages, upsert
from wuzi.store.db.tables.columns import Serial
from wuzi.store.db.tables.puzzles import missed_wins, puzzle_progress, puzzles
from wuzi.store.puzzles.misses import MISSES, missed_by
from wuzi.store.puzzles.rows import Kind, StoredPuzzle, of_kind, puzzle_values, read_puzzle

_IDS_AT_ONCE = 2000
_BY_IDS = select(puzzles).where(puzzles.c.id.in_(bindparam("ids", expanding=True)))


class PuzzleStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def many(self, ids: Collection[str]) -> dict[str, StoredPuzzle]:
        async with self._database.read() as connection:
            rows = await connection.execute(_BY_IDS, {"ids": list(ids)})
        return {row["id"]: read_puzzle(row) for row in rows.mappings()}

    async def nearest(self, user_id: int, rating: float, count: int, kind: Kind) -> list[str]:
        """The offered puzzles nearest to a rating, except those that the user has tried or missed."""
        async with self._database.read() as connection:
            found = await connection.execute(_around(count, kind), {"user": user_id, "rating": rating})
        return [row.id for row in sorted(found, key=lambda row: abs(row.rating - rating))[:count]]

    async def offered_stock(self) -> set[str]:
        # "Is not false" keeps SQLite on the index of ids, so that no page has to be sorted.
        page = select(puzzles.c.id).where(puzzles.c.source == "stock", puzzles.c.offered.is_not(False))
        page, ids = page.order_by(puzzles.c.id).limit(_IDS_AT_ONCE), [""]
        async with self._database.read() as connection:
            while found := (await connection.scalars(page.where(puzzles.c.id > ids[-1]))).all():
                ids += found
        return set(ids[1:])

    async def add_stock(self, stock: Sequence[StoredPuzzle], now: int) -> None:
        """A puzzle that has a row already keeps its rating."""
        async with self._database.write() as connection:
            add = upsert(connection, puzzles).on_conflict_do_update(
                index_elements=["id"], set_={"source": "stock", "offered": True}
            )
            await in_pages(connection, add, (puzzle_values(stored, now) for stored in stock))

    async def withdraw(self, ids: Collection[str]) -> None:
        """They are offered no more, but stay in their solvers' records."""
        async with self._database.write(one_statement=True) as connection:
            await connection.execute(update(puzzles).where(puzzles.c.id.in_(ids)).values(offered=False))


@cache  # building the statement costs more than running it
def _around(count: int, kind: Kind) -> Executable:
    """Two walks along the index, one each way from a rating, which end as soon as they have enough."""
    user, rating = bindparam("user", type_=Serial), bindparam("rating", type_=Double)
    progress = puzzle_progress.c
    tried = exists().where(
        progress.user_id == user, progress.puzzle_id == puzzles.c.id, progress.tried_at.is_not(None)
    )
    missed = exists().select_from(MISSES).where(missed_wins.c.puzzle_id == puzzles.c.id, missed_by(user))
    query = select(puzzles.c.id, puzzles.c.rating).where(puzzles.c.offered, *of_kind(kind), ~tried, ~missed)
    harder = query.where(puzzles.c.rating >= rating).order_by(puzzles.c.rating)
    easier = query.where(puzzles.c.rating < rating).order_by(puzzles.c.rating.desc())
    return union_all(*(select(walk.limit(count).subquery()) for walk in (harder, easier)))
