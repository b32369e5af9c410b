"""Wins, draws and losses. Running counts keep a profile quick, however long its history."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from sqlalchemy import Executable, Table, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.rules import SEATS, Color, Game, Rule, Seat, other
from wuzi.rules.events import VOID_REASONS
from wuzi.store.db.database import Database, upsert_in
from wuzi.store.db.rows import User
from wuzi.store.db.tables.play import games
from wuzi.store.db.tables.scores import computer_records, results


class Tally(NamedTuple):
    wins: int
    draws: int
    losses: int


class Count(NamedTuple):
    """One more game in a column of the row with that primary key."""

    table: Table
    key: tuple[object, ...]
    column: str


class TallyStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def against_computer(self, user_id: int) -> dict[int, Tally]:
        query = select(computer_records).where(computer_records.c.user_id == user_id)
        async with self._database.read() as connection:
            rows = await connection.execute(query.order_by(computer_records.c.level))
        return {row.level: Tally(row.wins, row.draws, row.losses) for row in rows}

    async def against_people(self, user_id: int) -> dict[tuple[Rule, Color], Tally]:
        async with self._database.read() as connection:
            rows = await connection.execute(select(results).where(results.c.user_id == user_id))
        return {(Rule(row.rule), Color(row.color)): Tally(row.wins, row.draws, row.losses) for row in rows}

    async def head_to_head(self, user_id: int, opponent_id: int) -> Tally:
        counts = dict.fromkeys(Tally._fields, 0)
        async with self._database.read() as connection:
            for seat in SEATS:
                query = select(games.c.winner, func.count()).where(
                    games.c[f"seat{seat}_user_id"] == user_id,
                    games.c[f"seat{other(seat)}_user_id"] == opponent_id,
                    games.c.reason.not_in(VOID_REASONS),
                    games.c.setup.is_(None),
                    ~games.c.voided,
                )
                for winner, count in await connection.execute(query.group_by(games.c.winner)):
                    counts[column_for(winner, seat)] += count
        return Tally(**counts)


def column_for(winner: Seat | None, seat: Seat) -> str:
    return "draws" if winner is None else "wins" if winner == seat else "losses"


def counts_of(game: Game, players: tuple[User, User]) -> Iterator[Count]:
    """Where a finished game is counted. One from a set-up position, or with sides changed, proves nothing."""
    result = game.result
    if result is None or not result.counts or game.side_changes or game.settings.setup:
        return
    for seat in SEATS:
        user, opponent, column = players[seat], players[other(seat)], column_for(result.winner, seat)
        if not (game.solo or user.is_computer or opponent.is_computer):
            yield Count(results, (user.id, game.settings.rule.value, game.color_of(seat).value), column)
        elif opponent.computer_level and not user.is_computer:
            yield Count(computer_records, (user.id, opponent.computer_level), column)


async def add_counts(connection: AsyncConnection, counts: Sequence[Count], step: int = 1) -> None:
    for table in results, computer_records:
        names = table.primary_key.columns.keys()
        rows = [
            dict(zip(names, key, strict=True)) | dict.fromkeys(Tally._fields, 0) | {column: step}
            for key, column in sorted(count[1:] for count in counts if count.table is table)  # in user order
        ]
        if rows:
            await connection.execute(_adding(connection.dialect.name, table), rows)


@cache
def _adding(dialect: str, table: Table) -> Executable:
    first = upsert_in(dialect, table)
    sums = {column: table.c[column] + first.excluded[column] for column in Tally._fields}
    return first.on_conflict_do_update(index_elements=list(table.primary_key), set_=sums)
