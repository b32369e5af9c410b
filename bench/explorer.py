"""How the explorer's queries slow down as games are added: python bench/explorer.py --help"""

import argparse
import asyncio
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Iterable
from contextlib import AsyncExitStack, closing
from itertools import chain
from pathlib import Path

import httpx
import psycopg

from load import servers
from load.explorer_rows import OPPONENTS_GAMES, Rows, index_rows, random_games, site_rows
from wuzi.store.db.database import Database
from wuzi.store.db.migrate import upgrade
from wuzi.store.explorer.index import POPULAR

REPEATS = 300
# The months at both ends of this span are added up one by one, which makes it the costliest.
DATES = {"since": "2020-02", "until": "2024-11"}
OPPONENT = f"a player with {OPPONENTS_GAMES} games"
QUERIES: dict[str, tuple[str, dict[str, object]]] = {
    "the empty board": ("", {}),
    "  by rating and date": ("", {"min_rating": 1800, **DATES}),
    "h8": ("h8", {}),
    "  by rating": ("h8", {"min_rating": 2400}),
    "  by date": ("h8", {**DATES}),
    "  by two rules, rating and date": ("h8", {"rules": ["renju", "freestyle"], "min_rating": 1800, **DATES}),
    "  far down its games": ("h8", {"cursor": "20220101_0"}),
    f"  by {OPPONENT}": ("h8", {"player": "user0"}),
    "  by the same, color and date": ("h8", {"player": "user0", "color": "white", **DATES}),
    "  by a player in every tenth game": ("h8", {"player": "user1"}),
    "three stones": ("h8 h9 i9", {}),
    "  by rating and dates": ("h8 h9 i9", {"min_rating": 1800, **DATES}),
    "six stones": ("h8 h9 i9 g8 h7 i8", {}),
    "a position that nobody reached": ("h8 a1 o15", {}),
}


def fill_sqlite(file: Path, tables: Iterable[Rows]) -> None:
    with closing(sqlite3.connect(file)) as connection:
        for pragma in "journal_mode = OFF", "synchronous = OFF", "cache_size = -1000000":
            connection.execute(f"PRAGMA {pragma}")
        for table, columns, rows in tables:
            blanks = ", ".join("?" for _ in columns.split(","))
            connection.executemany(f"INSERT INTO {table} ({columns}) VALUES ({blanks})", rows)
        connection.commit()


def fill_postgres(url: str, tables: Iterable[Rows]) -> None:
    with psycopg.connect(url, autocommit=True, options="-c TimeZone=UTC") as connection:
        for table, columns, rows in tables:
            with connection.cursor().copy(f"COPY {table} ({columns}) FROM STDIN".encode()) as copy:
                for row in rows:
                    copy.write_row(row)
        connection.execute("VACUUM ANALYZE")


async def filled(stack: AsyncExitStack, count: int, postgres: str | None) -> str:
    """The URL of a new database with that many games."""
    began, file = time.process_time(), Path(stack.enter_context(tempfile.TemporaryDirectory()), "wuzi.db")
    url = (
        stack.enter_context(servers.scratch_database(postgres, str(count)))
        if postgres
        else f"sqlite:///{file}"
    )
    database = Database(url)
    await upgrade(database)
    await database.close()
    games = random_games(count)
    tables = chain(site_rows(games), index_rows(games, POPULAR))
    if postgres:
        fill_postgres(url, tables)
    else:
        fill_sqlite(file, tables)
    spent, positions = time.process_time() - began, games.lengths.sum() + count
    size = "" if postgres else f", {(await asyncio.to_thread(file.stat)).st_size / 1e6:,.0f} MB"
    print(f"{count:,} games, {positions:,} positions{size}: filled in {spent:.0f} s of CPU", flush=True)
    return url


async def main(sizes: list[int], postgres: str | None) -> None:
    async with AsyncExitStack() as stack:
        sites = []
        for url in [await filled(stack, count, postgres) for count in sizes]:
            server = await stack.enter_async_context(servers.wuzi_on(url))
            address = f"http://127.0.0.1:{server.port}/api/v1"
            # A new server takes seconds over its first request.
            client = httpx.AsyncClient(base_url=address, timeout=60, trust_env=False)
            sites.append((server, await stack.enter_async_context(client)))
        print(f"{'':34}{'games found':^19}{'median time':^26}{'mean CPU of the server':^26}")
        for name, (moves, wanted) in QUERIES.items():
            body = {"rule": "renju", "setup": {"moves": moves.split()}, **wanted}
            found = [(await http.post("/explorer", json=body)).json()["total"] for _, http in sites]
            times: list[list[float]] = [[] for _ in sites]
            before = [server.cpu_seconds for server, _ in sites]
            for _ in range(REPEATS):
                for own, (_, http) in zip(times, sites, strict=True):
                    began = time.perf_counter()
                    (await http.post("/explorer", json=body)).raise_for_status()
                    own.append(time.perf_counter() - began)
            cpu = [
                (server.cpu_seconds - start) / REPEATS
                for (server, _), start in zip(sites, before, strict=True)
            ]
            medians = map(statistics.median, times)
            print(
                f"{name:34}{found[0]:>8,} {found[1]:>8,}  {compared(*medians)}  {compared(*cpu)}", flush=True
            )


def compared(small: float, large: float) -> str:
    return f"{1000 * small:6.1f} {1000 * large:6.1f} ms {large / small:5.2f}x "


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs=2, default=[10_000, 1_000_000], metavar=("FEW", "MANY"))
    parser.add_argument(
        "--postgres", metavar="URL", help="like postgresql://me@127.0.0.1, in place of SQLite"
    )
    arguments = parser.parse_args()
    asyncio.run(main(arguments.games, arguments.postgres))
