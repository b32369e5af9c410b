"""What each user has done with each puzzle, and the ratings that came of it."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, fields
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Executable, RowMapping, Table, bindparam, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.rules import Rating
from wuzi.store.db.database import Database, upsert
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.columns import Id, Serial
from wuzi.store.db.tables.puzzles import missed_wins, puzzle_progress, puzzle_ratings, puzzles
from wuzi.store.puzzles.misses import MISSES, missed_by
from wuzi.store.puzzles.rows import Line, StoredPuzzle, add_if_missing, read_line, write_line

# Every attempt needs these, and building a statement costs more than running it.
_USER, _PUZZLE = bindparam("user", type_=Serial), bindparam("puzzle", type_=Id)
_OWN_PROGRESS = puzzle_progress.c.user_id == _USER
_PROGRESS = select(puzzle_progress).where(
    _OWN_PROGRESS, puzzle_progress.c.puzzle_id.in_(bindparam("puzzles", expanding=True))
)
_SET_PROGRESS = update(puzzle_progress).where(_OWN_PROGRESS, puzzle_progress.c.puzzle_id == _PUZZLE)
_SOLVER = select(puzzle_ratings).where(puzzle_ratings.c.user_id == _USER)
_STANDING = (
    select(puzzle_progress, puzzle_ratings)
    .select_from(users)
    .outerjoin(puzzle_progress, _OWN_PROGRESS & (puzzle_progress.c.puzzle_id == _PUZZLE))
    .outerjoin(puzzle_ratings, puzzle_ratings.c.user_id == _USER)
    .where(users.c.id == _USER)
)
_SET_SOLVER = update(puzzle_ratings).where(puzzle_ratings.c.user_id == _USER)
_IS_OWN_MISTAKE = select(
    exists().select_from(MISSES).where(missed_wins.c.puzzle_id == _PUZZLE, missed_by(_USER))
)
# Not FOR UPDATE, which would wait for every transaction that has added a row of progress to the puzzle.
_LOCK_PUZZLE = select(puzzles).where(puzzles.c.id == _PUZZLE).with_for_update(key_share=True)
_SET_PUZZLE = update(puzzles).where(puzzles.c.id == _PUZZLE)
_LOCKS: dict[tuple[str, Table], Executable] = {}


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


class Standing(NamedTuple):
    progress: Progress
    solver: Solver


class Rated(NamedTuple):
    """What a first attempt leads to. Without a `puzzle` rating, the puzzle stays as it is."""

    progress: Progress
    solver: Solver
    puzzle: Rating | None


class ProgressStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def many(self, user_id: int, puzzle_ids: Sequence[str]) -> dict[str, Progress]:
        async with self._database.read() as connection:
            rows = await connection.execute(_PROGRESS, {"user": user_id, "puzzles": puzzle_ids})
        return {row["puzzle_id"]: _read_progress(row) for row in rows.mappings()}

    async def solver(self, user_id: int) -> Solver:
        async with self._database.read() as connection:
            rows = await connection.execute(_SOLVER, {"user": user_id})
        return next(map(_read_solver, rows.mappings()), Solver())

    async def standing(self, user_id: int, puzzle_id: str) -> Standing:
        async with self._database.read() as connection:
            rows = await connection.execute(_STANDING, {"user": user_id, "puzzle": puzzle_id})
        row = rows.mappings().first()
        return Standing(
            _read_progress(row) if row and row[puzzle_progress.c.user_id] else Progress(),
            _read_solver(row) if row and row[puzzle_ratings.c.user_id] else Solver(),
        )

    async def change(
        self,
        user_id: int,
        stored: StoredPuzzle,
        now: int,
        step: Callable[[Progress], Progress],
        rate: Callable[[Progress, Solver, Rating], Rated] | None = None,
    ) -> tuple[Progress, Solver | None]:
        """Apply `step`, and also `rate` if it ends the first attempt at what is not the user's own mistake.

        Gives the new progress, and the user's new rating if the step was rated.
        The rows are locked, always in this order, so of two requests on any nodes only one can end it.
        Raises `Conflict` if the puzzle or the user has just been deleted.
        """
        key = {"user": user_id, "puzzle": stored.id}
        untouched = {"user_id": user_id, "puzzle_id": stored.id} | _values(Progress())
        async with self._database.write() as connection:
            if not stored.has_row:
                await add_if_missing(connection, stored, now)
            before = _read_progress(await _locked(connection, puzzle_progress, untouched))
            after, solver = step(before), None
            has_ended = before.is_first_attempt and not after.is_first_attempt
            if rate and has_ended and not await connection.scalar(_IS_OWN_MISTAKE, key):
                after, solver, _ = await _rate(connection, user_id, stored.id, partial(rate, after))
            if after != before:
                await connection.execute(_SET_PROGRESS, key | _values(after))
        return after, solver


async def _rate(
    connection: AsyncConnection, user_id: int, puzzle_id: str, rate: Callable[[Solver, Rating], Rated]
) -> Rated:
    solver = await _locked(connection, puzzle_ratings, {"user_id": user_id} | _solver_values(Solver()))
    puzzle = (await connection.execute(_LOCK_PUZZLE, {"puzzle": puzzle_id})).mappings().one()
    rated = rate(_read_solver(solver), _read_rating(puzzle))
    await connection.execute(_SET_SOLVER, {"user": user_id} | _solver_values(rated.solver))
    if rated.puzzle:
        counts = {"tried": puzzle["tried"] + 1, "solved": puzzle["solved"] + bool(rated.progress.won)}
        await connection.execute(_SET_PUZZLE, {"puzzle": puzzle_id} | asdict(rated.puzzle) | counts)
    return rated


async def _locked(connection: AsyncConnection, table: Table, first_values: dict[str, Any]) -> RowMapping:
    """The row with the key of `first_values`, which is made of them if there is none."""
    name = connection.dialect.name, table
    if name not in _LOCKS:
        add = upsert(connection, table)
        _LOCKS[name] = add.on_conflict_do_update(
            index_elements=table.primary_key.columns.keys(), set_={"user_id": add.excluded.user_id}
        ).returning(table)
    return (await connection.execute(_LOCKS[name], first_values)).mappings().one()


def _values(progress: Progress) -> dict[str, Any]:
    return {each.name: getattr(progress, each.name) for each in fields(Progress)} | {
        "lines": ",".join(map(write_line, progress.lines)),
        "last_failure": write_line(progress.last_failure),
    }


def _read_progress(row: RowMapping) -> Progress:
    values = {each.name: row[puzzle_progress.c[each.name]] for each in fields(Progress)}
    values["lines"] = tuple(read_line(line) for line in row["lines"].split(",") if line)
    values["last_failure"] = read_line(row["last_failure"])
    return Progress(**values)


def _solver_values(solver: Solver) -> dict[str, Any]:
    return asdict(solver) | asdict(solver.rating)


def _read_solver(row: RowMapping) -> Solver:
    values = {each.name: row[puzzle_ratings.c[each.name]] for each in fields(Solver)}
    values["rating"] = _read_rating(row)
    return Solver(**values)


def _read_rating(row: RowMapping) -> Rating:
    return Rating(row["rating"], row["deviation"], row["volatility"])
