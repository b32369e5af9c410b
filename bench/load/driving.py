"""What the benchmarks of a server share: running one, and a steady stream of moves."""

import asyncio
import gc
import random
import resource
import time
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from functools import partial
from typing import Annotated, Any, TypeVar

import typer
import uvloop

from load.servers import Server
from load.tables import Table, WuziTable, visitor

T = TypeVar("T")

Postgres = Annotated[
    str, typer.Argument(help="A local PostgreSQL to make a scratch database on: postgresql://me@127.0.0.1")
]

MOVES = 40
LONG_CLOCK: dict[str, object] = {"clock": {"initial": 3600, "increment": 5}}


def run(main: Coroutine[Any, Any, None]) -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    gc.disable()  # this process's pauses would count as the server's
    uvloop.run(asyncio.wait_for(main, 1800))


async def each(jobs: Iterable[Callable[[], Awaitable[T]]], at_once: int = 20) -> list[T]:
    room = asyncio.Semaphore(at_once)

    async def one(job: Callable[[], Awaitable[T]]) -> T:
        async with room:
            return await job()

    return await asyncio.gather(*map(one, jobs))


async def random_moves(tables: deque[Table], rate: float, turns: Iterable[object]) -> list[float]:
    """A move for each of `turns`, at random times, whether or not earlier ones have been answered.

    Each delay counts from when its move was due, so nothing that holds up the sending can hide a pause.
    The table on the right moves next. The delays of the last moves are added to the list as they come.
    """
    delays, due = list[float](), time.perf_counter()

    def seen(late: float, took: float) -> None:
        delays.append(late + took)

    for _ in turns:
        due += random.expovariate(rate)
        await asyncio.sleep(max(0, due - time.perf_counter()))
        tables.rotate()
        if tables[0].is_waiting or tables[0].played == MOVES:
            raise RuntimeError("A game is stuck, or has run out of moves. Give more games, or fewer seconds.")
        tables[0].on_seen = partial(seen, max(0, time.perf_counter() - due))
        tables[0].move()
    return delays


async def steady_moves(
    server: Server, tables: deque[Table], rate: int, seconds: int
) -> tuple[list[float], float]:
    """Gives the delays of `random_moves`, and the server's share of a core."""
    began, before = time.perf_counter(), server.cpu_seconds
    delays = await random_moves(tables, rate, range(rate * seconds))
    load = (server.cpu_seconds - before) / (time.perf_counter() - began)
    await asyncio.sleep(1)
    return delays, load


async def two_moves_in(port: int) -> tuple[WuziTable, float]:
    """A game that will not be aborted while others are seated, and when its first clock began to run."""
    table = WuziTable(await visitor(port), await visitor(port))
    await table.begin(LONG_CLOCK, MOVES)
    await table.play(2)
    return table, time.perf_counter()
