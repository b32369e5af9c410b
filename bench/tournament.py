"""What a large tournament costs, and what it does to other games. Linux only.

docs/performance.md has the figures.
"""

import asyncio
import json
import random
import statistics
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

import typer

from load import servers
from load.driving import LONG_CLOCK, MOVES, Postgres, each, run, steady_moves, two_moves_in
from load.swiss import Swiss
from load.tables import Table, WuziTable, post, scripts, visitor
from load.wire import Wire

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


class GuestSwiss:
    """Guests who play whatever they are given. `wires` are by name."""

    def __init__(self, swiss: Swiss) -> None:
        self.id, self.direct = swiss.id, swiss.direct
        self._swiss = swiss
        self.wires: dict[str, Wire] = {}

    @classmethod
    async def create(cls, port: int, players: int, rounds: int) -> "GuestSwiss":
        token = (await visitor(port, "director")).token
        swiss = cls(await Swiss.create(port, token, rounds, LONG_CLOCK))
        for session in await each([partial(post, port, "/api/v1/guests")] * players):
            swiss.wires[session["user"]["name"]] = await Wire.open(port, "/api/v1/ws", session["token"])
        await swiss.direct("players", {"names": list(swiss.wires)})
        return swiss

    async def start_round(self) -> tuple[list[WuziTable], float]:
        """Its games, and the seconds until the last player was told of theirs."""
        told, began = asyncio.Queue[float](), time.perf_counter()

        def hear(text: bytes) -> None:
            if text.startswith(b'{"type":"game_started"'):
                told.put_nowait(time.perf_counter())

        for wire in self.wires.values():
            wire.on_text = hear
        tables = []
        for game, names in (await self._swiss.start_round()).items():
            tables.append(WuziTable(*(self.wires[name] for name in names)))
            tables[-1].game = game
        return tables, max([await told.get() for _ in range(2 * len(tables))]) - began

    async def end_round(self, tables: list[WuziTable]) -> None:
        for table in tables:
            _resign(table)
        await self._swiss.all_results()


def _resign(table: WuziTable) -> None:
    random.choice(table.wires).send(json.dumps({"type": "resign", "id": 1, "game": table.game}).encode())


@asynccontextmanager
async def _meanwhile(tables: deque[Table], delays: list[float]) -> AsyncIterator[None]:
    """Other games make 50 moves a second."""

    async def move() -> None:
        while True:
            tables.rotate()
            tables[0].on_seen = delays.append
            if not tables[0].is_waiting and tables[0].played < MOVES:
                tables[0].move()
            await asyncio.sleep(0.02)

    moving = asyncio.create_task(move())
    yield
    moving.cancel()
    while any(table.is_waiting for table in tables):  # noqa: ASYNC110
        await asyncio.sleep(0.02)


async def _other_games(port: int, count: int) -> deque[Table]:
    return deque(table for table, _ in await each([partial(two_moves_in, port)] * count))


@app.command()
def start(postgres: Postgres, players: int = 500, rounds: int = 9) -> None:
    """Each round of a Swiss: the pairing alone, and from the director's start until all have their game."""

    async def measure() -> None:
        scripts(MOVES)
        async with servers.wuzi(postgres) as server:
            others = await _other_games(server.port, 10 * rounds)
            swiss = await GuestSwiss.create(server.port, players, rounds)
            for round in range(1, rounds + 1):
                pairing, starting = list[float](), list[float]()
                async with _meanwhile(others, pairing):
                    began = time.perf_counter()
                    await swiss.direct("pairing", method="GET")
                    paired = time.perf_counter() - began
                async with _meanwhile(others, starting):
                    tables, started = await swiss.start_round()
                print(
                    f"round {round}: paired in {paired:.2f} s; {len(tables)} games paired and started in"
                    f" {started:.2f} s; other games waited at most {1000 * max(pairing):.0f} and"
                    f" {1000 * max(starting):.0f} ms"
                )
                await swiss.end_round(tables)

    run(measure())


@app.command()
def watch(
    postgres: Postgres,
    players: int = 500,
    spectators: int = 1000,
    rate: int = 200,
    seconds: int = 15,
    turns: int = 4,
) -> None:
    """Other games' delays by themselves, beside a round, and beside a round that spectators follow.

    They have its page and its wall. The three take turns, so that noise hits them alike.
    """

    async def measure() -> None:
        scripts(MOVES)
        async with servers.wuzi(postgres) as server:
            others = await _other_games(server.port, max(5 * rate, 3 * turns * seconds * rate // (MOVES - 5)))
            swiss = await GuestSwiss.create(server.port, players, 2 * turns)
            fans, heard = await each([partial(visitor, server.port)] * spectators), list[int]()
            delays: dict[str, list[float]] = {"quiet": [], "a round": [], "a watched round": []}
            loads: dict[str, float] = dict.fromkeys(delays, 0)
            frames = size = 0

            async def take_turn(title: str) -> None:
                found, load = await steady_moves(server, others, rate, seconds)
                delays[title] += found
                loads[title] += load / turns

            # A full garbage collection follows the crowd's arrival, and would spoil the quiet figure.
            await asyncio.sleep(12)
            for _ in range(turns):
                await take_turn("quiet")
                for title, verb in ("a round", "unwatch"), ("a watched round", "watch"):
                    tables, _ = await swiss.start_round()
                    await _all_send(fans, verb, swiss.id)
                    heard.clear()
                    for fan in fans:
                        fan.on_text = lambda text: heard.append(len(text))
                    playing = asyncio.create_task(_play_round(tables, seconds))
                    await take_turn(title)
                    frames, size = frames + len(heard), size + sum(heard)
                    await playing
                    await swiss.end_round([table for table in tables if table.game])
                await _all_send(fans, "unwatch", swiss.id)
        quiet = statistics.quantiles(delays["quiet"], n=100)[98]
        for title, found in delays.items():
            cuts = statistics.quantiles(found, n=100)
            print(
                f"{title:16} p50 {1000 * cuts[49]:.1f} ms, p99 {1000 * cuts[98]:.1f} ms"
                f" ({cuts[98] / quiet:.2f}x), longest {1000 * max(found):.0f} ms; {len(found):,} moves;"
                f" {loads[title]:.0%} of a core"
            )
        print(
            f"Each spectator got a push every {spectators * turns * seconds / frames:.1f} s,"
            f" and {size / spectators / turns / seconds / 1000:.1f} KB a second."
        )

    run(measure())


async def _all_send(fans: list[Wire], verb: str, id: str) -> None:
    async def ask(fan: Wire) -> None:
        answered = asyncio.Event()
        fan.on_text = lambda text: answered.set() if text.startswith(b'{"type":"ok"') else None
        for subject in "tournament", "wall":
            answered.clear()
            fan.send(json.dumps({"type": f"{verb}_{subject}", "id": 1, "tournament": id}).encode())
            await answered.wait()

    await each(partial(ask, fan) for fan in fans)
    await asyncio.sleep(2)


async def _play_round(tables: list[WuziTable], seconds: int) -> None:
    """Each board has a move about every five seconds, and about one in ten of them ends."""

    async def play(table: WuziTable) -> None:
        table.follow(MOVES)
        table.on_seen = lambda _: None
        is_short = random.random() < 0.1
        with suppress(TimeoutError):
            async with asyncio.timeout(random.uniform(0, seconds) if is_short else seconds):
                while True:
                    await asyncio.sleep(random.expovariate(1 / 5))
                    if not table.is_waiting:
                        table.move()
        if is_short:
            table.stop_following()
            _resign(table)
            table.game = ""

    await asyncio.gather(*map(play, tables))
    await asyncio.sleep(0.5)


if __name__ == "__main__":
    app()
