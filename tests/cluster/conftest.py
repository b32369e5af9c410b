import asyncio
import logging

import pytest

from tests.support.player import PATIENCE, Match
from tests.support.redis import Redis
from tests.support.site import Site


class Cluster:
    """Two nodes in this process, each on a clock of its own."""

    def __init__(self, database_url, redis, pool=None):
        self.redis = redis
        self.a, self.b = self.nodes = [Site(database_url, pool), Site(database_url, pool)]

    async def advance(self, milliseconds, nodes=None):
        for _ in range(milliseconds // 250):
            for node in nodes or self.nodes:
                await node.time.advance(250)

    async def until_polling(self, wanted):
        """Redis runs on real time, so this has to wait for it."""
        await self.advance(1000)
        async with asyncio.timeout(PATIENCE):
            while any(node.services.heartbeat.is_cut_off != wanted for node in self.nodes):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        await self.advance(2000)

    async def pair(self, ada, bo, moves="", **settings):
        """A game that `ada`'s node starts and keeps."""
        seek = await bo.ok("seek", settings=settings, opponent={"kind": "user", "name": ada.name})
        await self.until_online(bo)
        await ada.ok("accept", seek=seek["seek"])
        (game, _) = [(await player.until("game_started"))["game"] for player in (ada, bo)]
        match = Match(game, ada, bo)
        await match.play(moves)
        return match

    async def until_online(self, player):
        async with asyncio.timeout(PATIENCE):
            for node in self.nodes:
                while player.name not in {user.name for user in node.services.presence.online_users()}:  # noqa: ASYNC110
                    await asyncio.sleep(0.01)


@pytest.fixture
def settings():
    return {}


@pytest.fixture
async def cluster(postgres, settings, engine_pool, caplog):
    with Redis() as redis:
        cluster = Cluster(postgres.new_database(), redis, engine_pool)
        for node in cluster.nodes:
            await node.start(redis_url=redis.url, **settings)
        await cluster.until_polling(False)
        yield cluster
        for node in cluster.nodes:
            await node.stop()
    errors = [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert [error for error in errors if not error.startswith("Redis is away")] == []
