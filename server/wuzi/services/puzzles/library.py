"""Finding a puzzle by its id, in the database or in the files that ship. Those are read on first use."""

import asyncio
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from wuzi.protocol.errors import Rejection
from wuzi.puzzles import lessons, stock
from wuzi.puzzles.terms import Puzzle
from wuzi.services.node.time_source import TimeSource
from wuzi.services.puzzles import daily
from wuzi.store.puzzles.library import PuzzleStore
from wuzi.store.puzzles.rows import StoredPuzzle

_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
# Rows in one transaction, during which no move can be written to SQLite.
_BATCH = 200


class _Shipped(NamedTuple):
    stock: Mapping[str, Puzzle]
    days: list[str]


def not_found() -> Rejection:
    return Rejection("puzzle_not_found", "There is no such puzzle.")


def looks_the_same_to_all(puzzle_id: str) -> bool:
    """Such a puzzle can be shown to a visitor who has no session yet."""
    return puzzle_id.startswith((daily.PREFIX, lessons.PREFIX))


@dataclass(kw_only=True)
class Library:
    store: PuzzleStore
    time: TimeSource
    _shipped: _Shipped | None = field(default=None, init=False)
    _is_stocked: bool = field(default=False, init=False)
    _reading: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)
    _stocking: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)

    async def find(self, puzzle_id: str) -> StoredPuzzle:
        if stored := (await self.many([puzzle_id])).get(puzzle_id):
            return stored
        raise not_found()

    async def many(self, ids: Collection[str]) -> dict[str, StoredPuzzle]:
        """By the id that was asked for. The puzzle of a day has another id of its own."""
        found = {id: _lesson(id) for id in ids if id.startswith(lessons.PREFIX) and id in lessons.load()}
        own_ids = {
            id: await self._own_id(id)
            for id in ids
            if _ID.fullmatch(id) and not id.startswith(lessons.PREFIX)
        }
        rows = await self.store.many(set(own_ids.values())) if own_ids else {}
        for id, own_id in own_ids.items():
            if stored := rows.get(own_id) or await self.in_stock(own_id):
                found[id] = stored
        return found

    async def stock(self) -> Mapping[str, Puzzle]:
        """With their starting ratings."""
        return (await self._read()).stock

    async def in_stock(self, puzzle_id: str) -> StoredPuzzle | None:
        puzzle = (await self._read()).stock.get(puzzle_id)
        return _from_stock(puzzle_id, puzzle) if puzzle else None

    async def stock_up(self) -> None:
        """Make the database offer exactly this release's stock. Only a node's first call has work to do."""
        async with self._stocking:
            if self._is_stocked:
                return
            shipped, offered = (await self._read()).stock, await self.store.offered_stock()
            new, gone = sorted(shipped.keys() - offered), sorted(offered - shipped.keys())
            for start in range(0, len(new), _BATCH):
                batch = [_from_stock(id, shipped[id]) for id in new[start : start + _BATCH]]
                await self.store.add_stock(batch, self.time.now())
            for start in range(0, len(gone), _BATCH):
                await self.store.withdraw(gone[start : start + _BATCH])
            self._is_stocked = True

    async def _own_id(self, puzzle_id: str) -> str:
        day = daily.day_of(puzzle_id, self.time.now())
        days = (await self._read()).days if day else []
        return days[day.toordinal() % len(days)] if day and days else puzzle_id

    async def _read(self) -> _Shipped:
        async with self._reading:
            if self._shipped is None:
                self._shipped = await asyncio.to_thread(_read_files)
            return self._shipped


def _read_files() -> _Shipped:
    puzzles = stock.load()
    return _Shipped(puzzles, daily.rotation(puzzles))


def _from_stock(puzzle_id: str, puzzle: Puzzle) -> StoredPuzzle:
    return StoredPuzzle(id=puzzle_id, puzzle=puzzle, source="stock", offered=True, turned=True)


def _lesson(puzzle_id: str) -> StoredPuzzle:
    """Always from the file, which a later release may correct. Its row only holds users' progress."""
    puzzle = Puzzle(lessons.load()[puzzle_id], solution=(), themes=frozenset(), rating=0)
    return StoredPuzzle(id=puzzle_id, puzzle=puzzle, source="lesson", offered=False, turned=False)
