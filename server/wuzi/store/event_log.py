"""The append-only log that is the truth about every game, written by group commit."""

import asyncio
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Annotated, NamedTuple

from pydantic import Field, TypeAdapter
from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.rules import Ended, Event, Game
from wuzi.rules.settings import STORED
from wuzi.store.db.database import Conflict, Database, Unavailable
from wuzi.store.db.shared_read import SharedRead
from wuzi.store.db.tables.play import game_events, games
from wuzi.store.endings import Ending, RatingChanges, finish
from wuzi.store.turns import turn_rows, write_turns
from wuzi.system.pacing import paced

MAX_BATCH = 500
# An ending writes far more than a move. When a whole round runs out at once, moves go ahead of most of it.
MAX_ENDINGS = 20
_PAGE = 200
# The first so many events of each log are read by a query that games share. Most logs have no more.
_FIRST_PAGE = 80
_FIRST_PAGES = (
    select(game_events.c.game_id, game_events.c.event)
    .where(game_events.c.game_id.in_(bindparam("ids", expanding=True)), game_events.c.seq <= _FIRST_PAGE)
    .order_by(game_events.c.game_id, game_events.c.seq)
)
_HEADS = select(
    games.c.id,
    select(func.max(game_events.c.seq)).where(game_events.c.game_id == games.c.id).scalar_subquery(),
    games.c.keeper,
).where(games.c.id.in_(bindparam("ids", expanding=True)))

TaggedEvent = Annotated[Event, Field(discriminator="kind")]
_EVENT: TypeAdapter[Event] = TypeAdapter(TaggedEvent)
_ROWS = TypeAdapter(list[tuple[str, int, TaggedEvent]])

# A whole batch is one JSON parameter, which costs a fraction of what three for each event would.
_INTO = "INSERT INTO game_events (game_id, seq, event)"
_INSERT = {
    "postgresql": (
        f"{_INTO} SELECT value ->> 0, CAST(value -> 1 AS integer), value -> 2"
        " FROM jsonb_array_elements(CAST(%s AS jsonb))"
    ),
    "sqlite": (
        f"{_INTO} SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'),"
        " json_extract(value, '$[2]') FROM json_each(?)"
    ),
}


class Head(NamedTuple):
    seq: int
    keeper: str | None


@dataclass(slots=True)
class _Entry:
    game_id: str
    events: Sequence[Event]
    after: Game
    committed: asyncio.Future[RatingChanges]

    @property
    def first_seq(self) -> int:
        return self.after.seq - len(self.events) + 1

    def resolve(self, outcome: RatingChanges | Exception) -> None:
        if self.committed.cancelled():
            return
        if isinstance(outcome, Exception):
            self.committed.set_exception(outcome)
        else:
            self.committed.set_result(outcome)


class _Queue:
    def __init__(self) -> None:
        self.waiting: list[_Entry] = []
        self.writer: asyncio.Task[None] | None = None

    def next_batch(self) -> list[_Entry]:
        batch, later, endings = list[_Entry](), list[_Entry](), 0
        for entry in self.waiting:
            is_ending = entry.after.result is not None
            endings += is_ending
            has_room = len(batch) < MAX_BATCH and not (is_ending and endings > MAX_ENDINGS)
            (batch if has_room else later).append(entry)
        self.waiting = later
        return batch


class EventLog:
    """`on_commit` is told the seconds that each commit took, and how many commands it held."""

    def __init__(self, database: Database, on_commit: Callable[[float, int], None] | None = None) -> None:
        self._database = database
        self._on_commit = on_commit
        self._first_pages = SharedRead(self._read_first_pages)
        self._heads = SharedRead(self.heads)
        self._moves = _Queue()
        # So that moves do not wait for an ending's many statements. SQLite has only one writer.
        self._endings = self._moves if database.is_sqlite else _Queue()

    async def read(self, game_id: str, after: int = 0) -> list[Event]:
        """A page at a time, so that a long log does not hold the event loop."""
        events = list[Event]()
        if not after:
            events += await self._first_pages.get(game_id) or ()
            if len(events) < _FIRST_PAGE:
                return events
        query = select(game_events.c.event).where(game_events.c.game_id == game_id)
        while True:
            page = query.where(game_events.c.seq > after + len(events)).order_by(game_events.c.seq)
            async with self._database.read() as connection:
                stored = (await connection.scalars(page.limit(_PAGE))).all()
            events += map(read_event, stored)
            # One command's events are committed together, so a short page never ends among them.
            if len(stored) < _PAGE:
                return events

    async def _read_first_pages(self, game_ids: list[str]) -> dict[str, list[Event]]:
        async with self._database.read() as connection:
            rows = await connection.execute(_FIRST_PAGES, {"ids": game_ids})
        pages = dict[str, list[Event]]()
        async for game_id, stored in paced(rows):
            pages.setdefault(game_id, []).append(read_event(stored))
        return pages

    async def has_more(self, game_id: str, after: int) -> bool:
        """Far cheaper than a `read` that finds nothing, when many ask at once."""
        head = await self._heads.get(game_id)
        return head is not None and head.seq > after

    async def read_many(self, game_ids: Collection[str]) -> dict[str, list[tuple[int, object]]]:
        async with self._database.read() as connection:
            return await stored_logs(connection, game_ids)

    async def heads(self, game_ids: Collection[str]) -> dict[str, Head]:
        """How far each game's log has come, and who keeps the game."""
        async with self._database.read() as connection:
            rows = await connection.execute(_HEADS, {"ids": list(game_ids)})
            return {id: Head(seq, keeper) for id, seq, keeper in rows.all()}

    async def rating_changes(self, game_id: str) -> RatingChanges:
        """What the game's end, which another node may have committed, did to the ratings."""
        query = select(games.c.seat0_rating_change, games.c.seat1_rating_change).where(games.c.id == game_id)
        async with self._database.read() as connection:
            first, second = (await connection.execute(query)).one()
        return None if first is None else (first, second)

    def append(self, game_id: str, events: Sequence[Event], after: Game) -> asyncio.Future[RatingChanges]:
        """Commit one command's events, all or none. `after` is the game that they lead to.

        If they end the game, its summary and both ratings go into the same transaction. Raises `Conflict`
        if the log has moved on. A game's next command must wait for this one.
        """
        entry = _Entry(game_id, events, after, asyncio.get_running_loop().create_future())
        queue = self._moves if after.result is None else self._endings
        queue.waiting.append(entry)
        if queue.writer is None or queue.writer.done():
            queue.writer = asyncio.create_task(self._write_all(queue))
        return entry.committed

    async def flush(self) -> None:
        for queue in self._moves, self._endings:
            if queue.writer:
                await queue.writer

    async def _write_all(self, queue: _Queue) -> None:
        # Whatever arrives during one commit makes up the next.
        while queue.waiting:
            batch = queue.next_batch()
            # In one order on every node, so that two batches cannot deadlock.
            batch.sort(key=attrgetter("game_id"))
            try:
                await self._commit_what_can_be(batch)
            except Unavailable as error:
                for entry in batch:
                    if not entry.committed.done():
                        entry.resolve(error)

    async def _commit_what_can_be(self, batch: list[_Entry]) -> None:
        """A command that is at fault does not fail its neighbors."""
        try:
            await self._commit(batch)
        except Unavailable:
            raise
        except Exception as error:
            if len(batch) == 1:
                batch[0].resolve(error)
                return
            heads = (
                await self.heads([entry.game_id for entry in batch]) if isinstance(error, Conflict) else {}
            )
            rest = list[_Entry]()
            for entry in batch:
                if entry.game_id in heads and heads[entry.game_id].seq >= entry.first_seq:
                    entry.resolve(error)
                else:
                    rest.append(entry)
            for half in filter(None, (rest[: len(rest) // 2], rest[len(rest) // 2 :])):
                await self._commit_what_can_be(half)

    async def _commit(self, batch: list[_Entry]) -> None:
        began = time.perf_counter()
        endings = [
            Ending(entry.game_id, entry.after, last)
            for entry in batch
            if isinstance(last := entry.events[-1], Ended)
        ]
        rows = event_rows((entry.game_id, entry.first_seq, entry.events) for entry in batch)
        turns = await turn_rows((entry.game_id, entry.after) for entry in batch)
        async with self._database.write(one_statement=not (endings or turns), urgent=True) as connection:
            await insert_events(connection, rows)
            if turns:
                await write_turns(connection, turns)
            changes = await finish(connection, endings) if endings else {}
        if self._on_commit:
            self._on_commit(time.perf_counter() - began, len(batch))
        for entry in batch:
            entry.resolve(changes.get(entry.game_id))


def event_rows(runs: Iterable[tuple[str, int, Sequence[Event]]]) -> str:
    """What `insert_events` takes. Each run is a game's id, the first `seq`, and events."""
    rows = [
        (game_id, seq, event) for game_id, first, events in runs for seq, event in enumerate(events, first)
    ]
    return _ROWS.dump_json(rows).decode()


async def insert_events(connection: AsyncConnection, rows: str) -> None:
    await connection.exec_driver_sql(_INSERT[connection.dialect.name], (rows,))


async def stored_logs(
    connection: AsyncConnection, game_ids: Collection[str]
) -> dict[str, list[tuple[int, object]]]:
    """Each event with its `seq`, not yet read, so that a damaged log spoils only its own game."""
    logs: dict[str, list[tuple[int, object]]] = {game_id: [] for game_id in game_ids}
    query = select(game_events).where(game_events.c.game_id.in_(game_ids))
    rows = await connection.execute(query.order_by(game_events.c.game_id, game_events.c.seq))
    async for game_id, seq, event in paced(rows):
        logs[game_id].append((seq, event))
    return logs


def read_event(stored: object) -> Event:
    return _EVENT.validate_python(stored, context=STORED)
