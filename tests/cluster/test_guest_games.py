"""A guest signs in on one node while another runs, or ends, their games."""

import asyncio

import pytest
from sqlalchemy import select, text

from tests.support.player import PATIENCE
from tests.support.site import PASSWORD
from wuzi.store.db.tables.scores import results
from wuzi.store.maintenance.check import DatabaseCheck

TAKE = {"name": "ada", "password": PASSWORD, "take_guest_games": True}


async def test_a_game_that_another_node_keeps_goes_on_under_the_account(cluster):
    await cluster.a.register("ada")
    bo, guest = await cluster.a.user("bo"), await cluster.b.guest()
    matches = [await cluster.pair(bo, guest, "h8 i9", clock={"initial": 600, "increment": 0}) for _ in "12"]
    session = (await cluster.b.post("/login", TAKE, headers=guest.headers)).json()
    assert (await bo.until("user_changed"))["user"]["name"] == "ada"

    # The keeper has not yet looked for changes to users. It learns of one game from a request.
    ada = await cluster.a.connect(session)
    await ada.ok("resign", game=matches[0].id)
    await cluster.advance(15_000)
    game = await cluster.a.get(f"/games/{matches[1].id}")
    assert (game["result"], game["countdowns"]) == (None, [])


@pytest.mark.slow
async def test_a_game_that_is_ending_meanwhile_is_counted_once_for_the_account(cluster):
    await cluster.a.register("ada")
    bo, guest = await cluster.a.user("bo"), await cluster.b.guest()
    matches = []
    for _ in range(2):
        seek = await guest.ok("seek", opponent={"kind": "user", "name": "bo"}, seat=0)
        await cluster.until_online(guest)
        await bo.ok("accept", seek=seek["seek"])
        matches.append(seek["seek"])
        for version, (player, point) in enumerate([(guest, "h8"), (bo, "i9")]):
            await player.ok("move", game=seek["seek"], version=version, point=point)
    await bo.ok("resign", game=matches[0])

    async def until_blocked(count):
        waiting = text("SELECT count(*) FROM pg_locks WHERE NOT granted")
        async with asyncio.timeout(PATIENCE), cluster.b.database.read() as connection:
            while await connection.scalar(waiting) < count and not (count > 1 and signing_in.done()):  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    # The ending stops at bo's tally, having read who the players are and not yet counted the guest's win.
    async with cluster.b.database.write() as connection:
        await connection.execute(select(results).where(results.c.user_id == bo.id).with_for_update())
        ending = asyncio.create_task(bo.ok("resign", game=matches[1]))
        await until_blocked(1)
        signing_in = asyncio.create_task(cluster.b.post("/login", TAKE, headers=guest.headers))
        await until_blocked(2)
    await asyncio.gather(ending, signing_in)
    assert (await cluster.a.get("/users/ada"))["results"]["freestyle"]["black"]["wins"] == 2
    assert [problem async for problem in DatabaseCheck(cluster.a.database).problems()] == []
