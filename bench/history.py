"""How the pages that read history slow down as it grows: python bench/history.py postgresql://me@127.0.0.1"""

import asyncio
import statistics
import sys
import time
from contextlib import AsyncExitStack

import httpx
import psycopg

from load import servers

SIZES = 10_000, 1_000_000
REPEATS = 200
# One user for every twenty games. The first is in every tenth game, so their history grows with the site.
FILL = """
INSERT INTO users (id, name, name_key, guest, created_at)
    SELECT 100 + n, 'user' || n, 'user' || n, false, now() FROM generate_series(0, {users}) n;
INSERT INTO games (id, rule, size, opening, fouls, rated, seat0_user_id, seat1_user_id, black_seat,
                   clock_initial, clock_increment, started_at, ended_at, winner, reason, moves)
    SELECT 'g' || n, (ARRAY['freestyle', 'renju', 'standard'])[1 + n % 3], 15, 'free', 'refuse', true,
           CASE n % 20 WHEN 0 THEN 100 ELSE 101 + n * 7 % ({users} / 2) END,
           CASE n % 20 WHEN 10 THEN 100 ELSE 101 + {users} / 2 + n / 20 * 13 % ({users} / 2) END,
           0, 600, 0, now() - n * interval '1 minute', now() - n * interval '1 minute', n / 7 % 2, 'five',
           'h8 h9 g9 i7 i9 g7 j8 h7 c13 j7 k7 f7 a1 b3 c5 d7 e9 f11 g13 n2 m4 l6 k8 j10 i12 h14'
    FROM generate_series(1, {games}) n;
INSERT INTO rating_history (game_id, user_id, rule, at, rating, deviation, change)
    SELECT id, unnest(ARRAY[seat0_user_id, seat1_user_id]), rule, ended_at, 1500, 60, 5
    FROM games ORDER BY ended_at;
INSERT INTO ratings (user_id, rule, rating, deviation, volatility, wins, draws, losses, played_at)
    SELECT user_id, rule, 1000 + 1000 * random(), 60, 0.06, count(*), 0, 0, now()
    FROM rating_history GROUP BY 1, 2;
INSERT INTO results SELECT user_id, rule, 'black', wins, draws, losses FROM ratings;
ANALYZE;
"""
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
            with psycopg.connect(url, autocommit=True) as connection:
                connection.execute(FILL.format(games=games, users=games // 20).encode())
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
