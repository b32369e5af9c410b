"""Keeping the index up with the games that are played here."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import bindparam, exists, literal, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.rules import Refusal
from wuzi.store.db.database import Database, upsert
from wuzi.store.db.rows import User
from wuzi.store.db.tables.columns import Instant
from wuzi.store.db.tables.explorer import explorer_backfill, explorer_games, explorer_players
from wuzi.store.db.tables.play import games
from wuzi.store.explorer import index
from wuzi.store.explorer.entries import Entry, belongs_in_explorer, entry_of, user_player, users_by_color
from wuzi.store.games import SUMMARIES, read_summary
from wuzi.store.notices import GameNotice
from wuzi.system.pacing import paced

logger = logging.getLogger(__name__)

_READ_AT_ONCE = 50
_STANDING = select(*games.c["id", "voided", "seat0_user_id", "seat1_user_id", "black_seat"]).where(
    games.c.id.in_(bindparam("ids", expanding=True))
)


class PlayedGames:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def handle(self, notices: Sequence[GameNotice]) -> None:
        """Doing this twice changes nothing, so the notices need not go in the same transaction."""
        entries, positions = list[Entry](), 0
        async for notice in paced(notices):
            if belongs_in_explorer(notice.game):
                entries.append(await entry_of(notice.game))
                positions += len(entries[-1].steps)
            if entries and (positions >= index.POSITIONS_AT_ONCE or notice is notices[-1]):
                await self._bring_up_to_date(entries)
                entries, positions = [], 0

    async def _bring_up_to_date(self, entries: list[Entry]) -> None:
        async with self._database.write() as connection:
            counted, void = await _as_they_stand(connection, entries)
            await index.add(connection, counted)
            for entry in void:
                indexed = select(explorer_games.c.id).where(explorer_games.c.game_id == entry.game_id)
                await index.remove(connection, dict.fromkeys(await connection.scalars(indexed), entry))

    async def is_backfilled(self) -> bool:
        async with self._database.read() as connection:
            return bool(await connection.scalar(select(explorer_backfill.c.done)))

    async def backfill_some(self) -> None:
        """Index the next few finished games, oldest first. Two nodes may do this at once."""
        async with self._database.read() as connection:
            place = (await connection.execute(select(explorer_backfill))).first()
            ended_at, game_id = (place.ended_at, place.game_id) if place else (0, "")
            order = games.c.ended_at, games.c.id
            later = tuple_(*order) > tuple_(literal(ended_at, Instant), literal(game_id))
            found = await connection.execute(SUMMARIES.where(later).order_by(*order).limit(_READ_AT_ONCE))
        rows, entries, positions = found.mappings().all(), list[Entry](), 0
        done = len(rows) < _READ_AT_ONCE
        async for row in paced(rows):
            if positions >= index.POSITIONS_AT_ONCE:
                done = False
                break
            ended_at, game_id = row["ended_at"], row["id"]
            try:
                if belongs_in_explorer(game := read_summary(row)):
                    entries.append(await entry_of(game))
                    positions += len(entries[-1].steps)
            except (Refusal, ValueError, LookupError):
                logger.warning("A game is damaged, and is left out of the explorer.", extra={"game": game_id})
        async with self._database.write() as connection:
            counted, _ = await _as_they_stand(connection, entries)
            await index.add(connection, counted)
            reached = {"ended_at": ended_at, "game_id": game_id, "done": done}
            await connection.execute(
                upsert(connection, explorer_backfill)
                .values(id=1, **reached)
                .on_conflict_do_update(index_elements=["id"], set_=reached)
            )


async def carry_indexed_games(connection: AsyncConnection, guest: User, account: User) -> None:
    """Follow the seats that a guest has given to an account. Take `index.lock` before locking any game."""
    player = explorer_players.c
    is_still_seated = (
        exists()
        .where(explorer_games.c.id == player.game, games.c.id == explorer_games.c.game_id)
        .where((games.c.seat0_user_id == guest.id) | (games.c.seat1_user_id == guest.id))
    )
    moved = update(explorer_players).where(player.player == user_player(guest.id), ~is_still_seated)
    await connection.execute(moved.values(player=user_player(account.id)))


async def _as_they_stand(
    connection: AsyncConnection, entries: list[Entry]
) -> tuple[list[Entry], list[Entry]]:
    """The games that count, and those that are void, with their players as they are now.

    Whoever voids one after this, or takes a guest's seat in it, waits for the lock to mend the index.
    """
    await index.lock(connection)
    found = await connection.execute(_STANDING, {"ids": [entry.game_id for entry in entries]})
    rows, counted, void = {row.id: row for row in found}, list[Entry](), list[Entry]()
    for entry in entries:
        row = rows[entry.game_id]
        players = users_by_color((row.seat0_user_id, row.seat1_user_id), row.black_seat)
        (void if row.voided else counted).append(replace(entry, players=players))
    return counted, void
