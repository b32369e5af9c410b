"""Each race is run between two nodes, so that only the database can settle it."""

import asyncio

import pytest

from wuzi.store.maintenance.check import DatabaseCheck


@pytest.fixture
def settings():
    return {"rate_limits": False}


async def race(*attempts, turn):
    """Run them together, starting a different one first each turn."""
    order = attempts[::-1] if turn % 2 else attempts
    outcomes = await asyncio.gather(*order)
    return outcomes[::-1] if turn % 2 else outcomes


async def ending(cluster, match):
    log = (await cluster.a.get(f"/games/{match.id}/events"))["items"]
    (ended,) = [event for event in log if event["kind"] == "ended"]
    return ended["result"]["reason"]


async def sound(cluster):
    assert [problem async for problem in DatabaseCheck(cluster.a.database).problems()] == []


async def test_a_winning_move_against_the_flag(cluster):
    ada, bo = await cluster.a.user("ada"), await cluster.b.user("bo")
    for turn in range(4):
        match = await cluster.pair(ada, bo, "h8 a1 i8 a2 j8 a3 k8 a4", rated=True, clock={"initial": 1})
        if match.black is ada:  # the mover must be on the node that does not keep the game
            await match.play("o15")
        mover = {
            "game": match.id,
            "version": 8 + (match.black is ada),
            "point": "a5" if match.black is ada else "l8",
        }
        cluster.a.time.jump(2900)
        reply, _ = await race(bo.request("move", **mover), cluster.a.time.advance(0), turn=turn)
        assert await ending(cluster, match) == ("five" if reply["type"] == "ok" else "timeout")
        cluster.b.time.jump(2900)
        await cluster.advance(1000)
    await sound(cluster)


async def test_resigning_against_accepting_a_draw(cluster):
    ada, bo = await cluster.a.user("ada"), await cluster.b.user("bo")
    for turn in range(4):
        match = await cluster.pair(ada, bo, "h8 a1", rated=True)
        await ada.ok("offer", game=match.id, kind="draw")
        await bo.ok("watch", game=match.id)
        replies = await race(
            ada.request("resign", game=match.id),
            bo.request("answer", game=match.id, kind="draw", accept=True),
            turn=turn,
        )
        codes = [reply.get("code") for reply in replies]
        assert (codes, await ending(cluster, match)) in [
            ([None, "game_over"], "resignation"),
            (["game_over", None], "agreement"),
        ]
    await sound(cluster)


async def test_two_accepts_of_one_seek(cluster):
    ada, bo, cy = await cluster.a.user("ada"), await cluster.a.user("bo"), await cluster.b.user("cy")
    await cluster.until_online(ada)
    for turn in range(4):
        seek = (await ada.ok("seek"))["seek"]
        replies = await race(bo.request("accept", seek=seek), cy.request("accept", seek=seek), turn=turn)
        assert sorted(reply.get("code", "") for reply in replies) == ["", "seek_not_found"]
        names = {player["name"] for player in (await cluster.a.get(f"/games/{seek}"))["players"]}
        assert names == {"ada", "bo" if replies[0]["type"] == "ok" else "cy"}


async def test_two_rated_games_of_one_bot_end_together(cluster):
    ada, bo = await cluster.a.user("ada"), await cluster.b.user("bo")
    owner = await cluster.a.user("owner")  # a game against its owner would not be rated
    token = (await cluster.a.post("/me/bots", {"name": "bot"}, headers=owner.headers)).json()["token"]
    bot = await cluster.a.connect({"token": token, "user": await cluster.a.get("/users/bot")})
    await cluster.until_online(bot)
    for turn in range(4):
        games = []
        for person in ada, bo:
            seek = await bot.ok(
                "seek", settings={"rated": True}, opponent={"kind": "user", "name": person.name}
            )
            await person.ok("accept", seek=seek["seek"])
            games.append(seek["seek"])
        await race(ada.ok("resign", game=games[0]), bo.ok("resign", game=games[1]), turn=turn)
    rating = (await cluster.a.get("/users/bot"))["ratings"]["freestyle"]
    changes = [point["change"] for point in (await cluster.a.get("/users/bot/ratings/freestyle"))["items"]]
    assert (rating["wins"], len(changes), rating["rating"]) == (8, 8, 1500 + sum(changes))
    await sound(cluster)
