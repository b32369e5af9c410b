"""Thousands of games on one server, and what their moves wait for."""

import asyncio
import statistics
import time
from collections import deque
from collections.abc import Awaitable
from dataclasses import dataclass, field
from functools import partial

from load.driving import MOVES, each, random_moves, two_moves_in
from load.pauses import collections, longest_pause
from load.servers import Server
from load.tables import Table, WuziTable, reply_to, visitor
from load.wire import Wire

# One part in so many of the crowd is there first, and makes that part of the moves while the rest arrive.
_EARLY = 10
# Seconds after which the server has noted that a player has left.
_GRACE = 7


@dataclass
class Crowd:
    server: Server
    rate: int
    seconds: int
    _tables: deque[Table] = field(default_factory=deque)

    async def measure(self, games: int, spectators: int) -> None:
        famous = (await two_moves_in(self.server.port))[0]
        empty, early = self.server.memory, games // _EARLY
        await each([self._seat] * early)
        await self._row("while the crowd arrives", each([self._seat] * (games - early)), self.rate / _EARLY)
        await self._row("by themselves", asyncio.sleep(self.seconds))
        print(f"{2 * games:,} sockets: {(self.server.memory - empty) / (2 * games) / 1e3:.1f} KB each")
        await self._row("while games come and go", self._replace_games())

        fans = await each(partial(self._fan, famous.game) for _ in range(spectators))
        await self._row(f"beside {spectators:,} spectators", self._slowly(famous))
        for fan in fans:
            fan.close()

        await each([self._exhibition] * 20)
        await self._row("with the engine busy", asyncio.sleep(self.seconds))
        await self._row("while half drop at once", self._drop_half(), self.rate / _EARLY)

    async def _row(self, title: str, meanwhile: Awaitable[object], rate: float | None = None) -> None:
        async with longest_pause(self.server) as pause:
            began, before = time.perf_counter(), self.server.cpu_seconds
            work = asyncio.ensure_future(meanwhile)
            delays = await random_moves(self._tables, rate or self.rate, iter(work.done, True))
            await work
            took, cpu = time.perf_counter() - began, self.server.cpu_seconds - before
            async with asyncio.timeout(30):
                while any(table.is_waiting for table in self._tables):  # noqa: ASYNC110
                    await asyncio.sleep(0.1)
        cuts = [1000 * cut for cut in statistics.quantiles(delays, n=100, method="inclusive")]
        print(
            f"{title:26} p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms, longest {1000 * max(delays):.0f} ms;"
            f" {len(delays):,} moves in {took:.0f} s; {cpu / took:.0%} of a core\n"
            f"{'':26} {pause}; so far {await collections(self.server)}",
            flush=True,
        )

    async def _seat(self) -> None:
        self._tables.appendleft((await two_moves_in(self.server.port))[0])

    async def _replace_games(self) -> None:
        """As often as games of `MOVES` moves would end. Their players leave, and new guests come."""

        async def replace() -> None:
            table = self._tables.pop()
            assert isinstance(table, WuziTable)
            table.stop_following()
            await reply_to(table.wires[0], type="resign", game=table.game)
            for wire in table.wires:
                wire.close()
            await self._seat()

        async with asyncio.TaskGroup() as group:
            for _ in range(self.rate * self.seconds // MOVES):
                group.create_task(replace())
                await asyncio.sleep(MOVES / self.rate)

    async def _drop_half(self) -> None:
        """As when one of two proxies fails."""
        for _ in range(len(self._tables) // 2):
            for wire in self._tables.pop().wires:
                wire.close()
            await asyncio.sleep(0)  # closing takes time here too, and must not hold up the other moves
        await asyncio.sleep(_GRACE)

    async def _fan(self, game: str) -> Wire:
        wire = await visitor(self.server.port)
        await reply_to(wire, type="watch", game=game)
        wire.on_text = lambda _: None
        return wire

    async def _slowly(self, table: Table) -> None:
        for _ in range(MOVES - 2):
            await asyncio.sleep(self.seconds / MOVES)
            await table.play(1)

    async def _exhibition(self) -> None:
        wire, best = await visitor(self.server.port), {"kind": "computer", "level": 8}
        settings = {"rule": "renju", "opening": "swap2"}
        await reply_to(wire, type="seek", player=best, opponent=best, settings=settings)
        wire.on_text = lambda _: None
