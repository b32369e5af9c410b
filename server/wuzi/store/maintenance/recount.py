"""Working ratings out again from the games, to check them or to take a game out of them."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from math import isclose
from typing import Any

from sqlalchemy import bindparam, delete, func, insert, select, text, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.rules import Rating, replay
from wuzi.store.db.database import Database, upsert
from wuzi.store.db.rows import is_id
from wuzi.store.db.tables import games, maintenance, rating_history, ratings, users
from wuzi.store.event_log import read_event, stored_logs
from wuzi.store.games import SUMMARIES, read_summary
from wuzi.store.ratings import RatingRow, score_game, summary_columns
from wuzi.store.tallies import add_counts, counts_of

_PAGE = 1000

Row = dict[str, Any]

_first, _second = rating_history.alias("first"), rating_history.alias("second")
_ENTRY = "id", "rating", "deviation", "change", "at"
# History is written while both players' ratings are locked, so its ids give the order in which games counted.
_RATED_GAMES = (
    select(
        *games.c["id", "rule", "winner", "ended_at", "seat0_user_id", "seat1_user_id"],
        *games.c["seat0_rating", "seat1_rating", "seat0_rating_change", "seat1_rating_change"],
        *(
            table.c[name].label(f"{seat}_{name}")
            for seat, table in enumerate((_first, _second))
            for name in _ENTRY
        ),
    )
    .select_from(_first)
    .join(games, (games.c.id == _first.c.game_id) & (games.c.seat0_user_id == _first.c.user_id))
    .join(_second, (games.c.id == _second.c.game_id) & (games.c.seat1_user_id == _second.c.user_id))
    .order_by(_first.c.id)
    .limit(_PAGE)
)


@dataclass
class Corrections:
    """Rows that differ from what the games give, with the right values."""

    summaries: list[Row] = field(default_factory=list)
    history: list[Row] = field(default_factory=list)
    ratings: list[Row] = field(default_factory=list)
    unearned: list[Row] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.summaries) + len(self.history) + len(self.ratings) + len(self.unearned)

    def describe(self) -> Iterator[str]:
        for game_id in sorted({row["for_game"] for row in (*self.summaries, *self.history)}):
            yield f"Game {game_id}: its ratings are not what the games before it give."
        for row in *self.ratings, *self.unearned:
            yield f"User {row['user_id']}: their {row['rule']} rating is not what their games give."

    async def write(self, connection: AsyncConnection) -> None:
        entry, mended = rating_history.c, upsert(connection, ratings)
        new_values = {name: mended.excluded[name] for name in RatingRow(Rating(), 0).columns()}
        for statement, rows in (
            (update(games).where(games.c.id == bindparam("for_game")), self.summaries),
            (
                update(rating_history).where(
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
    def __init__(self) -> None:
        self._rows: dict[tuple[int, str], RatingRow] = {}
        self._after = 0

    async def next_games(self, connection: AsyncConnection, until: int | None = None) -> Corrections | None:
        """Count one more page of games, up to a history id. None means that there were no more."""
        query = _RATED_GAMES.where(_first.c.id > self._after)
        rows = (
            (await connection.execute(query if until is None else query.where(_first.c.id <= until)))
            .mappings()
            .all()
        )
        found = Corrections()
        for row in rows:
            self._after, blank = row["0_id"], RatingRow(Rating(), row["ended_at"])
            keys = [(row[f"seat{seat}_user_id"], row["rule"]) for seat in (0, 1)]
            first, second = (self._rows.get(key, blank) for key in keys)
            entries = score_game(first, second, row["winner"], row["ended_at"])
            for seat, (key, entry) in enumerate(zip(keys, entries, strict=True)):
                self._rows[key] = entry.after
                if not _agree(entry.columns(), {name: row[f"{seat}_{name}"] for name in _ENTRY}):
                    found.history.append({"for_game": row["id"], "for_user": key[0], **entry.columns()})
            if not _agree(summary_columns(entries), dict(row)):
                found.summaries.append({"for_game": row["id"], **summary_columns(entries)})
        return found if rows else None

    async def ratings(self, connection: AsyncConnection) -> Corrections:
        """Once every game is counted. A deleted user has no rating."""
        stored = {
            (row["user_id"], row["rule"]): dict(row)
            for row in (await connection.execute(select(ratings))).mappings()
        }
        deleted = set(await connection.scalars(select(users.c.id).where(users.c.deleted)))
        bots = set(await connection.scalars(select(users.c.id).where(users.c.bot)))
        found = Corrections()
        for (user_id, rule), row in self._rows.items():
            if user_id not in deleted and not _agree(row.columns(), stored.pop((user_id, rule), {})):
                found.ratings.append(
                    {"user_id": user_id, "rule": rule, "bot": user_id in bots, **row.columns()}
                )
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
async def unguarded(
    database: Database, reason: str, *, alone: bool = False
) -> AsyncIterator[AsyncConnection]:
    """A transaction that may rewrite games and ratings. If `alone`, no rated game ends while it lasts."""
    async with database.write() as connection:
        if alone and not database.is_sqlite:
            await connection.execute(text("LOCK TABLE ratings IN EXCLUSIVE MODE"))
        await connection.execute(insert(maintenance).values(reason=reason))
        yield connection
        await connection.execute(delete(maintenance))


async def recompute_ratings(database: Database) -> int:
    """Mend every rating while games go on, and give the rows changed. If cut short, run it again."""
    recount, changed = Recount(), 0
    async with unguarded(database, "recompute", alone=True) as connection:
        settled = await connection.scalar(select(func.coalesce(func.max(rating_history.c.id), 0)))
    while True:
        async with database.read() as connection:
            found = await recount.next_games(connection, settled)
        if found is None:
            break
        if found:
            async with unguarded(database, "recompute") as connection:
                await found.write(connection)
        changed += len(found)
    # Only the games that have ended meanwhile are counted with the server kept waiting.
    async with unguarded(database, "recompute", alone=True) as connection:
        while (found := await recount.next_games(connection)) is not None:
            await found.write(connection)
            changed += len(found)
        found = await recount.ratings(connection)
        await found.write(connection)
    return changed + len(found)


async def void_game(database: Database, game_id: str) -> bool:
    """Take a finished game out of the results, or raise `LookupError`. Gives whether it was rated."""
    async with unguarded(database, "void") as connection:
        query = SUMMARIES.where(games.c.id == game_id).with_for_update(of=games)
        row = (await connection.execute(query)).mappings().first() if is_id(game_id) else None
        if row is None:
            raise LookupError(f"there is no game {game_id!r}")
        summary = read_summary(row)
        if summary.result is None:
            raise LookupError(
                f"game {game_id} is not over. To stop it, insert an abort into the table commands"
            )
        if not summary.voided:
            game = replay(
                read_event(event) for _, event in (await stored_logs(connection, [game_id]))[game_id]
            )
            erased = set(
                await connection.scalars(
                    select(users.c.id).where(users.c.id.in_(summary.user_ids), users.c.deleted)
                )
            )
            counts = counts_of(game, (summary.players[0].user, summary.players[1].user))
            await add_counts(connection, [count for count in counts if count.key[0] not in erased], -1)
            await connection.execute(delete(rating_history).where(rating_history.c.game_id == game_id))
            no_change = {"seat0_rating_change": None, "seat1_rating_change": None}
            await connection.execute(
                update(games).where(games.c.id == game_id).values(voided=True, **no_change)
            )
    return summary.settings.rated
