"""What a node pays for the rest of its cluster. Linux only. docs/performance.md has the figures."""

import asyncio
import json
import random
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from functools import partial
from itertools import count, cycle, islice
from math import ceil
from pathlib import Path
from typing import Annotated, Any

import psycopg
import typer

from load import servers
from load.driving import MOVES, Postgres, each, run
from load.servers import Server
from load.tables import WuziTable, reply_to, scripts, visitor
from load.wire import Wire

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

TIMES = 10


class BrowserTable(WuziTable):
    """Two browsers that meet by a public seek, play `MOVES` moves, resign and meet again."""

    _numbers = count()

    def __init__(self, *wires: Wire) -> None:
        super().__init__(*wires)
        # No two tables' seeks fit each other, so players stay on the nodes that they were put on.
        minutes, increment = divmod(next(self._numbers), 30)
        self.settings: dict[str, object] = {"clock": {"initial": 3600 + 60 * minutes, "increment": increment}}
        self._busy = asyncio.Lock()

    async def new_game(self, settings: dict[str, object]) -> None:
        seeker, taker = self.wires
        self.game = (await reply_to(seeker, type="seek", settings=settings, seat=0))["seek"]
        await reply_to(taker, type="accept", seek=self.game)
        while json.loads(await seeker.inbox.get())["type"] != "game_started":
            pass
        for wire in self.wires:
            await reply_to(wire, type="attend", game=self.game)

    async def step(self) -> None:
        async with self._busy, asyncio.timeout(20):
            await self.play(1)
            if self.played == MOVES:
                self.stop_following()
                await reply_to(self.wires[0], type="resign", game=self.game)
                for wire in self.wires:
                    await reply_to(wire, type="attend", game=None)
                await self.begin(self.settings, MOVES)


class Load:
    """So many moves a second. The games are at every stage, so one ends in every `MOVES` moves."""

    def __init__(self, tables: list[BrowserTable], rate: int) -> None:
        self._next = cycle(tables)
        self.rate = rate

    @classmethod
    async def seat(cls, first: Server, second: Server, rate: int) -> "Load":
        """Each game has a player on either node. They take turns to start games, and so to keep them."""

        async def seat_one(number: int) -> BrowserTable:
            nodes = (first, second) if number % 2 else (second, first)
            table = BrowserTable(*[await visitor(node.port) for node in nodes])
            await table.begin(table.settings, MOVES)
            await table.play(max(2, number % MOVES))  # with fewer, it is aborted while others are seated
            return table

        games = MOVES * ceil(rate / MOVES)
        return cls(await each(partial(seat_one, number) for number in range(games)), rate)

    async def carry(self, seconds: int) -> None:
        """Moves come at random times, whether or not earlier ones have been answered."""
        began, moves = time.perf_counter(), self.rate * seconds
        times = sorted(random.uniform(0, seconds) for _ in range(moves))
        async with asyncio.TaskGroup() as steps:
            for due, table in zip(times, islice(self._next, moves), strict=True):
                await asyncio.sleep(max(0, began + due - time.perf_counter()))
                steps.create_task(table.step())


async def _spent(measured: Sequence[Server], loads: Sequence[Load], seconds: int) -> list[float]:
    """Each server's CPU seconds over that time and one second more, in which the chores are finished."""
    before, began = [server.cpu_seconds for server in measured], time.perf_counter()
    await asyncio.gather(asyncio.sleep(seconds + 1), *(load.carry(seconds) for load in loads))
    if (late := time.perf_counter() - began - seconds - 1) > 0.5:
        print(f"  The machine fell {late:.1f} s behind, which makes these figures too high. Lower --rate.")
    return [server.cpu_seconds - cpu for server, cpu in zip(measured, before, strict=True)]


async def _start_nodes(stack: AsyncExitStack, url: str, nodes: int, **options: Any) -> list[Server]:
    """In the order of their names, so the first one leads."""
    by_name = dict[str, Server]()
    for _ in range(nodes):
        server = await stack.enter_async_context(servers.wuzi_on(url, **options))
        (await visitor(server.port)).close()  # its port opens before it has joined the cluster
        async with await psycopg.AsyncConnection.connect(url) as connection:
            rows = await (await connection.execute("SELECT node FROM heartbeats")).fetchall()
        (name,) = {node for (node,) in rows} - by_name.keys()
        by_name[name] = server
    return [by_name[name] for name in sorted(by_name)]


async def _measure(postgres: str, python: Path | None, rate: int, seconds: int, rounds: int) -> None:
    async with AsyncExitStack() as stack:
        redis = await stack.enter_async_context(servers.redis())
        ours, theirs = (
            stack.enter_context(servers.scratch_database(postgres, it)) for it in ("cluster", "control")
        )
        redis_url = servers.redis_url(redis)
        leader, follower, busy = await _start_nodes(stack, ours, 3, python=python, redis_url=redis_url)
        # A node of another site shows what a busier machine alone does to a process's CPU time.
        (control,) = await _start_nodes(stack, theirs, 1, python=python, redis_url=f"{redis_url}/1")
        measured = {"the leading node": leader, "another node": follower, "a node of another site": control}
        own = [await Load.seat(node, node, rate) for node in measured.values()]
        foreign = await Load.seat(busy, busy, TIMES * rate)

        nodes, quiet, loud = [*measured.values(), busy], list[list[float]](), list[list[float]]()
        await _spent(nodes, own, 2)
        for _ in range(rounds):
            quiet.append(await _spent(nodes, own, seconds))
            loud.append(await _spent(nodes, [*own, foreign], seconds))
        alone, beside = ([*map(sum, zip(*turns, strict=True))] for turns in (quiet, loud))
        print(f"  CPU at {rate} moves a second, and then while a third node carries {foreign.rate}:")
        for title, before, after in zip(measured, alone, beside, strict=False):
            first, second = (1000 * cpu / (rounds * seconds) for cpu in (before, after))
            print(f"    {title:24} {first:5.1f} ms a second, then {second:5.1f} ({after / before - 1:+.0%})")
        print(f"  CPU for a move at {foreign.rate} a second, with its share of starts and ends:")
        per_move = 1e6 / (foreign.rate * seconds * rounds)
        print(f"    players on one node      {per_move * (beside[-1] - alone[-1]):4.0f} µs")

        across, parts = await Load.seat(follower, busy, foreign.rate), [follower, busy, redis, leader]
        idle, spent = [await _spent(parts, loads, 2 * seconds) for loads in ([], [across])]
        costs = [
            1e6 * (cpu - rest) / (across.rate * 2 * seconds) for cpu, rest in zip(spent, idle, strict=True)
        ]
        print(
            f"    players on two nodes     {costs[0]:4.0f} µs and {costs[1]:.0f} µs;"
            f" Redis {costs[2]:.0f} µs; the leading node, which has no part, {costs[3]:.0f} µs"
        )


@app.command()
def main(
    postgres: Postgres,
    other: Annotated[
        Path | None, typer.Option(help="The .venv/bin/python of another checkout, to compare with.")
    ] = None,
    rate: Annotated[int, typer.Option(min=10, max=200, help="A measured node's own moves a second.")] = 40,
    seconds: Annotated[int, typer.Option(min=1, max=15, help="The length of one turn.")] = 5,
    rounds: Annotated[int, typer.Option(min=1, max=20)] = 5,
) -> None:
    """Three nodes. Two carry a steady load, while the third by turns rests and carries ten times as much."""
    scripts(MOVES)
    print("Wuzi")
    run(_measure(postgres, None, rate, seconds, rounds))
    if other:
        print("other")
        run(_measure(postgres, other, rate, seconds, rounds))


if __name__ == "__main__":
    app()
