"""What each user has done with each puzzle, and the ratings that came of it."""

from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass, field, fields
from typing import Any, NamedTuple

from sqlalchemy import RowMapping, Table, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.rules import Rating
from wuzi.store.db.database import Database, upsert
from wuzi.store.db.tables.puzzles import puzzle_progress, puzzle_ratings, puzzles
from wuzi.store.puzzles.rows import Line, StoredPuzzle, add_if_missing, read_line, write_line


@dataclass(frozen=True, slots=True, kw_only=True)
class Progress:
    """A row of `puzzle_progress`, where the fields are explained."""

    chosen_theme: str | None = None
    lines: tuple[Line, ...] = ()
    last_failure: Line = ()
    tries: int = 0
    hinted: bool = False
    revealed: bool = False
    tried_at: int | None = None
    solved_at: int | None = None
    number: int | None = None
    rated_at: int | None = None
    won: bool | None = None
    puzzle_rating: int | None = None
    rating_after: int | None = None
    rating_change: int | None = None

    @property
    def is_first_attempt(self) -> bool:
        return not (self.tries or self.hinted or self.revealed)


@dataclass(frozen=True, slots=True, kw_only=True)
class Solver:
    """A user's puzzle rating, and the count of their rated attempts."""

    rating: Rating = field(default_factory=Rating)
    tried: int = 0
    solved: int = 0
    streak: int = 0
    best_streak: int = 0
    rated_at: int = 0


class Rated(NamedTuple):
    """What a first attempt leads to. Without a `puzzle` rating, the puzzle stays as it is."""

    progress: Progress
    solver: Solver
    puzzle: Rating | None


class ProgressStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def many(self, user_id: int, puzzle_ids: Collection[str]) -> dict[str, Progress]:
        query = select(puzzle_progress).where(
            puzzle_progress.c.user_id == user_id, puzzle_progress.c.puzzle_id.in_(puzzle_ids)
        )
        async with self._database.read() as connection:
            rows = await connection.execute(query)
        return {row["puzzle_id"]: _read_progress(row) for row in rows.mappings()}

    async def solver(self, user_id: int) -> Solver:
        async with self._database.read() as connection:
            rows = await connection.execute(select(puzzle_ratings).where(puzzle_ratings.c.user_id == user_id))
        return next(map(_read_solver, rows.mappings()), Solver())

    async def change(
        self,
        user_id: int,
        stored: StoredPuzzle,
        now: int,
        step: Callable[[Progress], Progress],
        rate: Callable[[Progress, Solver, Rating], Rated] | None = None,
    ) -> Progress:
        """Apply `step`, and also `rate` if that step ends the first attempt.

        The rows are locked, always in this order, so of two requests on any nodes only one can end it.
        Raises `Conflict` if the puzzle or the user has just been deleted.
        """
        key = {"user_id": user_id, "puzzle_id": stored.id}
        async with self._database.write() as connection:
            if not stored.has_row:
                await add_if_missing(connection, stored, now)
            before = _read_progress(await _locked(connection, puzzle_progress, key, _values(Progress())))
            after = step(before)
            if rate and before.is_first_attempt and not after.is_first_attempt:
                after = await _rate(connection, user_id, stored.id, after, rate)
            if after != before:
                await connection.execute(update(puzzle_progress).filter_by(**key).values(_values(after)))
        return after


async def _rate(
    connection: AsyncConnection,
    user_id: int,
    puzzle_id: str,
    progress: Progress,
    rate: Callable[[Progress, Solver, Rating], Rated],
) -> Progress:
    key = {"user_id": user_id}
    solver = _read_solver(await _locked(connection, puzzle_ratings, key, _solver_values(Solver())))
    # Not FOR UPDATE, which would wait for every transaction that has added a row of progress to the puzzle.
    rating = select(*puzzles.c["rating", "deviation", "volatility"]).where(puzzles.c.id == puzzle_id)
    puzzle = Rating(*(await connection.execute(rating.with_for_update(key_share=True))).one())
    rated = rate(progress, solver, puzzle)
    await connection.execute(update(puzzle_ratings).filter_by(**key).values(_solver_values(rated.solver)))
    if rated.puzzle:
        counts = {"tried": puzzles.c.tried + 1, "solved": puzzles.c.solved + int(bool(rated.progress.won))}
        await connection.execute(
            update(puzzles).filter_by(id=puzzle_id).values(asdict(rated.puzzle) | counts)
        )
    return rated.progress


async def _locked(
    connection: AsyncConnection, table: Table, key: dict[str, Any], first_values: dict[str, Any]
) -> RowMapping:
    """The row with that key, which is made if there is none."""
    take = upsert(connection, table).values(key | first_values)
    take = take.on_conflict_do_update(index_elements=[*key], set_={"user_id": key["user_id"]})
    return (await connection.execute(take.returning(table))).mappings().one()


def _values(progress: Progress) -> dict[str, Any]:
    return {each.name: getattr(progress, each.name) for each in fields(Progress)} | {
        "lines": ",".join(map(write_line, progress.lines)),
        "last_failure": write_line(progress.last_failure),
    }


def _read_progress(row: RowMapping) -> Progress:
    values = {each.name: row[each.name] for each in fields(Progress)}
    values["lines"] = tuple(read_line(line) for line in row["lines"].split(",") if line)
    values["last_failure"] = read_line(row["last_failure"])
    return Progress(**values)


def _solver_values(solver: Solver) -> dict[str, Any]:
    return asdict(solver) | asdict(solver.rating)


def _read_solver(row: RowMapping) -> Solver:
    values = {each.name: row[each.name] for each in fields(Solver)}
    values["rating"] = Rating(row["rating"], row["deviation"], row["volatility"])
    return Solver(**values)
