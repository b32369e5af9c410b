"""Keeping the index up with the games that are played here."""

import logging

from sqlalchemy import literal, select, tuple_

from wuzi.rules import Refusal
from wuzi.store.db.database import Database, upsert
from wuzi.store.db.tables.columns import Instant
from wuzi.store.db.tables.explorer import explorer_backfill, explorer_games
from wuzi.store.db.tables.play import games
from wuzi.store.explorer import index
from wuzi.store.explorer.entries import Entry, belongs_in_explorer, entry_of
from wuzi.store.games import SUMMARIES, read_summary
from wuzi.store.notices import GameNotice, acting_on
from wuzi.system.pacing import paced

logger = logging.getLogger(__name__)

_READ_AT_ONCE = 50


class PlayedGames:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def handle(self, notice: GameNotice) -> None:
        game = notice.game
        if not belongs_in_explorer(game) or (notice.kind == "ended" and game.voided):
            return
        entry = entry_of(game)
        async with acting_on(self._database, notice) as connection:
            if notice.kind == "ended":
                await index.add(connection, [entry])
                return
            await index.lock(connection)
            id = await connection.scalar(
                select(explorer_games.c.id).where(explorer_games.c.game_id == game.id)
            )
            if id is not None:
                await index.remove(connection, {id: entry.steps})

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
                    entries.append(entry_of(game))
                    positions += len(entries[-1].steps)
            except (Refusal, ValueError, LookupError):
                logger.warning("A game is damaged, and is left out of the explorer.", extra={"game": game_id})
        async with self._database.write() as connection:
            # A game that is voided after this look leaves a notice, whose handler waits for the lock.
            await index.lock(connection)
            ids = [entry.game_id for entry in entries]
            void = set(
                await connection.scalars(select(games.c.id).where(games.c.id.in_(ids), games.c.voided))
            )
            await index.add(connection, [entry for entry in entries if entry.game_id not in void])
            reached = {"ended_at": ended_at, "game_id": game_id, "done": done}
            await connection.execute(
                upsert(connection, explorer_backfill)
                .values(id=1, **reached)
                .on_conflict_do_update(index_elements=["id"], set_=reached)
            )
