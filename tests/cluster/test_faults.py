"""Rated games on real nodes, while the database is locked, or nodes, PostgreSQL and Redis are killed."""

import asyncio
import json
import os
import random
import sqlite3
import subprocess
from collections import Counter
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, closing, suppress
from itertools import cycle, pairwise

import psycopg
import pytest

from tests.support.player import PATIENCE
from tests.support.postgres import throwaway_postgres
from tests.support.process import WUZI, ServerProcess
from tests.support.redis import Redis
from tests.support.stalls import locked
from wuzi.rules import Settings, TimeControl
from wuzi_client import Client, GameEvent, Refused, Rest, WuziError

KILLS = int(os.environ.get("WUZI_TEST_KILLS", "4"))
SEED = int(os.environ.get("WUZI_TEST_SEED", "1"))
PLAYERS = 8
FAIR = "five", "resignation"
# On so few points, games are short and have every kind of result.
POINTS = [f"{column}{row}" for column in "fghijk" for row in range(6, 11)]


async def balancer(nodes):
    """Passes each connection to the next node that takes it."""
    turns = cycle(nodes)

    async def pump(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def serve(reader, writer):
        for node in next(turns), next(turns), next(turns):
            with suppress(OSError):
                answers, requests = await asyncio.open_connection("127.0.0.1", node.port)
                await asyncio.gather(pump(reader, requests), pump(answers, writer))
                return
        writer.close()

    return await asyncio.start_server(serve, "127.0.0.1", 0)


class Witnesses:
    """Players who play without end, and note all that the server tells them."""

    def __init__(self, seconds=120):
        self.settings = Settings(rated=True, clock=TimeControl(seconds))
        self.acknowledged, self.shown = set(), []
        self.progress = asyncio.Event()

    def hear(self, update):
        if isinstance(update, GameEvent):
            told = update.model_dump(mode="json", include={"event", "rating_changes"})
            self.shown.append((update.game, update.seq, told))

    async def play(self, client, chance):
        client.listen(self.hear)
        while True:
            try:
                if not client.lobby.games:
                    await client.seek(self.settings)
                async with asyncio.timeout(3):
                    summary = (await client.until(lambda: client.lobby.games))[-1]
                await self.play_game(await client.watch(summary.id), chance)
                await client.watch_lobby(False)
            except (WuziError, TimeoutError) as error:
                assert getattr(error, "code", "offline") in ("offline", "unavailable"), error  # noqa: PT017
                await client.watch_lobby(False)

    async def play_game(self, game, chance):
        while await game.my_turn():
            free = [point for point in POINTS if point not in game.view.moves]
            if not free:
                with suppress(Refused):
                    await game.resign()
                return
            number, point = len(game.view.moves), chance.choice(free)
            await asyncio.sleep(chance.uniform(0, 0.05))
            await game.move(point)
            self.acknowledged.add((game.id, number, point))
            self.progress.set()

    async def moves(self, count):
        target = len(self.acknowledged) + count
        async with asyncio.timeout(PATIENCE):
            while len(self.acknowledged) < target:
                self.progress.clear()
                await self.progress.wait()


async def wreak_havoc(witnesses, nodes, postgres, redis):
    chance, victims = random.Random(SEED), [nodes[0], postgres, redis, nodes[1]]
    for number in range(KILLS):
        victim = victims[number] if number < len(victims) else chance.choice(victims)
        await witnesses.moves(chance.randint(20, 80))
        await asyncio.to_thread(victim.kill)
        if victim is postgres:
            await asyncio.sleep(chance.uniform(0, 1 if number < len(victims) else 5))
        else:
            await witnesses.moves(chance.randint(10, 120))  # play goes on without it
        await asyncio.to_thread(victim.start)
    await witnesses.moves(100)


def compare(witnesses, url, games=KILLS):
    with psycopg.connect(url) as database:
        log = {(game, seq): event for game, seq, event in database.execute("SELECT * FROM game_events")}
        rows = database.execute(
            "SELECT id, winner, reason, seat0_rating_change, seat1_rating_change FROM games"
        )
        endings = {
            id: ({"winner": winner, "reason": reason}, changes) for id, winner, reason, *changes in rows
        }
    moves, counts = set(), Counter()
    for (game, _), event in sorted(log.items()):
        if event["kind"] == "moved":
            moves.add((game, counts[game], event["point"]))
            counts[game] += 1
    assert witnesses.acknowledged - moves == set()
    for game, seq, told in witnesses.shown:
        assert told["event"] == log[game, seq]
        if told["event"]["kind"] == "ended":
            assert (told["event"]["result"], told["rating_changes"]) == endings[game]
    reasons = Counter(result["reason"] for result, _ in endings.values())
    # Nobody was judged to have run out of time, to have left, or not to have come.
    assert reasons.keys() - {None, *FAIR} == set()
    assert reasons["five"] + reasons["resignation"] >= games
    print(f"{len(witnesses.acknowledged)} moves acknowledged, results {dict(reasons)}")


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


@asynccontextmanager
async def playing(witnesses, nodes):
    async with AsyncExitStack() as stack:
        # They start together, on an empty database.
        await asyncio.gather(*(asyncio.to_thread(stack.enter_context, node) for node in nodes))
        proxy = await balancer(nodes)
        stack.callback(proxy.close)
        address = f"127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
        clients = []
        for number in range(PLAYERS):
            async with Rest(address) as rest:
                token = (await rest.register(f"player{number}", "correct horse")).token
            clients.append(await stack.enter_async_context(Client(address, token)))
        async with asyncio.TaskGroup() as group:
            players = [
                group.create_task(witnesses.play(client, random.Random(SEED * 100 + number)))
                for number, client in enumerate(clients)
            ]
            yield
            for task in players:
                task.cancel()
    logged = [json.loads(line) for node in nodes for line in node.log.splitlines()]
    assert [line for line in logged if "traceback" in line] == []


@pytest.fixture(autouse=True)
def _no_rate_limits(monkeypatch):
    monkeypatch.setenv("WUZI_RATE_LIMITS", "off")


@pytest.mark.slow
async def test_nothing_that_was_acknowledged_or_shown_is_lost():
    witnesses = Witnesses()
    with throwaway_postgres() as postgres, Redis() as redis:
        url = postgres.new_database(empty=True)
        nodes = [ServerProcess(url, flags=["--redis-url", redis.url], quiet=False) for _ in range(2)]
        async with playing(witnesses, nodes):
            await wreak_havoc(witnesses, nodes, postgres, redis)
        compare(witnesses, url)
        check = await asyncio.to_thread(
            subprocess.run, [*WUZI, "db", "check", "--database-url", url], capture_output=True, text=True
        )
        assert check.stdout.endswith("Problems: 0.\n"), check.stdout + check.stderr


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


@pytest.mark.slow
async def test_locks_on_postgresql_are_charged_to_no_clock(postgres):
    witnesses, url = Witnesses(seconds=8), postgres.new_database()
    locks = [
        ("LOCK game_events IN SHARE MODE", SHORT),
        ("LOCK game_events IN SHARE MODE", LONG),
        ("SELECT FROM games FOR UPDATE SKIP LOCKED", LONG),
        ("LOCK games", SHORT),
    ]
    with Redis() as redis:
        nodes = [ServerProcess(url, flags=["--redis-url", redis.url], quiet=False) for _ in range(2)]
        async with playing(witnesses, nodes):
            assert await block(witnesses, url, *locks) < 1000 * SHORT * 0.8
    compare(witnesses, url, games=1)


@pytest.mark.slow
async def test_an_open_transaction_on_sqlite_is_charged_to_no_clock(tmp_path):
    witnesses, url = Witnesses(seconds=8), f"sqlite:///{tmp_path}/wuzi.db"
    async with playing(witnesses, [ServerProcess(url, quiet=False)]):
        assert await block(witnesses, url, (None, SHORT), (None, LONG)) < 1000 * SHORT * 0.8
