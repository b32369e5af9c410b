"""What one socket, one move and one game cost the server and PostgreSQL. Linux only.

Nothing else may use that PostgreSQL meanwhile. docs/performance.md has the figures.
"""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import psycopg
import typer

from load import past, servers
from load.driving import Postgres, each, run
from load.evening.games import Game, game_by_link, prepare_scripts
from load.evening.site import PING_EVERY, Site
from load.meters import Usage, usage
from load.tables import post
from load.wire import Wire

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

# The server pings each socket this often, in seconds.
PINGS = 10
# Games a second that start or end, and moves a second.
GAME_RATE, MOVE_RATES = 40, (100, 500)
WARM_UP = 30


class Meter:
    """It prints what some work costs, less what the server would have used in that time anyway."""

    def __init__(self, server: servers.Server, url: str) -> None:
        self._read = partial(asyncio.to_thread, usage, server.pid, url)
        self._idle: Usage | None = None

    async def show(self, title: str, work: Awaitable[float], *, is_idle: bool = False) -> None:
        """`work` gives the count to divide by. With `is_idle`, it is what goes on beside all later work."""
        before = await self._read()
        count = await work
        used = await self._read() - before
        cost = (used - self._idle / (self._idle.seconds / used.seconds) if self._idle else used) / count
        self._idle = used if is_idle else self._idle
        print(
            f"{title:44}{1e6 * cost.server_cpu:11,.0f}{1e6 * cost.postgres_cpu:15,.0f}"
            f"{cost.commits:9.2f}{cost.wal_bytes:11,.0f}{cost.table_bytes:13,.0f}"
        )


@app.command()
def main(
    postgres: Postgres,
    games: Annotated[int, typer.Option(min=100, max=600)] = 300,
    sockets: Annotated[int, typer.Option(min=1000, max=15_000)] = 4000,
    other: Annotated[Path | None, typer.Option(help="Another checkout's Python, to measure instead.")] = None,
) -> None:
    """Idle sockets, and then rated games: their starts, their moves at two rates, and their ends."""

    async def measure() -> None:
        prepare_scripts()
        with servers.scratch_database(postgres, "costs") as url:
            async with servers.wuzi_on(url, python=other) as server:
                await post(server.port, "/api/v1/catalog", method="GET")  # the tables are made
                past.fill(url, users=sockets + 2 * games, games=20_000)
                site = Site(server.port, past.sign_in(url, sockets + 2 * games))
                meter = Meter(server, url)
                print(f"{'':44}  server µs  PostgreSQL µs  commits  WAL bytes  table bytes")
                try:
                    await _sockets(site, meter, server, sockets)
                    await _games(site, meter, url, games)
                finally:
                    await site.close()

    run(measure())


async def _rest(count: int = 1) -> float:
    await asyncio.sleep(PINGS)
    return PINGS * count


async def _sockets(site: Site, meter: Meter, server: servers.Server, count: int) -> None:
    await asyncio.sleep(3)
    await meter.show("A second of a node with no sockets", _rest(), is_idle=True)
    empty, tokens = server.memory, list(site.tokens.values())[-count:]
    wires = await each(partial(Wire.open, site.port, "/api/v1/ws", token) for token in tokens)
    await asyncio.sleep(2)
    await meter.show("A second of an idle socket", _rest(count))
    await meter.show("The same in a browser, which pings too", _ping_as_browsers(wires))
    print(f"A socket takes {(server.memory - empty) / count / 1000:.1f} KB.")
    for wire in wires:
        wire.close()
    await asyncio.sleep(6)  # until the server has dealt with their leaving


async def _ping_as_browsers(wires: list[Wire]) -> float:
    async def ping(wire: Wire) -> None:
        wire.send(b'{"type":"ping","id":1}')
        await wire.inbox.get()

    await _at_rate(len(wires) / PING_EVERY, [partial(ping, wire) for wire in wires] * (PINGS // PING_EVERY))
    return PINGS * len(wires)


async def _games(site: Site, meter: Meter, url: str, count: int) -> None:
    people = await each([site.person] * 2 * count)
    games = list[Game]()

    async def start(number: int) -> None:
        games.append(await game_by_link(site, *people[2 * number : 2 * number + 2]))

    async def move(game: Game) -> None:
        await game.play(game.played + 1, thinking=0)

    async def end_all() -> float:
        await _at_rate(GAME_RATE, [game.end for game in games])
        async with await psycopg.AsyncConnection.connect(url, autocommit=True) as database:
            while await (await database.execute("SELECT FROM game_notices LIMIT 1")).fetchall():  # noqa: ASYNC110
                await asyncio.sleep(0.5)
        return count

    # The first games open connections and compile statements.
    await each(partial(start, number) for number in range(WARM_UP))
    await each(partial(game.play, 2, 0) for game in games)
    await end_all()
    games.clear()

    starts = [partial(start, number) for number in range(count)]
    await meter.show("A game's start, from a link", _at_rate(GAME_RATE, starts))
    await meter.show("Two browsers' opening it", _at_rate(4 * GAME_RATE, [game.open for game in games]))
    await each(partial(game.play, 2, 0) for game in games)
    for rate in MOVE_RATES:
        moves = [partial(move, game) for game in games] * max(1, min(10, round(PINGS * rate / count)))
        await meter.show(f"A move, at {rate} a second", _at_rate(rate, moves))
    await each(partial(game.play, game.length - 1, 0) for game in games)
    mean = sum(game.played for game in games) / count
    await meter.show(f"A game's end after {mean:.0f} moves, with its notices", end_all())


async def _at_rate(rate: float, jobs: Sequence[Callable[[], Awaitable[object]]]) -> float:
    """Start them at random times, and give their number. A job waits for the one that it repeats."""
    turns, began = {job: asyncio.Lock() for job in jobs}, time.perf_counter()

    async def one(job: Callable[[], Awaitable[object]]) -> None:
        async with turns[job]:
            await job()

    async with asyncio.TaskGroup() as group:
        for job, at in zip(jobs, sorted(random.uniform(0, len(jobs) / rate) for _ in jobs), strict=True):
            if (wait := began + at - time.perf_counter()) > 0:
                await asyncio.sleep(wait)
            group.create_task(one(job))
    return len(jobs)


if __name__ == "__main__":
    app()
