"""The append-only log that is the truth about every game, written by group commit."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, TypeAdapter
from sqlalchemy import insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.rules import Ended, Event, Game
from wuzi.store.database import Database, Unavailable
from wuzi.store.ratings import rate_game
from wuzi.store.tables import game_events, games
from wuzi.store.tallies import count_game

MAX_BATCH = 500

_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="kind")])

RatingChanges = tuple[int, int] | None


@dataclass(slots=True)
class _Entry:
    game_id: str
    events: Sequence[Event]
    after: Game
    committed: asyncio.Future[RatingChanges]

    def settle(self, outcome: RatingChanges | Exception) -> None:
        if self.committed.cancelled():
            return
        if isinstance(outcome, Exception):
            self.committed.set_exception(outcome)
        else:
            self.committed.set_result(outcome)


class EventLog:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Entry] = []
        self._writer: asyncio.Task[None] | None = None

    async def read(self, game_id: str, after: int = 0) -> list[Event]:
        query = select(game_events.c.event).where(game_events.c.game_id == game_id, game_events.c.seq > after)
        async with self._database.read() as connection:
            stored = await connection.scalars(query.order_by(game_events.c.seq))
        return [_EVENT.validate_python(event) for event in stored]

    async def append(self, game_id: str, events: Sequence[Event], after: Game) -> RatingChanges:
        """Commit one command's events, all or none. `after` is the game that they lead to.

        If they end the game, its summary and both ratings go into the same transaction. Raises `Conflict`
        if the log has moved on.
        """
        entry = _Entry(game_id, events, after, asyncio.get_running_loop().create_future())
        self._waiting.append(entry)
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_all())
        return await entry.committed

    async def flush(self) -> None:
        if self._writer:
            await self._writer

    async def _write_all(self) -> None:
        # Whatever arrives during one commit makes up the next.
        while self._waiting:
            batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
            try:
                await self._commit(batch)
            except Exception as error:
                await self._commit_singly(batch, error)

    async def _commit_singly(self, batch: list[_Entry], batch_error: Exception) -> None:
        """Find out whose fault a failed batch was, so that it does not fail its neighbors."""
        if len(batch) == 1:
            batch[0].settle(batch_error)
            return
        for index, entry in enumerate(batch):
            try:
                await self._commit([entry])
            except Unavailable as error:
                for doomed in batch[index:]:
                    doomed.settle(error)
                return
            except Exception as error:
                entry.settle(error)

    async def _commit(self, batch: list[_Entry]) -> None:
        rows = [
            row
            for entry in batch
            for row in event_rows(entry.game_id, entry.after.seq - len(entry.events) + 1, entry.events)
        ]
        async with self._database.write() as connection:
            await connection.execute(insert(game_events), rows)
            outcomes = [
                await _finish(connection, entry.game_id, entry.after, last)
                if isinstance(last := entry.events[-1], Ended)
                else None
                for entry in batch
            ]
        for entry, outcome in zip(batch, outcomes, strict=True):
            entry.settle(outcome)


def event_rows(game_id: str, first_seq: int, events: Sequence[Event]) -> list[dict[str, object]]:
    return [
        {"game_id": game_id, "seq": seq, "event": _EVENT.dump_python(event, mode="json")}
        for seq, event in enumerate(events, first_seq)
    ]


async def _finish(connection: AsyncConnection, game_id: str, game: Game, ended: Ended) -> RatingChanges:
    row = update(games).where(games.c.id == game_id)
    summary = row.values(
        ended_at=ended.at,
        winner=ended.result.winner,
        reason=ended.result.reason,
        moves=" ".join(game.moves),
        black_seat=game.black_seat,
    )
    first, second = (
        await connection.execute(summary.returning(games.c.seat0_user_id, games.c.seat1_user_id))
    ).one()
    await count_game(connection, (first, second), game, ended)
    if not (game.settings.rated and ended.result.counts):
        return None
    (rating0, change0), (rating1, change1) = await rate_game(
        connection, game_id, game.settings.rule, (first, second), ended
    )
    await connection.execute(
        row.values(
            seat0_rating=rating0,
            seat0_rating_change=change0,
            seat1_rating=rating1,
            seat1_rating_change=change1,
        )
    )
    return change0, change1
