"""The operator's page, followed to the letter, on one SQLite server and on a cluster."""

import re

import pytest
from websockets import ConnectionClosed

from tests.support.machine import ROOT
from tests.support.player import Match
from tests.support.site import PASSWORD, Site, failure

PAGE = (ROOT / "docs/operating.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"### (.+)\n\n```sql\n([^`]+)```", PAGE))


async def follow_the_recipes(here, there, advance):
    """`here` is ada's node, and `there` is bo's."""

    async def operate(recipe, **words):
        sql = RECIPES[recipe]
        for old, new in words.items():
            sql = sql.replace(old, new)
        rows = await here.sql(sql)
        await advance(2000)
        return rows

    async def new_game():
        seek = await bo.ok("seek", settings={"rated": True}, opponent={"kind": "user", "name": ada.name})
        await advance(1000)
        await ada.ok("accept", seek=seek["seek"])
        match = Match((await ada.until("game_started"))["game"], ada, bo)
        await match.play("h8 a1 i8")
        return match

    async def ending():
        return (await bo.until_event(lambda frame: frame["event"]["kind"] == "ended"))["event"]["result"]

    ada, bo = await here.user("ada"), await there.user("bo")
    await operate("Announce")
    for player in ada, bo:
        assert (await player.until("announcement"))["text"].startswith("The server restarts")
    assert (await bo.ok("watch_lobby"))["lobby"]["announcement"].startswith("The server restarts")
    await operate("Take announcements down")
    assert (await bo.until("announcement"))["text"] is None

    match = await new_game()
    await operate("Mute")
    assert await ada.error("chat", game=match.id, text="hello") == "muted"
    await operate("Abort a game", GAME_ID=match.id)
    assert await ending() == {"winner": None, "reason": "aborted"}
    await operate("Abort a game", GAME_ID=match.id)

    await operate("Rename", Lovelace="BO")
    await operate("Rename")
    await ada.ok("seek", settings={"size": 9})
    assert (await bo.ok("watch_lobby"))["lobby"]["seeks"][0]["user"]["name"] == "Lovelace"
    assert [row["outcome"] for row in await operate("See what came of a command")] == [
        "done",
        "failed: The game is over.",
        "failed: Somebody has that name already.",
        "done",
    ]

    ada.name = "Lovelace"
    match = await new_game()
    await operate("Ban", ada="Lovelace")
    with pytest.raises(ConnectionClosed):
        await ada.until("nothing")
    assert await ending() == {"winner": match.seats.index(bo), "reason": "resignation"}
    credentials = {"name": "lovelace", "password": PASSWORD}
    assert failure(await there.post("/login", credentials)) == (403, "banned")
    assert [row["name"] for row in (await there.get("/leaderboards/freestyle"))["items"]] == ["bo"]
    await operate("Ban", ada="Lovelace", true="false")
    assert (await there.post("/login", credentials)).status_code == 200


async def test_on_a_cluster(cluster):
    await follow_the_recipes(cluster.a, cluster.b, cluster.advance)


async def test_on_sqlite(tmp_path):
    site = Site(f"sqlite:///{tmp_path}/wuzi.db")
    await site.start()
    await follow_the_recipes(site, site, site.time.advance)
    await site.stop()
