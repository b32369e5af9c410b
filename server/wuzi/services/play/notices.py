"""Telling features that a game has ended, or has been voided: once each, on any node, across crashes.

The transaction that ends a game leaves a notice in the database for each handler. The leading node hands
them over, oldest first. Handlers run apart from games and from each other, so a slow one delays nothing else.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from wuzi.services.node.bus import Bus
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.live_game import LiveGame
from wuzi.store.db.database import Unavailable
from wuzi.store.notices import AlreadyHandled, GameNotice, NoticeStore

logger = logging.getLogger(__name__)

# It may be called twice with one notice, after a crash or while two nodes lead. What it writes inside
# `store.notices.acting_on` is written once even so. A notice that it has no use for, it simply ignores.
Handler = Callable[[GameNotice], Awaitable[None]]

_POLL = 1000
_PAGE = 100
_FIRST_RETRY, _LONGEST_RETRY = 1000, 3_600_000


@dataclass(frozen=True, slots=True)
class NoticesWaiting:
    """For the leading node, so that it need not wait for its next poll."""


@dataclass
class _Queue:
    name: str
    handler: Handler
    is_running: bool = False
    may_have_more: bool = False


class GameNotices:
    def __init__(self, *, store: NoticeStore, bus: Bus, heartbeat: Heartbeat, time: TimeSource) -> None:
        self._store = store
        self._bus = bus
        self._heartbeat = heartbeat
        self._time = time
        self._queues: dict[str, _Queue] = {}
        # Every game's end wakes every handler. Reading in turn spreads their work among other games' moves.
        self._reading = asyncio.Lock()
        bus.listen(NoticesWaiting, lambda _message, _node: self._wake())

    async def follow(self, name: str, handler: Handler) -> None:
        """Hand `handler` every game that ends from now on. The name is stored, so it must never change."""
        if name in self._queues:
            raise ValueError(f"Two handlers are called {name}.")
        await self._store.add_handler(name)
        if not self._queues:
            self._time.every(_POLL, self._poll)
        self._queues[name] = _Queue(name, handler)

    def observe(self, live: LiveGame) -> None:
        if live.game.result is not None and self._queues:
            if self._heartbeat.is_leader:
                self._wake()
            else:
                self._bus.send(NoticesWaiting())

    async def _poll(self) -> None:
        """One cheap query for all handlers, since nearly always nothing waits."""
        if self._heartbeat.is_leader:
            for name in await self._store.handlers_with_notices() & self._queues.keys():
                self._time.spawn(partial(self._run, self._queues[name]))

    def _wake(self) -> None:
        for queue in self._queues.values():
            self._time.spawn(partial(self._run, queue))

    async def _run(self, queue: _Queue) -> None:
        queue.may_have_more = True
        if queue.is_running:
            return
        queue.is_running = True
        try:
            while queue.may_have_more and self._heartbeat.is_leader:
                queue.may_have_more = False
                async with self._reading:
                    notices = await self._store.due(queue.name, self._time.now(), _PAGE)
                if handled := [notice.id for notice in notices if await self._hand_over(queue, notice)]:
                    await self._store.remove(handled)  # those that the handler ignored are still there
                # A voided game's second notice was kept waiting for its first.
                if len(notices) == _PAGE or any(notice.game.voided for notice in notices):
                    queue.may_have_more = True
        finally:
            queue.is_running = False

    async def _hand_over(self, queue: _Queue, notice: GameNotice) -> bool:
        """False if the handler failed. The notice then waits, ever longer, while later games go ahead."""
        try:
            await queue.handler(notice)
        except AlreadyHandled:
            pass
        except Unavailable:
            raise
        except Exception:
            logger.exception(
                "A game's notice could not be handled.", extra={"handler": queue.name, "game": notice.game.id}
            )
            wait = min(_LONGEST_RETRY, _FIRST_RETRY * 2 ** min(notice.failures, 20))
            await self._store.postpone(notice, self._time.now() + wait)
            return False
        return True
