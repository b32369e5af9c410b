"""What the lobby costs with many seeks or many watchers. Linux only. docs/performance.md has the figures."""

import asyncio
import random
import statistics
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

import psycopg
import typer

from load import servers
from load.driving import Postgres, each, run
from load.tables import WuziTable, post, reply_to, visitor
from load.wire import Wire
from wuzi.rules import Rating, Settings
from wuzi.services.lobby.pairing import best_pairs
from wuzi.store.db.rows import User
from wuzi.store.membership import Circles
from wuzi.store.seeks import Seek

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
Other = Annotated[
    Path | None, typer.Option(help="The .venv/bin/python of another checkout, to compare with.")
]

NEWCOMERS = 20
# Seeks are stored behind the server's back, as another node would store them with Redis away.
ADD_SEEKS = """
INSERT INTO seeks (id, kind, user_id, rule, size, opening, fouls, clock_initial, clock_increment, rated,
                   computer_fallback, rating, deviation, created_at)
SELECT 'seek' || id, 'anyone', id, 'freestyle', 15, 'free', 'refuse', {initial}, {increment}, {rated},
       false, {rating}, 50, now()
FROM users WHERE id = ANY(%s)
"""
# Windows widen by 20 a second, so ratings that real players have would not stay apart for long.
FAR_APART = "100000 * id"
MISFITS = {
    "other settings": {"initial": "60 + mod(id, 1000)", "increment": "1 + id / 1000", "rating": "1500"},
    "blocks": {"initial": "600", "increment": "0", "rating": "1500"},
    # This is last, since ratings cannot be deleted.
    "far ratings": {"initial": "600", "increment": "0", "rating": FAR_APART},
}


@dataclass
class Site:
    server: servers.Server
    url: str

    @property
    def cpu(self) -> float:
        """In milliseconds."""
        return 1000 * self.server.cpu_seconds

    async def sql(self, statement: str, *values: object) -> None:
        async with await psycopg.AsyncConnection.connect(self.url, autocommit=True) as connection:
            await connection.execute(statement.encode(), values or None)

    async def users(self, count: int) -> dict[int, Wire]:
        """Registered and online, by id. They come as guests, since hashing passwords would take minutes."""
        port = self.server.port
        sessions = await each([partial(post, port, "/api/v1/guests")] * count)
        await self.sql("UPDATE users SET guest = false, password_hash = 'none' WHERE guest")
        wires = await each(partial(Wire.open, port, "/api/v1/ws", it["token"]) for it in sessions)
        return {session["user"]["id"]: wire for session, wire in zip(sessions, wires, strict=True)}

    async def idle_cpu(self, seconds: int = 3) -> float:
        before = self.cpu
        await asyncio.sleep(seconds)
        return (self.cpu - before) / seconds


@asynccontextmanager
async def _site(postgres: str, python: Path | None) -> AsyncIterator[Site]:
    with servers.scratch_database(postgres, "lobby") as url:
        async with servers.wuzi_on(url, python=python) as server:
            yield Site(server, url)


def _compare(postgres: str, other: Path | None, measure: Callable[[str, Site], Awaitable[None]]) -> None:
    async def one(title: str, python: Path | None) -> None:
        async with _site(postgres, python) as site:
            await measure(title, site)

    run(one("Wuzi", None))
    if other:
        run(one("other", other))


class Arrivals:
    """Counts one type of push on many sockets."""

    def __init__(self, wires: list[Wire], kind: str) -> None:
        self._start = f'{{"type":"{kind}"'.encode()
        self._due, self._done = 0, asyncio.Event()
        for wire in wires:
            wire.on_text = self._hear

    def expect(self, count: int) -> Awaitable[object]:
        self._due = count
        self._done.clear()
        return asyncio.wait_for(self._done.wait(), 300)

    def _hear(self, text: bytes) -> None:
        self._due -= text.startswith(self._start)
        if self._due == 0:
            self._done.set()


@app.command()
def unmatched(
    postgres: Postgres, other: Other = None, few: int = 100, many: int = 1000, misfit: str | None = None
) -> None:
    """Server CPU for a seek that finds no match, and for a second in which nothing happens."""

    async def measure(title: str, site: Site) -> None:
        users = await site.users(many + NEWCOMERS)
        ids = sorted(users)
        newcomers = [users[id] for id in ids[many:]]
        print(f"{title}: {await site.idle_cpu():.1f} ms a second when idle with no seeks")
        for name in [misfit] if misfit else MISFITS:
            costs = []
            for count in few, many:
                await _open_misfits(site, name, ids[:count], ids[many:], users[ids[count - 1]])
                costs.append((await _cost_of_a_seek(site, newcomers), await site.idle_cpu()))
            (small, small_idle), (large, large_idle) = costs
            print(
                f"{title}, {name}: a seek costs {small:.2f} ms with {few:,} open and {large:.2f} ms with"
                f" {many:,} ({large / small:.1f}x); an idle second {small_idle:.1f} and {large_idle:.1f} ms"
            )

    _compare(postgres, other, measure)


async def _open_misfits(site: Site, misfit: str, ids: list[int], newcomers: list[int], last: Wire) -> None:
    await site.sql("DELETE FROM seeks; DELETE FROM blocks")
    await asyncio.sleep(1.5)
    if misfit == "far ratings":
        await site.sql(
            "INSERT INTO ratings"
            " (user_id, rule, rating, deviation, volatility, played_at, wins, draws, losses)"
            f" SELECT id, 'freestyle', {FAR_APART}, 50, 0.06, now(), 0, 0, 0 FROM users WHERE id = ANY(%s)"
            " ON CONFLICT DO NOTHING",
            newcomers,
        )
    if misfit == "blocks":
        everyone = [*ids, *newcomers]
        await site.sql(
            "INSERT INTO blocks SELECT a, b FROM unnest(%s::int[]) a, unnest(%s::int[]) b WHERE a < b",
            everyone,
            everyone,
        )
    shown = Arrivals([last], "seek_opened").expect(1)
    await site.sql(ADD_SEEKS.format(rated=True, **MISFITS[misfit]), ids)
    await site.sql("ANALYZE seeks, blocks")
    await shown
    await asyncio.sleep(1)


async def _cost_of_a_seek(site: Site, newcomers: list[Wire]) -> float:
    """The newcomers take turns. Each cancels before the next comes, which is not counted."""
    costs, until = list[float](), time.perf_counter() + 3
    while time.perf_counter() < until or len(costs) < 3:
        wire, before = newcomers[len(costs) % len(newcomers)], site.cpu
        reply = await reply_to(wire, type="seek", settings={"rated": True, "clock": {"initial": 600}})
        costs.append(site.cpu - before)
        await reply_to(wire, type="cancel", seek=reply["seek"])  # this fails if it has been paired
    return statistics.mean(costs)


@app.command()
def pairing(postgres: Postgres, other: Other = None, seeks: int = 200) -> None:
    """Seeks that all fit: choosing the pairs, and the whole of starting their games."""
    dice = random.Random(1)
    made = [
        Seek(
            id=str(id),
            kind="anyone",
            user=User(id, str(id), guest=False),
            rating=Rating(dice.uniform(1450, 1550)),
            settings=Settings(),
            created_at=0,
        )
        for id in range(seeks)
    ]
    began = time.process_time()
    pairs = [*best_pairs(made, set(), Circles(), 0)]
    print(f"Wuzi: choosing {len(pairs):,} pairs takes {1000 * (time.process_time() - began):.1f} ms")

    async def measure(title: str, site: Site) -> None:
        users, bystander = await site.users(seeks), await visitor(site.server.port)
        started = Arrivals([*users.values()], "game_started")

        async def found_by_the_sweep() -> None:
            statement = ADD_SEEKS.format(initial=600, increment=0, rated=True, rating="1450 + 100 * random()")
            await site.sql(statement.replace("'seek'", f"'seek{dice.randrange(10**6)}x'"), [*users])

        async def sent_at_once() -> None:
            for wire in users.values():
                wire.send(b'{"type":"seek","id":1,"settings":{"rated":true}}')

        for cause in found_by_the_sweep, sent_at_once:
            figures = []
            for _ in range(3):
                done, before = asyncio.ensure_future(started.expect(seeks)), site.cpu
                await cause()
                hold, pings = await _longest_hold(site, bystander, done)
                figures.append((site.cpu - before - pings, hold))
            cpu, hold = map(statistics.median, zip(*figures, strict=True))
            name = cause.__name__.replace("_", " ")
            print(f"{title}, {name}: {cpu:.0f} ms of CPU with the games started; longest hold {hold:.0f} ms")

    _compare(postgres, other, measure)


async def _longest_hold(site: Site, wire: Wire, done: asyncio.Future[object]) -> tuple[float, float]:
    """The most CPU that the server spent before it answered a ping, and about what the pings cost it."""
    waits = list[float]()
    while not done.done():
        before = site.cpu
        await reply_to(wire, type="ping")
        waits.append(site.cpu - before)
        await asyncio.sleep(0.002)
    done.result()
    return max(waits), min(waits) * len(waits)


@app.command()
def watchers(postgres: Postgres, other: Other = None, watching: int = 1500, seeks: int = 100) -> None:
    """Server CPU for one seek, and for many spread over a second, until every watcher has heard of them."""

    async def measure(title: str, site: Site) -> None:
        wires = [*(await site.users(watching + seeks)).values()]
        fans, seekers = wires[:watching], wires[watching:]
        await each(partial(reply_to, wire, type="watch_lobby") for wire in fans)
        opened = Arrivals(fans, "seek_opened")
        idle = await site.idle_cpu(5)

        async def cost(count: int) -> float:
            await asyncio.sleep(2.5)  # longer than any rest between batches
            heard, before = opened.expect(count * watching), site.cpu
            began = time.perf_counter()
            replies = await asyncio.gather(*(_seek_later(seekers[n], n, n / count) for n in range(count)))
            await heard
            spent = site.cpu - before - idle * (time.perf_counter() - began)
            await site.sql("DELETE FROM seeks WHERE id = ANY(%s)", replies)
            await asyncio.sleep(1)
            return spent

        rounds = [(await cost(1), await cost(seeks)) for _ in range(5)]
        one, many = map(statistics.median, zip(*rounds, strict=True))
        print(
            f"{title}: one seek {one:.1f} ms; {seeks} in a second {many:.0f} ms ({many / one:.1f}x);"
            f" both without the {idle:.1f} ms a second that it spends when idle"
        )

    _compare(postgres, other, measure)


async def _seek_later(wire: Wire, number: int, seconds: float) -> str:
    await asyncio.sleep(seconds)
    return str((await reply_to(wire, type="seek", settings={"clock": {"initial": 60 + number}}))["seek"])


@app.command()
def starts(postgres: Postgres, other: Other = None, games: int = 600, at_once: int = 20) -> None:
    """Server CPU for a game's start by an invite link, and how many start in a second."""

    async def measure(title: str, site: Site) -> None:
        wires = await each([partial(visitor, site.server.port)] * 2 * games)
        tables = [WuziTable(*pair) for pair in zip(wires[::2], wires[1::2], strict=True)]
        before, began = site.cpu, time.perf_counter()
        await each((partial(table.new_game, {}) for table in tables), at_once)
        rate = games / (time.perf_counter() - began)
        print(f"{title}: {(site.cpu - before) / games:.2f} ms for each start, and {rate:.0f} a second")

    _compare(postgres, other, measure)


if __name__ == "__main__":
    app()
