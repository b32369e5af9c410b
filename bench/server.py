"""What a server costs, and how it holds up. Linux only. docs/performance.md has the figures."""

import asyncio
import os
import signal
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from load import servers
from load.crowd import Crowd
from load.driving import LONG_CLOCK, MOVES, Postgres, each, run, two_moves_in
from load.pauses import collections
from load.reconnecting import Returning
from load.tables import Table, WuziTable, boardgame_table, post, relay_table, reply_to, scripts, wuzi_table
from load.wire import Wire

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
Other = Annotated[
    Path | None, typer.Option(help="The .venv/bin/python of another checkout, to compare with.")
]

SHORT = 10
MOVES_A_TURN = 10
_READINGS = 5


@app.command()
def cost(
    postgres: Postgres,
    boardgame_io: Annotated[Path | None, typer.Option(help="A folder in which npm has installed it.")] = None,
    other: Other = None,
    games: int = 100,
    rounds: int = 8,
) -> None:
    """Server CPU for each move, saturated. The servers take turns, so that noise hits them alike."""

    async def measure() -> None:
        scripts(MOVES)
        async with AsyncExitStack() as stack:
            ours = await stack.enter_async_context(servers.wuzi(postgres))
            entrants: list[tuple[str, servers.Server, Callable[[int, int], Awaitable[Table]], str]] = [
                ("relay", await stack.enter_async_context(servers.relay()), relay_table, ""),
                ("Wuzi, freestyle", ours, wuzi_table, "freestyle"),
                ("Wuzi, renju", ours, wuzi_table, "renju"),
            ]
            if other:
                theirs = await stack.enter_async_context(servers.wuzi(postgres, python=other))
                entrants += [(f"other, {rule}", theirs, wuzi_table, rule) for rule in ("freestyle", "renju")]
            if boardgame_io:
                entrants.append(
                    (
                        "boardgame.io",
                        await stack.enter_async_context(servers.boardgame_io(boardgame_io)),
                        boardgame_table,
                        "",
                    )
                )
            tables = {
                name: await each(partial(seat, server.port, number) for number in range(games))
                for name, server, seat, _ in entrants
            }
            tallies = {name: Tally() for name in tables}
            for _ in range(rounds):
                for step in "begin", *["play"] * (MOVES // MOVES_A_TURN), "end":
                    for name, server, _, rule in entrants:
                        await tallies[name].take_turn(step, server, tables[name], rule)
        floor = tallies["relay"]
        for name, it in tallies.items():
            print(
                f"{name:16} {it.move_cost:4.0f} µs a move ({it.move_cost / floor.move_cost:.2f}x),"
                f" {it.moves / it.move_seconds:6,.0f} moves/s; {it.whole_cost:4.0f} µs with starts and ends"
                f" ({it.whole_cost / floor.whole_cost:.2f}x)"
            )

    run(measure())


@dataclass
class Tally:
    """A server's turns, added up. They are short, since a machine's speed changes from second to second."""

    moves: int = 0
    move_cpu: float = 0
    move_seconds: float = 0
    # With the games' starts, their last moves and their ends.
    all_moves: int = 0
    all_cpu: float = 0

    @property
    def move_cost(self) -> float:
        return 1e6 * self.move_cpu / self.moves

    @property
    def whole_cost(self) -> float:
        return 1e6 * self.all_cpu / self.all_moves

    async def take_turn(self, step: str, server: servers.Server, tables: list[Table], rule: str) -> None:
        before, began = server.cpu_seconds, time.perf_counter()
        if step == "begin":
            await each(partial(table.begin, LONG_CLOCK | {"rule": rule}, MOVES) for table in tables)
        elif step == "play":
            await asyncio.gather(*(table.play(MOVES_A_TURN) for table in tables))
            self.moves += MOVES_A_TURN * len(tables)
            self.move_cpu += server.cpu_seconds - before
            self.move_seconds += time.perf_counter() - began
        else:
            await asyncio.gather(*(table.play(1000) for table in tables))
            await _until_quiet(server)  # what follows a game's end, such as the explorer's index, counts too
            self.all_moves += sum(table.played for table in tables)
        self.all_cpu += server.cpu_seconds - before


async def _until_quiet(server: servers.Server) -> None:
    """Until it has used under a tenth of a core for longer than any rest between games' notices."""
    while True:
        before = server.cpu_seconds
        await asyncio.sleep(0.6)
        if server.cpu_seconds - before < 0.06:
            return


@app.command()
def crowd(
    postgres: Postgres,
    other: Other = None,
    games: int = 5000,
    rate: int = 500,
    seconds: int = 15,
    spectators: int = 1000,
) -> None:
    """Latency and pauses while many games arrive, go on and are replaced. `other` is measured instead."""

    async def measure() -> None:
        scripts(MOVES)
        async with servers.wuzi(postgres, computer=True, python=other) as server:
            await Crowd(server, rate, seconds).measure(games, spectators)

    run(measure())


@app.command()
def restart(
    postgres: Postgres,
    other: Other = None,
    games: int = 1000,
    browsers: Annotated[bool, typer.Option(help="Ask for all that the browser client does.")] = False,
) -> None:
    """Kill a server in the middle of many games, and have all their players come back at once."""

    async def measure(title: str, python: Path | None) -> None:
        scripts(MOVES)
        with servers.scratch_database(postgres) as url:
            async with servers.wuzi_on(url, python=python) as server:
                tables = await each(partial(two_moves_in, server.port) for _ in range(games))
                os.kill(server.pid, signal.SIGKILL)
                killed_at = time.perf_counter()
            async with servers.wuzi_on(url, python=python) as server:
                await post(server.port, "/healthz", method="GET")  # it takes its port before it is ready
                began, start_up = time.perf_counter(), server.cpu_seconds
                players = Returning(server.port, as_browsers=browsers)
                views = await asyncio.gather(
                    *(
                        players.come_back(wire.token, table.game)
                        for table, _ in tables
                        for wire in table.wires
                    )
                )
                took, cpu = time.perf_counter() - began, server.cpu_seconds
        lost = max(
            3600 - (killed_at - turn_began) - view["clocks"][0] / 1000
            for (_, turn_began), view in zip(tables, views[::2], strict=True)
        )
        print(
            f"{title}: {cpu:.2f} s of CPU, {start_up:.2f} to start and resume the games and"
            f" {cpu - start_up:.2f} for the players. All back {took:.1f} s after the start, with"
            f" {len(players.refusals)} refusals; the most that a player lost by then is {max(0, lost):.1f} s"
        )

    run(measure("Wuzi", None))
    if other:
        run(measure("other", other))


@app.command()
def memory(postgres: Postgres, other: Other = None, seconds: int = 140, at_once: int = 100) -> None:
    """Memory as short rated games are played, each on two new sockets. `other` is measured instead."""

    async def measure() -> None:
        scripts(SHORT)
        async with servers.wuzi(postgres, python=other) as server:
            tables = await each(
                partial(wuzi_table, server.port, number, registered=True) for number in range(at_once)
            )

            games = 0

            async def play(table: Table, until: float) -> None:
                nonlocal games
                assert isinstance(table, WuziTable)
                while time.perf_counter() < until:
                    for wire in table.wires:
                        wire.close()
                    table.wires = tuple(
                        [await Wire.open(server.port, "/api/v1/ws", wire.token) for wire in table.wires]
                    )
                    await table.begin({"rated": True}, SHORT)
                    await table.play(SHORT)
                    table.stop_following()
                    await reply_to(table.wires[0], type="resign", game=table.game)
                    games += 1

            for _ in range(_READINGS):
                until = time.perf_counter() + seconds / _READINGS
                await asyncio.gather(*(play(table, until) for table in tables))
                print(f"after {games:6,} games: {server.memory / 1e6:.1f} MB; {await collections(server)}")

    run(measure())


if __name__ == "__main__":
    app()
