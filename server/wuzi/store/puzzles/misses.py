"""The wins that were missed in games, and the games that wait to be searched for them."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Select,
    bindparam,
    case,
    exists,
    func,
    insert,
    or_,
    select,
    text,
    tuple_,
    update,
)

from wuzi.rules import SEATS
from wuzi.store.db.database import Database, upsert
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.columns import Serial
from wuzi.store.db.tables.play import games, reviews
from wuzi.store.db.tables.puzzles import (
    SEARCH_IS_OPEN,
    missed_win_searches,
    missed_wins,
    puzzle_progress,
    puzzles,
)
from wuzi.store.puzzles.rows import Kind, StoredPuzzle, add_if_missing, of_kind

MISSES = missed_wins.join(games)
_search = missed_win_searches.c
_SEATED = [games.c[f"seat{seat}_user_id"] for seat in SEATS]
_IS_DUE = or_(_search.review_key.is_(None), exists().where(reviews.c.key == _search.review_key))


class FoundWin(NamedTuple):
    """`move` counts from 1."""

    move: int
    seat: int
    puzzle: StoredPuzzle


class Miss(NamedTuple):
    at: int
    game: str
    move: int
    puzzle_id: str
    opponent: str


def missed_by(user_id: int | ColumnElement[int]) -> ColumnElement[bool]:
    in_seat = (((missed_wins.c.seat == seat) & (holder == user_id)) for seat, holder in enumerate(_SEATED))
    return or_(*in_seat) & ~games.c.voided


_GAMES_OF = (
    select(*missed_wins.c["puzzle_id", "game_id"])
    .select_from(MISSES)
    .where(missed_wins.c.puzzle_id.in_(bindparam("puzzles", expanding=True)))
    .where(missed_by(bindparam("user", type_=Serial)))
)


class MissStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def await_review(self, game_id: str, review_key: str) -> None:
        """Have the game searched once that review is stored, unless it has been searched already."""
        async with self._database.write(one_statement=True) as connection:
            add = upsert(connection, missed_win_searches).values(
                game_id=game_id, review_key=review_key, done=False
            )
            await connection.execute(
                add.on_conflict_do_update(index_elements=["game_id"], set_={"review_key": review_key})
            )

    async def add_latest_games(self, user_id: int, count: int) -> None:
        """Have those of a user's latest games looked at that never have been."""
        known = exists().where(_search.game_id == games.c.id)
        latest = select(games.c.ended_at, games.c.id, known).where(games.c.ended_at.is_not(None))
        latest = latest.order_by(games.c.ended_at.desc()).limit(count)
        async with self._database.read() as connection:
            found = {
                tuple(row)
                for seat in _SEATED
                for row in await connection.execute(latest.where(seat == user_id))
            }
        if new := sorted(game_id for _, game_id, is_known in sorted(found)[-count:] if not is_known):
            async with self._database.write(one_statement=True) as connection:
                add = upsert(connection, missed_win_searches).values(
                    [{"game_id": id, "done": False} for id in new]
                )
                await connection.execute(add.on_conflict_do_nothing())

    async def due(self, limit: int) -> list[str]:
        """Games whose review is stored, or whose review's key is still to be worked out."""
        async with self._database.read() as connection:
            return list(await connection.scalars(_due().limit(limit)))

    async def waiting(self, user_id: int) -> int:
        own = exists().where(games.c.id == _search.game_id, or_(*(seat == user_id for seat in _SEATED)))
        async with self._database.read() as connection:
            return (
                await connection.scalar(select(func.count()).select_from(_due().where(own).subquery())) or 0
            )

    async def finish(self, game_id: str, found: Sequence[FoundWin], now: int) -> None:
        """Writes nothing if another node has searched the game meanwhile."""
        async with self._database.write() as connection:
            end = update(missed_win_searches).where(_search.game_id == game_id, ~_search.done)
            if not (await connection.execute(end.values(done=True))).rowcount:
                return
            for move, seat, stored in sorted(found, key=lambda each: each.puzzle.id):
                await add_if_missing(connection, stored, now)
                miss = {"game_id": game_id, "move": move, "seat": seat, "puzzle_id": stored.id}
                await connection.execute(insert(missed_wins), miss)

    async def games_of(self, user_id: int, puzzle_ids: Collection[str]) -> dict[str, str]:
        """For each of the puzzles that the user missed in a game, that game."""
        async with self._database.read() as connection:
            rows = await connection.execute(_GAMES_OF, {"user": user_id, "puzzles": list(puzzle_ids)})
        return {row.puzzle_id: row.game_id for row in rows}

    async def page(self, user_id: int, before: tuple[int, str, int] | None, limit: int) -> list[Miss]:
        """The latest game first."""
        order = games.c.ended_at, games.c.id, missed_wins.c.move
        opponent = case((missed_wins.c.seat == 0, _SEATED[1]), else_=_SEATED[0])
        query = (
            select(*order, missed_wins.c.puzzle_id, users.c.name)
            .select_from(MISSES.join(users, users.c.id == opponent))
            .where(missed_by(user_id))
            .order_by(*(column.desc() for column in order))
        )
        if before:
            query = query.where(tuple_(*order) < before)
        async with self._database.read() as connection:
            return [Miss(*row) for row in await connection.execute(query.limit(limit))]

    async def count_unsolved(self, user_id: int) -> int:
        distinct = _unsolved(user_id).distinct().subquery()
        async with self._database.read() as connection:
            return await connection.scalar(select(func.count()).select_from(distinct)) or 0

    async def next_unsolved(self, user_id: int, kind: Kind) -> str | None:
        """The latest of those that the user has not tried, or else the one that they tried longest ago."""
        query = (
            _unsolved(user_id).join(puzzles, puzzles.c.id == missed_wins.c.puzzle_id).where(*of_kind(kind))
        )
        order = puzzle_progress.c.tried_at.asc().nulls_first(), games.c.ended_at.desc(), missed_wins.c.move
        async with self._database.read() as connection:
            found: str | None = await connection.scalar(query.order_by(*order).limit(1))
        return found


def _due() -> Select[Any]:
    return select(_search.game_id).where(text(SEARCH_IS_OPEN), _IS_DUE)


def _unsolved(user_id: int) -> Select[Any]:
    progress = puzzle_progress.c
    own = (progress.user_id == user_id) & (progress.puzzle_id == missed_wins.c.puzzle_id)
    return (
        select(missed_wins.c.puzzle_id)
        .select_from(MISSES.outerjoin(puzzle_progress, own))
        .where(missed_by(user_id), progress.solved_at.is_(None))
    )
