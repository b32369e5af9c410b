"""Rated games on real nodes, while the database is locked, or nodes, PostgreSQL and Redis are killed."""

import asyncio
import json
import os
import random
import sqlite3
import subprocess
from contextlib import ExitStack, closing
from itertools import pairwise

import psycopg
import pytest

from tests.support.faults.nodes import serving
from tests.support.faults.slow_games import SLOW, RestingGames, now
from tests.support.faults.stored import FAIR, Stored
from tests.support.faults.witnesses import LIVE, SEED, Series, Witnesses, playing
from tests.support.player import PATIENCE
from tests.support.postgres import throwaway_postgres
from tests.support.process import WUZI, ServerProcess
from tests.support.redis import Redis
from tests.support.stalls import locked
from wuzi.rules import Settings, TimeControl
from wuzi.services.node.heartbeat import GAP

KILLS = int(os.environ.get("WUZI_TEST_KILLS", "4"))
ROUNDS = 3

_LEFT_TO_DO = """
SELECT 'a notice for ' || handler FROM game_notices
UNION ALL SELECT 'the end of ' || id FROM games WHERE id = ANY(%s) AND ended_at IS NULL
"""


@pytest.fixture(autouse=True)
def _no_rate_limits(monkeypatch):
    monkeypatch.setenv("WUZI_RATE_LIMITS", "off")


async def wreak_havoc(lobby, others, resting, nodes, postgres, redis):
    """Every group makes moves between any two kills. Gives the long spans in which PostgreSQL was down."""
    chance, victims, stops = random.Random(SEED), [nodes[0], postgres, redis, nodes[1]], []
    for number in range(KILLS):
        victim = victims[number] if number < len(victims) else chance.choice(victims)
        await asyncio.gather(lobby.moves(chance.randint(20, 80)), *(group.moves(3) for group in others))
        if victim is postgres:
            await asyncio.to_thread(resting.add_expiring, 1000)
        await asyncio.to_thread(victim.kill)
        if victim is postgres:
            down = now()
            await asyncio.sleep(chance.uniform(0, 5) if stops else GAP / 1000 + 0.1)
            if now() - down > GAP:
                stops.append((down, now()))
        else:
            await lobby.moves(chance.randint(10, 120))  # play goes on without it
        await asyncio.to_thread(victim.start)
    return stops


async def left_to_do(url, expiring):
    """What the nodes have still not done when patience runs out."""
    async with await psycopg.AsyncConnection.connect(url, autocommit=True) as database:
        for _ in range(round(10 * PATIENCE)):
            if not (left := await (await database.execute(_LEFT_TO_DO, [expiring])).fetchall()):
                break
            await asyncio.sleep(0.1)
    return left


@pytest.mark.slow
async def test_nothing_that_was_acknowledged_or_shown_is_lost():
    lobby, slow = Witnesses(), Witnesses("slow", 2, SLOW)
    swiss = Series("swiss", 5, LIVE, rounds=ROUNDS, pause=0)
    league = Series("league", 3, SLOW, format="round_robin")
    with throwaway_postgres() as postgres, Redis() as redis:
        url = postgres.new_database(empty=True)
        nodes = [ServerProcess(url, flags=["--redis-url", redis.url], quiet=False) for _ in range(2)]
        resting = RestingGames(url)
        async with serving(nodes) as address:
            await resting.start(address)
            async with playing(address, lobby, slow, swiss, league):
                stops = await wreak_havoc(lobby, [slow, swiss, league], resting, nodes, postgres, redis)
                await asyncio.gather(lobby.moves(100), slow.moves(30), swiss.finish(), league.finish())
            assert await left_to_do(url, resting.expiring) == []

        stored = Stored(url)
        assert stored.check_games(lobby) >= KILLS
        assert stored.check_games(slow) >= 1 + KILLS // 10
        for series in swiss, league:
            assert stored.check_games(series) >= ROUNDS
            assert stored.check_tournaments(series, ROUNDS) >= 1 + KILLS // 10
        stored.check_slow_games(stops)
        assert stored.games[resting.id].reason is None
        assert {stored.games[id].reason for id in resting.expiring} == {"timeout"}
        stored.check_ratings()
        check = await asyncio.to_thread(
            subprocess.run, [*WUZI, "db", "check", "--database-url", url], capture_output=True, text=True
        )
        assert check.stdout.endswith("Problems: 0.\n"), check.stdout + check.stderr


def longest_charge(url):
    """The most that any one move took off a clock, in milliseconds."""
    query = "SELECT game_id, event FROM game_events ORDER BY game_id, seq"
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as database:
            log = [(game, json.loads(event)) for game, event in database.execute(query)]
    else:
        with psycopg.connect(url) as database:
            log = database.execute(query).fetchall()
    ran_out = [
        event for _, event in log if event["kind"] == "ended" and event["result"]["reason"] not in FAIR
    ]
    assert ran_out == []
    totals = [(game, sum(event["clocks"])) for game, event in log if event["kind"] == "moved"]
    return max(before - after for (game, before), (same, after) in pairwise(totals) if game == same)


async def block(witnesses, url, *locks):
    """Hold each lock for its seconds while games go on. Gives the most that a move took off a clock."""
    for statement, seconds in locks:
        await witnesses.moves(60)
        with ExitStack() as stack:
            await asyncio.to_thread(stack.enter_context, locked(url, statement))
            await asyncio.sleep(seconds)
    await witnesses.moves(60)
    charge = longest_charge(url)
    print(f"The most that a move took off a clock: {charge} ms")
    return charge


# Players think for 50 ms at most, so a move that cost as much as the shortest lock was charged for it.
SHORT, LONG = 2.5, 10
BLITZ = Settings(rated=True, clock=TimeControl(8))


@pytest.mark.slow
async def test_locks_on_postgresql_are_charged_to_no_clock(postgres):
    witnesses, url = Witnesses(settings=BLITZ), postgres.new_database()
    locks = [
        ("LOCK game_events IN SHARE MODE", SHORT),
        ("LOCK game_events IN SHARE MODE", LONG),
        ("SELECT FROM games FOR UPDATE SKIP LOCKED", LONG),
        ("LOCK games", SHORT),
    ]
    with Redis() as redis:
        nodes = [ServerProcess(url, flags=["--redis-url", redis.url], quiet=False) for _ in range(2)]
        async with serving(nodes) as address, playing(address, witnesses):
            assert await block(witnesses, url, *locks) < 1000 * SHORT * 0.8
    assert Stored(url).check_games(witnesses) >= 1


@pytest.mark.slow
async def test_an_open_transaction_on_sqlite_is_charged_to_no_clock(tmp_path):
    witnesses, url = Witnesses(settings=BLITZ), f"sqlite:///{tmp_path}/wuzi.db"
    async with serving([ServerProcess(url, quiet=False)]) as address, playing(address, witnesses):
        assert await block(witnesses, url, (None, SHORT), (None, LONG)) < 1000 * SHORT * 0.8
