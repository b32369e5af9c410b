"""Real servers, killed with SIGKILL between a game's end and the end of its notice's handling."""

import asyncio
from contextlib import AsyncExitStack
from functools import partial

import pytest

from tests.support.follower import CREATE_SEEN, follow_in_this_process
from tests.support.player import PATIENCE, guests_at
from tests.support.process import ServerProcess
from tests.support.redis import Redis
from wuzi.store.db.database import Database


async def until(find):
    async with asyncio.timeout(PATIENCE):
        while not (found := await find()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return found


async def end_a_game(node, folder=None, stage=None):
    (guest,) = await guests_at(node.url, 1)
    game = (await guest.ok("seek", opponent={"kind": "self"}))["seek"]
    if stage:
        (folder / f"{game}.{stage}").touch()
    await guest.ok("resign", game=game)
    await guest.socket.close()
    return game


async def kill_at_each_stage(database_url, folder, *, count=1, flags=()):
    async def column(query):
        async with database.read() as connection:
            return list((await connection.exec_driver_sql(query)).scalars())

    async def waiting_node():
        return next((node for node in nodes if (folder / f"{node.pid}.pid").exists()), None)

    async def all_are_handled():
        return not await column("SELECT id FROM game_notices")

    async with AsyncExitStack() as stack:
        database = Database(database_url)
        stack.push_async_callback(database.close)
        async with database.write() as connection:
            await connection.exec_driver_sql(CREATE_SEEN)
        prepare = partial(follow_in_this_process, folder)
        nodes = [
            stack.enter_context(ServerProcess(database_url, flags=flags, prepare=prepare, quiet=False))
            for _ in range(count)
        ]
        games = []
        for number, stage in enumerate(["before", "during", "after"]):
            games.append(await end_a_game(nodes[number % count], folder, stage))
            victim = await until(waiting_node)
            victim.kill()
            try:
                seen = await column("SELECT game FROM seen ORDER BY notice")
                waiting = await column("SELECT game_id FROM game_notices WHERE handler = 'follower'")
                assert (seen, waiting) == ((games, []) if stage == "after" else (games[:-1], games[-1:]))
                for file in folder / f"{games[-1]}.{stage}", *folder.glob("*.pid"):
                    file.unlink()
                if count > 1:  # the other node takes over, without the dead one's help
                    await until(all_are_handled)
            finally:
                await asyncio.to_thread(victim.start)
            await until(all_are_handled)
        games.append(await end_a_game(nodes[0]))  # whatever came twice would come before this
        await until(all_are_handled)
        assert await column("SELECT game FROM seen ORDER BY notice") == games
    assert [node.log for node in nodes if "traceback" in node.log] == []


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
async def test_a_killed_server_acts_on_each_game_exactly_once(database, request, tmp_path):
    await kill_at_each_stage(request.getfixturevalue(f"{database}_url"), tmp_path)


@pytest.mark.slow
async def test_the_other_node_acts_exactly_once_on_what_a_killed_one_left(postgresql_url, tmp_path):
    with Redis() as redis:
        await kill_at_each_stage(postgresql_url, tmp_path, count=2, flags=["--redis-url", redis.url])
