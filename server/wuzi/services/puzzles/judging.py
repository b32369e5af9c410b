"""The queue in front of the engine's solver, and the answers that it has given."""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, TypeVar, cast

from wuzi.protocol.errors import Rejection
from wuzi.puzzles.calls import judge, solve
from wuzi.puzzles.terms import Judgment, Problem
from wuzi.runners.pool import Pool
from wuzi.runners.runner import WorkerLost
from wuzi.services.node.workers import require_pool
from wuzi.store.puzzles.rows import Line

T = TypeVar("T")

MAX_WAITING_PER_USER, MAX_WAITING_PER_WORKER = 20, 200
MAX_ANSWERS_KEPT = 5000
# Seconds. A server's first workers compile the engine before they answer.
_TIMEOUT, _TIMEOUT_AT_START = 60, 180


class Judging:
    def __init__(self, pool: Pool | None) -> None:
        self._pool = pool
        self._answers = OrderedDict[object, Any]()
        self._waiting = Counter[int]()
        self._turns: dict[int, asyncio.Lock] = {}

    def check_available(self) -> None:
        if self._pool is None:
            raise Rejection("computer_off", "Puzzles need the computer, which is turned off on this server.")

    @asynccontextmanager
    async def turn(self, user_id: int) -> AsyncIterator[None]:
        """A user's requests are served one at a time and in order, so many of them delay nobody else much."""
        room = MAX_WAITING_PER_WORKER * require_pool(self._pool).size
        if self._waiting[user_id] >= MAX_WAITING_PER_USER or self._waiting.total() >= room:
            raise _busy()
        self._waiting[user_id] += 1
        try:
            async with self._turns.setdefault(user_id, asyncio.Lock()):
                yield
        finally:
            self._waiting[user_id] -= 1
            if not self._waiting[user_id]:
                del self._waiting[user_id], self._turns[user_id]

    async def judge(self, problem: Problem, moves: Line) -> Judgment:
        return await self._remembered(judge, problem, moves)

    async def solve(self, problem: Problem, moves: Line) -> Line | None:
        return await self._remembered(solve, problem, moves)

    async def _remembered(self, function: Callable[[Problem, Line], T], problem: Problem, moves: Line) -> T:
        key = function, problem, moves
        if key not in self._answers:
            pool = require_pool(self._pool)
            try:
                async with asyncio.timeout(_TIMEOUT if pool.ready else _TIMEOUT_AT_START):
                    self._answers[key] = await pool.solve(partial(function, problem, moves))
            except (TimeoutError, WorkerLost):
                raise _busy() from None
        self._answers.move_to_end(key)
        if len(self._answers) > MAX_ANSWERS_KEPT:
            self._answers.popitem(last=False)
        return cast(T, self._answers[key])


def _busy() -> Rejection:
    return Rejection(
        "puzzles_busy", "The engine has no time for this puzzle just now. Nothing was counted.", retry_after=2
    )
