"""A node's care of games: resuming them after an outage, adopting a dead node's, and polling the log."""

import asyncio
import logging
import zlib
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import TypeVar

from wuzi.services.node.heartbeat import INTERVAL
from wuzi.services.play.cache import Games
from wuzi.services.play.live_game import LiveGame, Surroundings
from wuzi.store.db.database import Unavailable

logger = logging.getLogger(__name__)

T = TypeVar("T")

_PAGE = 200
# The log is polled this often while some node cannot be heard. Otherwise it is polled only for the odd event
# whose node died between committing it and saying so.
_POLL, _SELDOM = 250, 2000
# A game is announced if it started this recently. Later, its players find it in their lobby.
_NEWS_FOR = 20_000


class Keeper:
    def __init__(self, games: Games, around: Surroundings) -> None:
        self._games = games
        self._around = around
        self._heartbeat = around.heartbeat
        self._polled_at = self._started_at = around.time.now()
        self._was_alone = True

    async def start(self) -> None:
        await self._adopt()
        self._heartbeat.start(self._resume)
        self._around.time.every(INTERVAL // 2, self._adopt)
        self._around.time.every(_POLL, self._poll)

    async def _resume(self) -> None:
        await _for_each([live for live in self._games.in_memory if live.game.clocks], LiveGame.settle)

    async def _adopt(self) -> None:
        """The nodes that are left share a dead one's games."""
        heartbeat, store = self._heartbeat, self._around.store
        for dead in list(heartbeat.dead):
            nodes = sorted({heartbeat.node, *heartbeat.peers})
            share = [
                game_id
                for game_id in await store.kept_by(dead)
                if nodes[zlib.crc32(game_id.encode()) % len(nodes)] == heartbeat.node
            ]
            for page in _pages(share):
                # The refund comes first. Once a game has a living keeper, nothing shows that one is owed.
                orphans = await self._games.open_many(page)
                for live in orphans:
                    live.entrust(dead)
                await _for_each(orphans, LiveGame.settle)
                adopted = await store.hand_over(page, dead, heartbeat.node)
                for live in await self._games.open_many(adopted):
                    live.entrust(heartbeat.node)
                    self._around.time.spawn(live.settle)  # now it can tell who has left
            if share:
                logger.info("Adopted a dead node's games.", extra={"from": dead, "games": len(share)})
            await heartbeat.bury(dead)

    async def _poll(self) -> None:
        now, heartbeat = self._around.time.now(), self._heartbeat
        if (heartbeat.is_alone and self._was_alone) or (
            now - self._polled_at < _SELDOM and not heartbeat.is_cut_off
        ):
            return
        is_alone = heartbeat.is_alone
        for page in _pages(self._games.in_memory):
            keepers = [live.keeper for live in page]
            heads = await self._around.log.heads([live.id for live in page])
            for live, keeper in zip(page, keepers, strict=True):
                if live.keeper == keeper != heads[live.id].keeper and heads[live.id].keeper:
                    live.entrust(heads[live.id].keeper)
            await _for_each([live for live in page if heads[live.id].seq > live.game.seq], LiveGame.refresh)
        since = max(self._started_at, now - _NEWS_FOR, self._polled_at - 2 * _SELDOM)
        for summary in await self._around.store.begun_since(since, 10 * _PAGE):
            await self._games.announce_missed(summary)
        # A node that has just been replaced here may have had a last word.
        self._polled_at, self._was_alone = now, is_alone


def _pages(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + _PAGE] for start in range(0, len(items), _PAGE))


async def _for_each(games: list[LiveGame], action: Callable[[LiveGame], Awaitable[None]]) -> None:
    """All at once, so that they share commits."""
    outcomes = await asyncio.gather(*map(action, games), return_exceptions=True)
    for live, outcome in zip(games, outcomes, strict=True):
        if isinstance(outcome, Unavailable):
            raise outcome
        if outcome is not None:
            logger.error("A game could not be brought up to date.", exc_info=outcome, extra={"game": live.id})
