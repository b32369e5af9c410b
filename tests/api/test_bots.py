import sys

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.player import Match, bearer
from tests.support.site import PASSWORD, failure

# It plays the first free point, row by row from the top, and knows only 15x15.
BRAIN = """
import sys
taken, reading = set(), False
def move():
    point = next(f"{x},{y}" for y in range(15) for x in range(15) if f"{x},{y}" not in taken)
    taken.add(point)
    return point
for line in sys.stdin:
    word, _, rest = line.strip().partition(" ")
    if word == "END" or len(taken) > 5: break
    if word in ("START", "RESTART"):
        taken.clear()
        print("OK" if rest in ("", "15") else "ERROR only 15", flush=True)
    elif word[:1].isdigit() or word == "TURN":
        taken.add(",".join((rest or word).split(",")[:2]))
    if word in ("BEGIN", "TURN", "DONE"): print(move(), flush=True)
"""


async def new_bot(site, owner, name):
    made = (await site.post("/me/bots", {"name": name}, headers=owner.headers)).json()
    bot = await site.connect({"token": made["token"], "user": await site.get(f"/users/{name}")})
    bot.token_id = made["id"]
    return bot


async def test_a_user_makes_bots_and_revokes_their_tokens(site):
    ada, bo, guest = await site.user("ada"), await site.user("bo"), await site.guest()
    bot = await new_bot(site, ada, "小五")
    profile = await site.get("/users/小五")
    assert (profile["bot"], profile["owner"]) == (True, "ada")
    for maker, name, refusal in (
        (guest, "x1", "account_required"),
        (bot, "x2", "account_required"),
        (bo, "ADA", "name_taken"),
    ):
        assert failure(await site.post("/me/bots", {"name": name}, headers=maker.headers))[1] == refusal
    assert failure(await site.post("/login", {"name": "小五", "password": ""})) == (401, "wrong_credentials")
    assert failure(await site.post("/me/bots/小五/tokens", headers=bo.headers)) == (404, "user_not_found")

    second = (await site.post("/me/bots/小五/tokens", headers=ada.headers)).json()
    revoked = await site.http.delete(f"/api/v1/me/bots/小五/tokens/{bot.token_id}", headers=ada.headers)
    assert revoked.status_code == 204
    with pytest.raises(ConnectionClosed):
        await bot.receive()
    (listed,) = (await site.http.get("/api/v1/me/bots", headers=ada.headers)).json()["items"]
    assert listed["tokens"] == [{"id": second["id"], "created_at": site.time.now()}]

    assert (await site.http.get("/api/v1/me", headers=bearer(second))).json()["user"]["name"] == "小五"
    assert (await site.post("/me/delete", {"password": PASSWORD}, headers=ada.headers)).status_code == 204
    assert (await site.http.get("/api/v1/me", headers=bearer(second))).json() == {
        "user": None,
        "role": "user",
    }


async def test_a_person_meets_a_bot_only_by_choice_and_each_has_their_own_leaderboard(site):
    ada = await site.user("ada")
    bot = await new_bot(site, await site.user("bo"), "one")
    other_bot = await new_bot(site, await site.user("cy"), "two")
    rated = {"rated": True}
    seek = await ada.ok("seek", settings=rated)
    await bot.ok("seek", settings=rated)
    await site.time.advance(2000)
    assert await bot.error("accept", seek=seek["seek"]) == "no_bots"
    assert await ada.pushed("game_started") == []
    await other_bot.ok("seek", settings=rated)
    await Match(await bot.started_game(), bot, other_bot).play(Match.BLACK_WINS)

    await bot.ok("seek", settings=rated)
    await ada.ok("seek", settings=rated, bots=True)
    game = await ada.started_game()
    assert {player["name"]: player["bot"] for player in game["players"]} == {"ada": False, "one": True}
    await Match(game, ada, bot).play(Match.BLACK_WINS)
    for bots, names in (False, {"ada"}), (True, {"one", "two"}):
        assert {
            row["name"] for row in (await site.get("/leaderboards/freestyle", bots=bots))["items"]
        } == names


class TestEngines:
    @pytest.fixture
    def database_url(self, sqlite_url):
        return sqlite_url

    @pytest.fixture
    def settings(self, tmp_path):
        program = tmp_path / "pbrain-Rows"
        program.write_text(f"#!{sys.executable}{BRAIN}")
        program.chmod(0o755)
        return {"computer": True, "computer_workers": 1, "engines": [str(program)]}

    async def test_an_engine_plays_people_and_levels_and_is_named_only_as_configured(self, site, tmp_path):
        ada, rows = await site.user("ada"), {"kind": "computer", "engine": "Rows"}
        assert (await ada.ok("watch_lobby"))["lobby"]["engines"] == ["Rows"]
        by_path = {"kind": "computer", "engine": str(tmp_path / "pbrain-Rows")}
        assert await ada.error("seek", opponent=by_path) == "user_not_found"
        refusal = await ada.request("seek", opponent=rows, settings={"size": 19})
        assert (refusal["code"], str(tmp_path) in refusal["message"]) == ("engine_failed", False)
        assert "Rows" in refusal["message"]
        assert "only 15" in refusal["message"]

        await ada.ok("seek", opponent=rows, seat=0)
        game = await ada.started_game()
        assert (game["players"][1]["name"], game["players"][1]["engine"]) == ("Computer-Rows", "Rows")
        for version, point in zip((0, 2, 4, 6), ("h8", "h9", "h10", "h11"), strict=True):
            await ada.ok("move", game=game["id"], version=version, point=point)
            last = await ada.until_event(lambda frame: frame["next"] is None or frame["next"]["seat"] == 0)
        assert last["event"]["result"] == {"winner": 0, "reason": "resignation"}  # it broke down

        level = {"kind": "computer", "level": 4}
        assert await ada.error("seek", player=level) == "invalid_request"
        shown = (await ada.ok("seek", player=level, opponent=rows, seat=0))["seek"]
        assert (await ada.ok("watch", game=shown))["game"]["moves"] == []
        for count in 1, 2, 3:
            await site.time.advance(700)
            assert len((await site.get(f"/games/{shown}"))["moves"]) == count
        await site.time.advance(10_000)
        assert (await site.get(f"/games/{shown}"))["result"]["winner"] == 0
        assert (await site.get("/users/Computer-Rows"))["against_computer"] == {}

        await ada.ok("seek", opponent=rows, seat=0, settings={"clock": None})
        game = await ada.started_game()
        await site.restart(computer=True, computer_workers=1)
        ada = await site.connect(ada.session)
        await ada.ok("move", game=game["id"], version=0, point="h8")
        assert (await ada.until("event"))["event"]["result"]["reason"] == "aborted"
