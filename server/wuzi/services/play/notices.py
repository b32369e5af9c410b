"""Telling features that a game has ended, or has been voided: once each, on any node, across crashes.

The transaction that ends a game leaves a notice in the database for each handler. The node that committed it
hands them over, and the leading node whatever is left a second later. Handlers run apart from games and from
each other, so a slow one delays nothing else.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.live_game import LiveGame
from wuzi.store.db.database import Unavailable
from wuzi.store.notices import AlreadyHandled, GameNotice, NoticeStore

logger = logging.getLogger(__name__)

# It may be called twice with one notice, after a crash or by two nodes. What it writes inside
# `store.notices.acting_on` is written once even so. A notice that it has no use for, it simply ignores.
Handler = Callable[[GameNotice], Awaitable[None]]
# For work that costs less in bulk. If it fails, it is given the same notices again, one at a time.
BulkHandler = Callable[[Sequence[GameNotice]], Awaitable[None]]

_POLL = 1000
_LEFT_OVER_AFTER = 1000
_PAGE = 100
# More games than this, waiting for one handler, are left to the leading node.
_MAX_WAITING = 10_000
# Games that end soon after others wait this many times as long as those took, and are then handled together.
_REST_FACTOR, _LONGEST_REST = 20, 500
_FIRST_RETRY, _LONGEST_RETRY = 1000, 3_600_000


@dataclass
class _Queue:
    name: str
    handler: BulkHandler
    at_once: int
    ended_here: list[str] = field(default_factory=list)
    has_left_overs: bool = False
    is_running: bool = False


class GameNotices:
    def __init__(self, *, store: NoticeStore, heartbeat: Heartbeat, time: TimeSource) -> None:
        self._store = store
        self._heartbeat = heartbeat
        self._time = time
        self._queues: dict[str, _Queue] = {}
        self._ended_here = list[str]()
        self._rests_until = 0
        self._handled, self._removing = set[int](), asyncio.Lock()

    async def follow(self, name: str, handler: Handler) -> None:
        """Hand `handler` every game that ends from now on. The name is stored, so it must never change."""
        await self._add(_Queue(name, lambda notices: handler(notices[0]), at_once=1))

    async def follow_in_bulk(self, name: str, handler: BulkHandler) -> None:
        await self._add(_Queue(name, handler, at_once=_PAGE))

    async def _add(self, queue: _Queue) -> None:
        if queue.name in self._queues:
            raise ValueError(f"Two handlers are called {queue.name}.")
        await self._store.add_handler(queue.name)
        if not self._queues:
            self._time.every(_POLL, self._poll)
        self._queues[queue.name] = queue

    def observe(self, live: LiveGame) -> None:
        if live.ended_here and live.game.result:
            self._ended_here.append(live.id)
            if live.game.result.reason == "aborted":  # whoever aborted it may be about to seek again
                self._time.spawn(self._wake)
            elif len(self._ended_here) == 1:
                self._time.call_at(min(self._rests_until, self._time.now() + _LONGEST_REST), self._wake)

    async def _wake(self) -> None:
        ended, self._ended_here = self._ended_here, []
        for queue in self._queues.values():
            if len(queue.ended_here) < _MAX_WAITING:
                queue.ended_here += ended
            self._time.spawn(partial(self._run, queue))

    async def _poll(self) -> None:
        """One cheap query for all handlers, since nearly always nothing is left."""
        if self._heartbeat.is_leader:
            names = await self._store.handlers_with_notices(self._time.now() - _LEFT_OVER_AFTER)
            for name in names & self._queues.keys():
                self._queues[name].has_left_overs = True
                self._time.spawn(partial(self._run, self._queues[name]))

    async def _run(self, queue: _Queue) -> None:
        if queue.is_running:
            return
        queue.is_running = True
        try:
            while queue.ended_here or queue.has_left_overs:
                # Left-overs first, since they are older.
                if queue.has_left_overs:
                    await self._handle_left_overs(queue)
                if queue.ended_here:
                    await self._handle_ended_here(queue)
        finally:
            queue.is_running = False

    async def _handle_ended_here(self, queue: _Queue) -> None:
        began, game_ids = self._time.now(), queue.ended_here[:_PAGE]
        del queue.ended_here[:_PAGE]
        await self._handle(queue, await self._store.untried(queue.name, game_ids))
        now = self._time.now()
        self._rests_until = max(self._rests_until, now + min(_LONGEST_REST, _REST_FACTOR * (now - began)))

    async def _handle_left_overs(self, queue: _Queue) -> None:
        now, queue.has_left_overs = self._time.now(), False
        notices = await self._store.due(queue.name, now, _PAGE, ended_by=now - _LEFT_OVER_AFTER)
        await self._handle(queue, notices)
        # A voided game's second notice was kept waiting for its first.
        if len(notices) == _PAGE or any(notice.game.voided for notice in notices):
            queue.has_left_overs = self._heartbeat.is_leader

    async def _handle(self, queue: _Queue, notices: Sequence[GameNotice]) -> None:
        handled = list[int]()
        for start in range(0, len(notices), queue.at_once):
            handled += await self._hand_over(queue, notices[start : start + queue.at_once])
        await self._remove(handled)  # those that the handler ignored are still there

    async def _hand_over(self, queue: _Queue, notices: Sequence[GameNotice]) -> list[int]:
        """Gives the ids of those handled. One that fails waits, ever longer, while later games go ahead."""
        try:
            await queue.handler(notices)
        except Unavailable:
            raise
        except Exception as error:
            if len(notices) > 1:  # even if another node has handled some, since it may not have all
                return [id for notice in notices for id in await self._hand_over(queue, [notice])]
            (notice,) = notices
            if isinstance(error, AlreadyHandled):
                return [notice.id]
            logger.exception(
                "A game's notice could not be handled.", extra={"handler": queue.name, "game": notice.game.id}
            )
            wait = min(_LONGEST_RETRY, _FIRST_RETRY * 2 ** min(notice.failures, 20))
            await self._store.postpone(notice, self._time.now() + wait)
            return []
        return [notice.id for notice in notices]

    async def _remove(self, notice_ids: list[int]) -> None:
        """Most handlers ignore most games, and so are done in the same moment. They share one statement."""
        self._handled.update(notice_ids)
        await asyncio.sleep(0)
        async with self._removing:
            handled, self._handled = self._handled, set()
            if handled:
                await self._store.remove(handled)
