"""Wins, draws and losses. Running counts keep a profile quick, however long its history."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Table, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.rules import SEATS, Color, Ended, Game, Rule, Seat, other
from wuzi.rules.events import VOID_REASONS
from wuzi.store.database import Database, upsert
from wuzi.store.rows import User, read_user
from wuzi.store.tables import computer_records, games, results, users


class Tally(NamedTuple):
    wins: int
    draws: int
    losses: int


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
                )
                for winner, count in await connection.execute(query.group_by(games.c.winner)):
                    counts[_column(winner, seat)] += count
        return Tally(**counts)


def outcome(ended: Ended, seat: Seat) -> tuple[str, float]:
    """The column that a seat's result is counted in, and its score."""
    column = _column(ended.result.winner, seat)
    return column, {"wins": 1, "draws": 0.5, "losses": 0}[column]


def _column(winner: Seat | None, seat: Seat) -> str:
    return "draws" if winner is None else "wins" if winner == seat else "losses"


async def count_game(
    connection: AsyncConnection, user_ids: tuple[int, int], game: Game, ended: Ended
) -> None:
    """Count a game in the transaction that ends it. A set-up position, or changing sides, proves nothing."""
    if not ended.result.counts or user_ids[0] == user_ids[1] or game.side_changes or game.settings.setup:
        return
    players: dict[int, User] = {}
    if game.solo:
        rows = await connection.execute(select(users).where(users.c.id.in_(user_ids)))
        players = {row.id: read_user(row._mapping) for row in rows}
    for seat in sorted(SEATS, key=user_ids.__getitem__):  # in user order, like every lock
        column, user = _column(ended.result.winner, seat), {"user_id": user_ids[seat]}
        if not game.solo:
            key = user | {"rule": game.settings.rule.value, "color": game.color_of(seat).value}
            await _add_one(connection, results, key, column)
        elif not players[user_ids[seat]].is_computer and (
            level := players[user_ids[other(seat)]].computer_level
        ):
            await _add_one(connection, computer_records, user | {"level": level}, column)


async def _add_one(connection: AsyncConnection, table: Table, key: Mapping[str, object], column: str) -> None:
    first = upsert(connection, table).values({**key, **dict.fromkeys(Tally._fields, 0), column: 1})
    await connection.execute(
        first.on_conflict_do_update(index_elements=list(key), set_={column: table.c[column] + 1})
    )
