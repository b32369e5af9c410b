"""GameCache as files: those played here going out, and anybody's coming in."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from wuzi import records
from wuzi.protocol.errors import Rejection, explain
from wuzi.protocol.study import Records
from wuzi.records import Format, Record, RecordError
from wuzi.rules import Event, Rule
from wuzi.services.node.limits import Limits
from wuzi.services.play.cache import GameCache
from wuzi.store.db.rows import User
from wuzi.store.event_log import EventLog
from wuzi.store.games import Filter, GameStore, Summary

T = TypeVar("T")

_RECORD = TypeAdapter(Record)
MAX_GAMES = 10_000
_PAGE = 25
_BYTES_PER_ACTION = 50_000


@dataclass(kw_only=True)
class GameFiles:
    games: GameCache
    store: GameStore
    log: EventLog
    limits: Limits
    # A large file is a second's work. It is done in a thread, one at a time, so that games go on meanwhile.
    _busy: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)

    async def record(self, game_id: str) -> Record:
        summary = await self.games.summary(game_id)
        return _record(summary, await self.log.read(game_id))

    async def file(self, game_id: str, format: Format) -> str:
        record = await self.record(game_id)
        with _rejecting():
            return records.write(record, format)

    async def every_game(self, user: User) -> AsyncIterator[str]:
        """The user's finished games as one SGF collection, newest first, a page at a time."""
        before = None
        while found := await self.store.finished(Filter(user_id=user.id), before, _PAGE):
            for summary in found:
                yield records.write(_record(summary, await self.log.read(summary.id)), "sgf")
            before = found[-1].ended_at or 0, found[-1].id

    async def read(
        self, content: bytes, address: str, size: int | None, rule: Rule | None, rows_from_top: bool
    ) -> str:
        """A file's games, as the JSON of `Records`."""

        def parse() -> str:
            games = records.read(
                content,
                size=size,
                rule=rule,
                rows_from_top=rows_from_top,
                max_bytes=self.limits.settings.file_bytes,
            )
            found = list(islice(games, MAX_GAMES + 1))
            if len(found) > MAX_GAMES:
                raise Rejection(
                    "record_too_large", f"A file may have {MAX_GAMES:,} games here. Use wuzi convert."
                )
            return Records(games=found).model_dump_json(exclude_defaults=True)

        return await self._in_turn(parse, address, len(content))

    async def write(self, record: bytes, address: str, format: Format) -> str:
        """A file, from the JSON of a `Record`."""
        return await self._in_turn(
            lambda: records.write(_RECORD.validate_json(record), format), address, len(record)
        )

    async def _in_turn(self, work: Callable[[], T], address: str, size: int) -> T:
        self.limits.files.check(address)
        self.limits.files.spend(address, 1 + size // _BYTES_PER_ACTION)
        async with self._busy:
            with _rejecting():
                return await asyncio.to_thread(work)


def _record(summary: Summary, events: list[Event]) -> Record:
    first, second = (player.user.name for player in summary.players)
    return records.record_of(events, (first, second))


@contextmanager
def _rejecting() -> Iterator[None]:
    try:
        yield
    except RecordError as error:
        raise Rejection(error.code, str(error)) from None
    except ValidationError as invalid:
        raise explain(invalid.errors(include_url=False, include_input=False)) from None
