"""What waiting slow games cost a server that nobody is using.

python bench/slow_games.py [postgresql://me@127.0.0.1]

Two databases have the same users, and one has the games too. Their servers start in turns, and then idle side
by side for long enough to include a clean-up. Without an argument they use SQLite.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
from sqlalchemy import insert, literal, select, text, true

from load import servers
from wuzi import rules
from wuzi.rules import DaysPerMove, Event, Move, Point, Settings, Started
from wuzi.store.db.database import Database, in_pages, run
from wuzi.store.db.migrate import upgrade
from wuzi.store.db.rows import User
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.play import game_events, games, turns
from wuzi.store.games import GameStore, SeatedUser, Summary

DAY = 86_400_000
MOVES = "h8 i9 j8 i8 i7 g9 h9 k6 h10 h7"
FIRST_USER, GAMES_EACH = 100, 20
# Timers that run once, soon after a start, are not idle work.
SETTLING = 5


def model_log(now: int) -> list[Event]:
    """A rated game that is old enough for the clean-up to consider, and has days left."""
    at = now - 101 * DAY
    log: list[Event] = [Started(at=at, settings=Settings(clock=DaysPerMove(14), rated=True), solo=False)]
    for point in MOVES.split():
        game, at = rules.replay(log), at + 10 * DAY
        log += rules.decide(game, game.to_move, Move(game.version, Point.parse(point)), at)
    return log


async def fill(url: str, people: int, count: int) -> None:
    """One game is stored as the server would store it, and the rest are copies between other players."""
    database, now = Database(url), round(1000 * time.time())
    await upgrade(database)
    everyone = [User(FIRST_USER + number, f"user{number}", False) for number in range(people)]
    async with database.write() as connection:
        rows = ({"id": it.id, "name": it.name, "name_key": it.name} for it in everyone)
        await in_pages(connection, insert(users).values(guest=False, created_at=now), rows)
    if count:
        log, seated = model_log(now), (SeatedUser(everyone[0], 1500), SeatedUser(everyone[1], 1500))
        game = rules.replay(log)
        model = Summary(id="model", settings=game.settings, players=seated, started_at=log[0].at)
        await GameStore(database).create([(model, log, game)], lambda _: asyncio.sleep(0))
        await copy_model(database, people, count - 1)
    async with database.write() as connection:
        if not database.is_sqlite:  # as autovacuum would. Nothing gathers statistics on SQLite.
            await connection.exec_driver_sql("ANALYZE")
    await database.close()


async def copy_model(database: Database, people: int, count: int) -> None:
    async with database.write() as connection:
        model = (await connection.execute(select(games))).mappings().one()
        seats = ((FIRST_USER + n % people, FIRST_USER + (n + 1 + n // people) % people) for n in range(count))
        rows = (
            {**model, "id": f"g{n}", "seat0_user_id": first, "seat1_user_id": second}
            for n, (first, second) in enumerate(seats)
        )
        await in_pages(connection, insert(games), rows)
        for table in game_events, turns:
            copies = (
                select(games.c.id, *list(table.c)[1:])
                .join_from(games, table, true())
                .where(table.c.game_id == literal("model"), games.c.id != "model")
            )
            await connection.execute(insert(table).from_select(list(table.c), copies))


def cpu_seconds(pid: int) -> float:
    """Finer than the ticks in `stat`, of which an idle server uses few."""
    return (
        sum(int(each.read_text().split()[0]) for each in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9
    )


async def backends_cpu(database: Database) -> dict[int, float]:
    """Of each process with which a PostgreSQL on this machine serves the server."""
    query = (
        "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        " AND backend_type = 'client backend'"
    )
    found = {}
    if not database.is_sqlite:
        async with database.read() as connection:
            for pid in await connection.scalars(text(query)):
                with suppress(OSError):
                    found[pid] = cpu_seconds(pid)
    return found


async def start_once(url: str) -> tuple[float, float]:
    """Seconds until it is ready, and seconds of CPU."""
    async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
        began = time.perf_counter()
        async with servers.wuzi_on(url) as server:
            while not (await http.get(f"http://127.0.0.1:{server.port}/readyz")).is_success:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            return time.perf_counter() - began, cpu_seconds(server.pid)


async def idle(url: str, seconds: int) -> tuple[float, float, float]:
    """Megabytes at the end, and milliseconds of CPU a second: the server's, and PostgreSQL's."""
    async with AsyncExitStack() as stack:
        server = await stack.enter_async_context(servers.wuzi_on(url))
        stack.push_async_callback((database := Database(url)).close)
        await asyncio.sleep(SETTLING)
        own, backends = cpu_seconds(server.pid), await backends_cpu(database)
        await asyncio.sleep(seconds)
        own = cpu_seconds(server.pid) - own
        theirs = sum(used - backends.get(pid, 0) for pid, used in (await backends_cpu(database)).items())
        return server.memory / 2**20, 1000 * own / seconds, 1000 * theirs / seconds


@contextmanager
def two_databases(postgres: str | None) -> Iterator[list[str]]:
    with ExitStack() as stack:
        if postgres:
            yield [stack.enter_context(servers.scratch_database(postgres, name)) for name in ("none", "slow")]
        else:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            yield [f"sqlite:///{folder}/{name}.db" for name in ("none", "slow")]


def show(name: str, without: float, with_games: float) -> None:
    print(f"{name:38} {without:8.2f} {with_games:8.2f} {with_games / without - 1:+8.1%}")


async def main(urls: list[str], count: int, starts: int, seconds: int) -> None:
    for url, each in zip(urls, (0, count), strict=True):
        await fill(url, max(100, 2 * count // GAMES_EACH), each)
    print(f"{'':38} {'none':>8} {count:8,}")
    # Each goes first in every other round.
    rounds = [{url: await start_once(url) for url in urls[:: (-1) ** number]} for number in range(starts)]
    for index, name in enumerate(("Start-up, s", "Start-up, s of CPU")):
        show(name, *(statistics.median(each[url][index] for each in rounds) for url in urls))
    idled = await asyncio.gather(*(idle(url, seconds) for url in urls))
    names = "Memory, MB", "Idle, ms of CPU a second", "Idle, the same for PostgreSQL"
    for name, without, with_games in zip(names, *idled, strict=True):
        if without:
            show(name, without, with_games)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("postgres", nargs="?")
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--starts", type=int, default=8)
    parser.add_argument("--seconds", type=int, default=90)
    options = parser.parse_args()
    with two_databases(options.postgres) as both:
        run(main(both, options.games, options.starts, options.seconds))
