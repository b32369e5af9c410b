"""A five-round Swiss on two real nodes, which are killed during rounds and between them."""

import asyncio
import random
from collections import Counter

import psycopg
import pytest

from tests.support.faults.nodes import serving
from tests.support.faults.stored import Stored
from tests.support.faults.witnesses import SEED, Entrants, playing
from tests.support.player import PATIENCE
from tests.support.process import ServerProcess
from tests.support.redis import Redis
from wuzi.store.db.database import Database
from wuzi.store.maintenance.check import DatabaseCheck
from wuzi_client import Rest

PLAYERS, ROUNDS = 8, 5


async def until(database, query, *values):
    async with asyncio.timeout(2 * PATIENCE):
        while not await (await database.execute(query, values)).fetchone():  # noqa: ASYNC110
            await asyncio.sleep(0.003)


async def kill(node):
    node.kill()
    await asyncio.to_thread(node.start)


async def kill_throughout(url, nodes, chance):
    """Either node may be the one that is handling a result or pairing, so after a round both are killed."""
    ended = "SELECT 1 FROM games WHERE origin_id LIKE %s AND ended_at IS NOT NULL HAVING count(*) >= %s"
    async with await psycopg.AsyncConnection.connect(url, autocommit=True) as database:
        for round in range(1, ROUNDS + 1):
            await until(database, "SELECT 1 FROM tournaments WHERE round >= %s", round)
            if round % 2 == 0:
                await asyncio.sleep(chance.uniform(0, 0.5))
                await kill(chance.choice(nodes))
            else:
                await until(database, ended, f"%/{round}/%", PLAYERS // 2)
                await asyncio.sleep(chance.uniform(0, 0.03) if round > 1 else 0)
                await asyncio.gather(*map(kill, nodes))
        await until(database, "SELECT 1 FROM tournaments WHERE status = 'finished'")


@pytest.mark.slow
async def test_no_round_is_paired_twice_and_no_result_is_lost_or_doubled(postgresql_url, monkeypatch):
    monkeypatch.setenv("WUZI_RATE_LIMITS", "off")
    url, entrants = postgresql_url, Entrants(size=PLAYERS)
    with Redis() as redis:
        nodes = [ServerProcess(url, flags=["--redis-url", redis.url], quiet=False) for _ in range(2)]
        async with serving(nodes) as address, playing(address, entrants), Rest(nodes[0].url) as rest:
            await rest.register("director", "correct horse")
            id = (await rest.create_tournament("Open", rounds=ROUNDS, pause=0, settings=entrants.settings)).id
            for client in entrants.clients:
                await client.rest.join_tournament(id)
            await rest.start_round(id)
            await kill_throughout(url, nodes, random.Random(SEED))

            async with Rest(nodes[1].url) as rest:
                view, log = await rest.tournament(id), [line async for line in rest.tournament_log(id)]
                boards = [
                    each for n in range(ROUNDS) for each in (await rest.tournament_round(id, n + 1)).items
                ]
                games = {game.id: game async for game in rest.games()}

    assert [line.round for line in reversed(log) if line.kind == "round_started"] == [1, 2, 3, 4, 5]
    assert sorted(board.game for board in boards) == sorted(games)
    assert len({frozenset(board.players) for board in boards}) == len(boards) == ROUNDS * PLAYERS // 2
    wins = Counter(game.players[game.result.winner].name for game in games.values())
    assert {row.name: row.score for row in view.standings if row.score} == wins
    assert Stored(url).check_games(entrants) == len(boards)
    database = Database(url)
    assert [problem async for problem in DatabaseCheck(database).problems()] == []
    await database.close()
