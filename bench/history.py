"""How the pages that read history slow down as it grows: python bench/history.py postgresql://me@127.0.0.1"""

import asyncio
import statistics
import sys
import time
from contextlib import AsyncExitStack

import httpx

from load import past, servers

SIZES = 10_000, 1_000_000
REPEATS = 200
PAGES = {
    "everyone's games": "/games",
    "a player's games": "/games?player=user0",
    "the same, far back": "/games?player=user0&cursor={middle}_g",
    "the same, filtered": "/games?player=user0&rule=renju&outcome=won",
    "profile": "/users/user0",
    "head to head": "/users/user0/against/user11",
    "rating chart": "/users/user0/ratings/renju?limit=200",
    "leaderboard": "/leaderboards/freestyle",
    "the same, far down": "/leaderboards/freestyle?cursor=100_1500.0_1",
}


async def main(postgres: str) -> None:
    async with AsyncExitStack() as stack:
        sites = []
        for games in SIZES:
            url = stack.enter_context(servers.scratch_database(postgres, str(games)))
            async with servers.wuzi_on(url) as server, httpx.AsyncClient(trust_env=False) as http:
                await http.get(f"http://127.0.0.1:{server.port}/readyz")  # the tables are made
            past.fill(url, users=games // 20, games=games)
            server = await stack.enter_async_context(servers.wuzi_on(url))
            client = httpx.AsyncClient(base_url=f"http://127.0.0.1:{server.port}/api/v1", trust_env=False)
            sites.append(
                (await stack.enter_async_context(client), round(1000 * time.time()) - games * 30_000)
            )
        for name, path in PAGES.items():
            times: list[list[float]] = [[] for _ in sites]
            for _ in range(REPEATS):
                for own, (http, middle) in zip(times, sites, strict=True):
                    began = time.perf_counter()
                    (await http.get(path.format(middle=middle))).raise_for_status()
                    own.append(1000 * (time.perf_counter() - began))
            small, large = map(statistics.median, times)
            print(f"{name:20} {small:5.1f} ms, then {large:5.1f} ms: {large / small:.2f}x")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
