"""Operators' collections of records, into the explorer and out again, while the server runs."""

import asyncio
import hashlib
import re
import time
import unicodedata
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from wuzi.protocol.study import Records
from wuzi.records import Record
from wuzi.store.explorer import index
from wuzi.store.explorer.entries import RESULTS, UNDATED, Entry, band_of, named_player
from wuzi.store.explorer.imported import ImportedGame, ImportedGames
from wuzi.store.explorer.positions import steps_of

T = TypeVar("T")

MAX_NAME = 100
# A larger record is a library, and belongs in a study.
MAX_NODES, MAX_RECORD_BYTES = 5000, 1_000_000

_YEAR_FIRST = re.compile(r"(?<!\d)([12]\d{3})(?:[-./年 ]*(\d\d?)(?:[-./月 ]*(\d\d?))?)?(?!\d)", re.ASCII)


class LeftOut(Exception):
    """Why a record cannot go into the explorer."""


@dataclass(kw_only=True)
class Importing:
    """With `rests`, a pause as long follows each transaction, so that a server on SQLite can write."""

    store: ImportedGames
    rests: bool

    async def add(self, collection: str, games: Iterable[ImportedGame]) -> AsyncIterator[tuple[int, int]]:
        """After each transaction, gives how many games were new, and how many were there already."""
        batch, positions = list[ImportedGame](), 0
        for game in games:
            batch.append(game)
            positions += len(game.entry.steps)
            if positions >= index.POSITIONS_AT_ONCE:
                yield await self._add(collection, batch)
                batch, positions = [], 0
        if batch:
            yield await self._add(collection, batch)

    async def remove(self, collection: str) -> AsyncIterator[int]:
        """After each transaction, gives how many games went."""
        while removed := await self._gently(lambda: self.store.remove_some(collection)):
            yield removed

    async def _add(self, collection: str, batch: list[ImportedGame]) -> tuple[int, int]:
        new = await self._gently(lambda: self.store.add(collection, batch))
        return new, len(batch) - new

    async def _gently(self, write: Callable[[], Awaitable[T]]) -> T:
        began = time.monotonic()
        result = await write()
        if self.rests:
            await asyncio.sleep(time.monotonic() - began)
        return result


def imported_game(record: Record) -> ImportedGame:
    """Raises `LeftOut`."""
    if record.foreign_rule:
        raise LeftOut("a rule that Wuzi does not have")
    if record.rule is None:
        raise LeftOut("no rule (name one with --rule)")
    if record.winner is None:
        raise LeftOut("no result")
    if len(record.nodes) > MAX_NODES:
        raise LeftOut(f"more than {MAX_NODES:,} nodes")
    plain = replace(record, nodes=tuple(record.nodes))  # a RenLib file's are compact, however few
    json = Records(games=[plain]).model_dump_json(exclude_defaults=True).encode()
    if len(json) > MAX_RECORD_BYTES:
        raise LeftOut(f"more than {MAX_RECORD_BYTES:,} bytes")
    line = record.setup()
    if not line.moves:
        raise LeftOut("no moves")
    steps = list(steps_of(record.rule, record.size, line))
    heading = replace(record, black=_tidy(record.black), white=_tidy(record.white), event=_tidy(record.event))
    ratings, (date, day) = (_rating(record, "BR"), _rating(record, "WR")), date_of(record.date)
    identity = [step.key for step in steps], heading.black, heading.white, heading.event, day, record.winner
    entry = Entry(
        fingerprint=hashlib.blake2b(ascii(identity).encode(), digest_size=16).hexdigest(),
        players=(named_player(heading.black), named_player(heading.white)),
        rule=record.rule,
        size=record.size,
        band=band_of(*ratings),
        day=day,
        result=RESULTS.index(record.winner),
        steps=steps,
    )
    return ImportedGame(entry=entry, record=heading, line=line, ratings=ratings, date=date, json=json)


def date_of(text: str) -> tuple[str, int]:
    """As much of a date as is certain, and the day that it is filed under: the first that it could be."""
    match = _YEAR_FIRST.search(unicodedata.normalize("NFKC", text[:MAX_NAME]))
    if match is None:
        return "", UNDATED
    year, month, day = (int(part or 0) for part in match.groups())
    # What follows a year that came last, as in 31.05.2024 10:30, is no month.
    if not 1 <= month <= 12 or any(map(str.isdigit, text[: match.start()])):
        return str(year), 10_000 * year + 101
    if not 1 <= day <= 31:
        return f"{year}-{month:02}", 10_000 * year + 100 * month + 1
    return f"{year}-{month:02}-{day:02}", 10_000 * year + 100 * month + day


def _rating(record: Record, name: str) -> int | None:
    """SGF has a player's rank here, which servers fill with a rating."""
    values = (each.values for each in record.nodes[0].properties if each.name == name)
    text = "".join(next(values, ())).strip()
    return int(text) if re.fullmatch(r"[0-9]{3,4}", text) else None


def _tidy(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())[:MAX_NAME])).strip()
