"""Working ratings out again from the games, to check them or to take a game out of them."""

from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from math import isclose
from typing import Any

from sqlalchemy import Select, bindparam, delete, func, insert, select, text, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.rules import Rating
from wuzi.store.db.database import Database, upsert
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.moderation import audit
from wuzi.store.db.tables.operating import maintenance
from wuzi.store.db.tables.play import games
from wuzi.store.db.tables.scores import LADDERS, SLOW, Ladder
from wuzi.store.ratings import RatingRow, score_game, summary_columns

# Games or users in one step, which takes a few milliseconds.
_PAGE = 100

Row = dict[str, Any]

_ENTRY = "id", "rating", "deviation", "change", "at"


@cache
def _rated_games(ladder: Ladder) -> Select[*tuple[Any, ...]]:
    """History is written while both players' ratings are locked, so its ids give the order of counting."""
    first, second = ladder.history.alias("first"), ladder.history.alias("second")
    return (
        select(
            *games.c["id", "rule", "winner", "ended_at", "seat0_user_id", "seat1_user_id"],
            *games.c["seat0_rating", "seat1_rating", "seat0_rating_change", "seat1_rating_change"],
            *(
                table.c[name].label(f"{seat}_{name}")
                for seat, table in enumerate((first, second))
                for name in _ENTRY
            ),
        )
        .select_from(first)
        .join(games, (games.c.id == first.c.game_id) & (games.c.seat0_user_id == first.c.user_id))
        .join(second, (games.c.id == second.c.game_id) & (games.c.seat1_user_id == second.c.user_id))
        .order_by(first.c.id)
        .limit(_PAGE)
    )


@dataclass
class Corrections:
    """Rows that differ from what the games give, with the right values.

    Of a page of games, it also says who the `players` were, and whether it `is_last`.
    """

    ladder: Ladder
    summaries: list[Row] = field(default_factory=list)
    history: list[Row] = field(default_factory=list)
    ratings: list[Row] = field(default_factory=list)
    unearned: list[Row] = field(default_factory=list)
    players: set[int] = field(default_factory=set)
    is_last: bool = False

    def __len__(self) -> int:
        return len(self.summaries) + len(self.history) + len(self.ratings) + len(self.unearned)

    def describe(self) -> Iterator[str]:
        for game_id in sorted({row["for_game"] for row in (*self.summaries, *self.history)}):
            yield f"Game {game_id}: its ratings are not what the games before it give."
        kind = "slow rating" if self.ladder is SLOW else "rating"
        for row in *self.ratings, *self.unearned:
            yield f"User {row['user_id']}: their {row['rule']} {kind} is not what their games give."

    async def write(self, connection: AsyncConnection) -> None:
        ratings, history = self.ladder
        entry, mended = history.c, upsert(connection, ratings)
        new_values = {name: mended.excluded[name] for name in RatingRow(Rating(), 0).columns()}
        for statement, rows in (
            (update(games).where(games.c.id == bindparam("for_game")), self.summaries),
            (
                update(history).where(
                    entry.game_id == bindparam("for_game"), entry.user_id == bindparam("for_user")
                ),
                self.history,
            ),
            (mended.on_conflict_do_update(index_elements=["user_id", "rule"], set_=new_values), self.ratings),
            (
                delete(ratings).where(
                    ratings.c.user_id == bindparam("user_id"), ratings.c.rule == bindparam("rule")
                ),
                self.unearned,
            ),
        ):
            if rows:
                await connection.execute(statement, rows)


class Recount:
    def __init__(self, ladder: Ladder) -> None:
        self._ladder = ladder
        self._rows = defaultdict[int, dict[str, RatingRow]](dict)
        self._after = 0

    async def next_games(self, connection: AsyncConnection, until: int | None = None) -> Corrections | None:
        """Count one more page of games, up to a history id. None means that there were no more."""
        page = _rated_games(self._ladder)
        place = page.selected_columns["0_id"]
        query = page.where(place > self._after)
        rows = (
            (await connection.execute(query if until is None else query.where(place <= until)))
            .mappings()
            .all()
        )
        found = Corrections(self._ladder, is_last=len(rows) < _PAGE)
        for row in rows:
            self._after, blank = row["0_id"], RatingRow(Rating(), row["ended_at"])
            keys = [(row[f"seat{seat}_user_id"], row["rule"]) for seat in (0, 1)]
            first, second = (self._rows[user_id].get(rule, blank) for user_id, rule in keys)
            entries = score_game(first, second, row["winner"], row["ended_at"])
            for seat, (key, entry) in enumerate(zip(keys, entries, strict=True)):
                self._rows[key[0]][key[1]] = entry.after
                found.players.add(key[0])
                if not _agree(entry.columns(), {name: row[f"{seat}_{name}"] for name in _ENTRY}):
                    found.history.append({"for_game": row["id"], "for_user": key[0], **entry.columns()})
            if not _agree(summary_columns(entries), dict(row)):
                found.summaries.append({"for_game": row["id"], **summary_columns(entries)})
        return found if rows else None

    def users(self) -> set[int]:
        return set(self._rows)

    async def ratings(
        self,
        connection: AsyncConnection,
        user_ids: Collection[int] | None = None,
        found: Corrections | None = None,
    ) -> Corrections:
        """Once every game is counted, for some users or all, added to `found`. Deleted users have none."""
        ratings = self._ladder.ratings
        stored_rows, kinds = select(ratings), select(*users.c["id", "deleted", "bot"])
        if user_ids is not None:
            stored_rows = stored_rows.where(ratings.c.user_id.in_(user_ids))
            kinds = kinds.where(users.c.id.in_(user_ids))
        stored = {
            (row["user_id"], row["rule"]): dict(row)
            for row in (await connection.execute(stored_rows)).mappings()
        }
        found = Corrections(self._ladder) if found is None else found
        for user_id, deleted, bot in await connection.execute(kinds):
            for rule, row in self._rows.get(user_id, {}).items():
                if not deleted and not _agree(row.columns(), stored.pop((user_id, rule), {})):
                    found.ratings.append({"user_id": user_id, "rule": rule, "bot": bot, **row.columns()})
        found.unearned = [{"user_id": user_id, "rule": rule} for user_id, rule in stored]
        return found


def _agree(right: Row, stored: Row) -> bool:
    """Machines differ in the last digits of a logarithm. Whole numbers must be equal."""
    return all(
        stored.get(name) is not None
        and (
            isclose(value, stored[name], rel_tol=1e-7) if isinstance(value, float) else value == stored[name]
        )
        for name, value in right.items()
    )


@asynccontextmanager
async def guards_lifted(connection: AsyncConnection, reason: str, *, alone: bool) -> AsyncIterator[None]:
    """Lets a transaction rewrite games and ratings. If `alone`, no rated game ends until it commits."""
    if alone and connection.dialect.name != "sqlite":
        await connection.execute(text("LOCK TABLE ratings, slow_ratings IN EXCLUSIVE MODE"))
    await connection.execute(insert(maintenance).values(reason=reason))
    yield
    await connection.execute(delete(maintenance))


@asynccontextmanager
async def unguarded(
    database: Database, reason: str, *, alone: bool = False
) -> AsyncIterator[AsyncConnection]:
    async with database.write() as connection, guards_lifted(connection, reason, alone=alone):
        yield connection


async def voids_so_far(connection: AsyncConnection) -> int:
    return (await connection.execute(select(func.count()).where(audit.c.act == "void"))).scalar_one()


async def recompute_ratings(database: Database) -> int:
    """Mend every rating while games go on, and give the rows changed. If cut short, run it again."""
    changed = 0
    while True:
        with suppress(_Outdated):
            for ladder in LADDERS:
                async for rows in _Recomputation(database, ladder).steps():
                    changed += rows
            return changed


class _Outdated(Exception):
    """A game was voided meanwhile, which may have been counted already."""


class _Recomputation:
    """No step is long, however many games and users there are, so the server is never kept waiting."""

    def __init__(self, database: Database, ladder: Ladder) -> None:
        self._database = database
        self._ladder = ladder
        self._recount = Recount(ladder)
        self._voids: int | None = None

    async def steps(self) -> AsyncIterator[int]:
        """Gives the rows that each step has changed."""
        recount = self._recount
        # On PostgreSQL ids are committed out of order, except while no game can end.
        async with self._alone() as connection:
            settled = await connection.scalar(select(func.coalesce(func.max(self._ladder.history.c.id), 0)))
        while True:
            async with self._database.read() as connection:
                found = await recount.next_games(connection, settled)
            if found is None:
                break
            if found:
                async with self._alone() as connection:
                    await found.write(connection)
                yield len(found)

        # Games still end, from ratings that are not mended yet. Each step first catches up with those.
        unmended, is_done = await self._users_to_mend(), False
        while not is_done:
            async with self._alone() as connection:
                found = await recount.next_games(connection)
                if found is not None:
                    unmended |= found.players
                if found is None or found.is_last:
                    users = [unmended.pop() for _ in range(min(_PAGE, len(unmended)))]
                    found = await recount.ratings(connection, users, found)
                    is_done = not unmended
                await found.write(connection)
            yield len(found)

    async def _users_to_mend(self) -> set[int]:
        """Those with a rated game, or with a rating, for whom the two differ."""
        ratings, candidates, wrong = self._ladder.ratings, self._recount.users(), set[int]()
        rated, last = select(ratings.c.user_id).order_by(ratings.c.user_id).limit(10 * _PAGE), 0
        async with self._database.read() as connection:
            while page := (await connection.scalars(rated.where(ratings.c.user_id > last))).all():
                candidates.update(page)
                last = page[-1]
            while users := [candidates.pop() for _ in range(min(_PAGE, len(candidates)))]:
                found = await self._recount.ratings(connection, users)
                wrong.update(row["user_id"] for row in (*found.ratings, *found.unearned))
        return wrong

    @asynccontextmanager
    async def _alone(self) -> AsyncIterator[AsyncConnection]:
        async with unguarded(self._database, "recompute", alone=True) as connection:
            voids = await voids_so_far(connection)
            if self._voids not in (None, voids):
                raise _Outdated
            self._voids = voids
            yield connection
