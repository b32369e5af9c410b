"""Games as files: those played here going out, and anybody's coming in."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

from wuzi.protocol.conversions import file_to_json, json_to_file, log_to_file
from wuzi.records import Format
from wuzi.rules import Rule
from wuzi.services.node.limits import Limits
from wuzi.services.node.long_work import LongWork
from wuzi.services.play.cache import GameCache
from wuzi.store.db.rows import User
from wuzi.store.event_log import EventLog
from wuzi.store.games import Filter, GameStore, Summary

_PAGE = 25
# A log of up to this many events takes a few milliseconds, and is converted on the spot.
_SHORT_LOG = 200


@dataclass(kw_only=True)
class GameFiles:
    games: GameCache
    store: GameStore
    log: EventLog
    limits: Limits
    work: LongWork

    async def file(self, game_id: str, format: Format | Literal["json"], address: str) -> bytes:
        return await self._export(await self.games.summary(game_id), format, address, may_refuse=True)

    async def part_of_collection(self, summary: Summary, address: str, event: str = "") -> bytes:
        """A game as SGF, for a download that has begun and so is not refused for its rate."""
        return await self._export(summary, "sgf", address, may_refuse=False, event=event)

    async def every_game(self, user: User, address: str) -> AsyncIterator[bytes]:
        """The user's finished games as one SGF collection, newest first, a page at a time."""
        before = None
        while found := await self.store.finished(Filter(user_id=user.id), before, _PAGE):
            for summary in found:
                yield await self.part_of_collection(summary, address)
            before = found[-1].ended_at or 0, found[-1].id

    async def read(
        self,
        content: bytes,
        address: str,
        size: int | None,
        rule: Rule | None,
        rows_from_top: bool,
        encoding: str | None,
    ) -> bytes:
        """A file's games, as the JSON of `Records`."""
        limit = self.limits.settings.file_bytes
        call = partial(
            file_to_json,
            content,
            size=size,
            rule=rule,
            rows_from_top=rows_from_top,
            encoding=encoding,
            max_bytes=limit,
        )
        return await self.work.run(call, address, size=len(content))

    async def write(self, record: bytes, address: str, format: Format) -> bytes:
        """A file, from the JSON of a `Record`."""
        return await self.work.run(partial(json_to_file, record, format), address, size=len(record))

    async def _export(
        self,
        summary: Summary,
        format: Format | Literal["json"],
        address: str,
        *,
        may_refuse: bool,
        event: str = "",
    ) -> bytes:
        events = await self.log.read(summary.id)
        first, second = (player.user.name for player in summary.players)
        call = partial(log_to_file, events, (first, second), format, event)
        if len(events) <= _SHORT_LOG:
            return call()
        return await self.work.run(call, address, may_refuse=may_refuse)
