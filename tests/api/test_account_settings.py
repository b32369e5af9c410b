import pytest
from websockets import ConnectionClosed

from tests.support.player import Match
from tests.support.site import PASSWORD, failure


async def sign_in(site, name, password=PASSWORD):
    return await site.post("/login", {"name": name, "password": password})


async def is_signed_in(site, player):
    return (await site.http.get("/api/v1/me", headers=player.headers)).json()["user"] is not None


async def test_a_new_password_ends_every_other_session(site):
    here = await site.user("ada")
    elsewhere = await site.connect((await sign_in(site, "ada")).json())

    async def change(old, new):
        return await site.post("/me/password", {"password": old, "new_password": new}, headers=here.headers)

    assert failure(await change("wrong", "a better one")) == (403, "wrong_password")
    assert failure(await change(PASSWORD, "short")) == (422, "invalid_password")
    assert (await change(PASSWORD, "a better one")).status_code == 204
    assert [(await sign_in(site, "ada", word)).status_code for word in (PASSWORD, "a better one")] == [
        401,
        200,
    ]
    assert (await is_signed_in(site, here), await is_signed_in(site, elsewhere)) == (True, False)
    with pytest.raises(ConnectionClosed):
        await elsewhere.receive()
    await here.ok("ping")


async def test_signing_out_everywhere(site):
    here = await site.user("ada")
    elsewhere = await site.connect((await sign_in(site, "ada")).json())
    assert (await site.post("/me/logout-everywhere", headers=here.headers)).status_code == 204
    assert (await is_signed_in(site, here), await is_signed_in(site, elsewhere)) == (False, False)


async def test_a_deleted_account_leaves_only_its_opponents_games_without_its_name(site):
    finished = await site.match(Match.BLACK_WINS, rated=True)
    leaver, stayer = finished.seats
    await leaver.ok("chat", game=finished.id, text="my address is...")
    await Match.between(leaver, stayer, "h8 i9", rated=True)
    link = (await leaver.ok("seek", opponent={"kind": "link"}, settings={"clock": None}))["seek"]

    assert failure(await site.post("/me/delete", {"password": "wrong"}, headers=leaver.headers)) == (
        403,
        "wrong_password",
    )
    assert (await site.post("/me/delete", {"password": PASSWORD}, headers=leaver.headers)).status_code == 204

    games = (await site.get("/games", player=stayer.name))["items"]
    assert {game["result"]["reason"] for game in games} == {"five", "resignation"}
    (placeholder,) = {player["name"] for game in games for player in game["players"]} - {stayer.name}
    assert placeholder.startswith("Deleted-")
    assert [row["name"] for row in (await site.get("/leaderboards/freestyle"))["items"]] == [stayer.name]
    assert (await stayer.ok("watch_chat", game=finished.id))["lines"] == []
    assert await stayer.error("offer", game=finished.id, kind="rematch") == "user_not_found"
    assert await stayer.error("accept", seek=link) == "seek_not_found"
    for name in leaver.name, placeholder:
        assert failure(await site.http.get(f"/api/v1/users/{name}")) == (404, "user_not_found")
    assert (await site.register(leaver.name)).status_code == 201
    assert (await site.get("/games", player=leaver.name))["items"] == []
