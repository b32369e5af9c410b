import asyncio
from contextlib import AsyncExitStack

import pytest
from sqlalchemy import text

from wuzi.store.db.database import SHARED_CONNECTIONS, Database


@pytest.fixture
async def database(database_url):
    database = Database(database_url)
    yield database
    await database.close()


async def test_the_heartbeat_and_moves_are_written_while_requests_hold_and_wait_for_all_the_others(database):
    done = []

    async def write(node, **options):
        async with database.write(**options) as connection:
            await connection.execute(text("DELETE FROM heartbeats"))
        done.append(node)

    async with AsyncExitStack() as held:
        for _ in range(SHARED_CONNECTIONS):
            await held.enter_async_context(database.read())
        waiting = [asyncio.create_task(write("request")) for _ in range(20)]
        await asyncio.sleep(0)
        await write("heartbeat", reserved=True)
        await write("move", urgent=True)
        assert done == ["heartbeat", "move"]
    await asyncio.gather(*waiting)
    assert len(done) == 22


async def test_an_urgent_write_does_not_wait_for_those_that_queue_for_sqlite(sqlite_url):
    database, done = Database(sqlite_url), []

    async def write(name, **options):
        async with database.write(**options):
            done.append(name)

    async with database.read(), database.read():
        pass  # so that the move does not have to open a connection while the others go on
    await asyncio.gather(*(write("request") for _ in range(20)), write("move", urgent=True))
    await database.close()
    assert done.index("move") == 1
