import pytest

from tests.support.player import Match
from tests.support.site import failure
from wuzi import records

POSITION = {"black": ["a1"], "white": ["h8", "h9", "h10"], "first": "white", "moves": ["h11", "c3"]}


async def test_a_game_is_a_file_in_every_format_whether_finished_or_not(site):
    match = await Match.between(await site.user("ada"), await site.user("棋圣"), "h8 j11 c2")
    for format in "sgf", "psq", "c5", "moves":
        response = await site.http.get(f"/api/v1/games/{match.id}/record", params={"format": format})
        assert response.headers["content-disposition"].startswith(f'attachment; filename="wuzi-{match.id}.')
        assert next(records.read(response.content)).moves == ["h8", "j11", "c2"]
    picture = await site.http.get(f"/api/v1/games/{match.id}/record?format=svg")
    assert picture.headers["content-type"].startswith("image/svg+xml")

    await match.white.ok("resign", game=match.id)
    (record,) = records.read((await site.http.get(f"/api/v1/games/{match.id}/record")).content)
    assert (record.black, record.winner, record.reason) == (match.black.name, "black", "resignation")
    assert failure(await site.http.get("/api/v1/games/nothing/record")) == (404, "game_not_found")
    assert failure(await site.http.get(f"/api/v1/games/{match.id}/record?format=doc")) == (
        422,
        "invalid_request",
    )


async def test_all_of_a_users_games_come_as_one_collection_over_several_pages(site, monkeypatch):
    monkeypatch.setattr("wuzi.services.history.game_files._PAGE", 2)
    ada, sage = await site.user("ada"), await site.user("棋圣")
    for row in range(1, 6):
        match = await Match.between(ada, sage, f"a{row} h8")
        await ada.ok("resign", game=match.id)
        site.time.jump(10)
    response = await site.http.get("/api/v1/users/棋圣/record")
    assert [record.moves[0] for record in records.read(response.content)] == ["a5", "a4", "a3", "a2", "a1"]
    assert response.headers["content-disposition"].endswith("filename*=UTF-8''wuzi-%E6%A3%8B%E5%9C%A3.sgf")
    assert failure(await site.http.get("/api/v1/users/nobody/record")) == (404, "user_not_found")


async def test_a_game_from_a_position_survives_a_restart_and_counts_for_nothing(site):
    ada, bo = await site.user("ada"), await site.user("bo")
    invite = await ada.ok(
        "seek", settings={"setup": POSITION, "clock": None}, seat=1, opponent={"kind": "link"}
    )
    await site.restart()
    ada, bo = await site.connect(ada.session), await site.connect(bo.session)
    await bo.ok("accept", seek=invite["seek"])
    game = await ada.started_game()
    assert (game["settings"]["setup"], game["moves"], len(game["stones"])) == (POSITION, ["h11", "c3"], 6)
    await ada.ok("move", game=game["id"], version=0, point="h12")
    (finished,) = (await site.get("/games", player="ada"))["items"]
    assert (finished["moves"], finished["result"]["winner"]) == (["h11", "c3", "h12"], 1)
    assert (await site.get("/users/ada"))["results"] == {}
    assert (await site.get("/users/ada/against/bo"))["wins"] == 0
    psq = await site.http.get(f"/api/v1/games/{game['id']}/record?format=psq")
    assert failure(psq) == (422, "cannot_write")
    assert await ada.error("seek", settings={"setup": POSITION, "rated": True}) == "invalid_settings"


class TestWithoutAGame:
    @pytest.fixture
    def database_url(self, sqlite_url):
        return sqlite_url

    async def test_a_file_is_read_and_written_back_and_a_bad_one_is_explained(self, site):
        async def post(path, content):
            return await site.http.post(f"/api/v1/records{path}", content=content)

        tree = "(;SZ[15]PB[李]C[<b>];B[hh](;W[ig])(;W[aa]))"
        (game,) = (await post("", tree.encode("gb18030"))).json()["games"]
        assert [node.get("point") for node in game["nodes"]] == [None, "h8", "i9", "a15"]
        written = await site.post("/records/sgf", game)
        assert list(records.read(written.content)) == list(records.read(tree.encode()))
        (game,) = (await post("?encoding=cp1253", "(;PB[Νίκη]SZ[15])".encode("cp1253"))).json()["games"]
        assert (game["black"], game.get("notes")) == ("Νίκη", None)
        assert failure(await post("?encoding=zlib", b"h8")) == (422, "unknown_format")
        (game,) = (await post("?size=9&rows_from_top=true", b"e5 a1")).json()["games"]
        assert (game["size"], game["nodes"][2]["point"]) == (9, "a9")

        damaged = await post("", b"(;SZ[15]\n;B[hh]\n;W[hh];B[aa])")
        assert failure(damaged) == (422, "damaged_record")
        assert "h8" in damaged.json()["error"]["message"]
        assert failure(await post("", b"Dear diary")) == (422, "unknown_format")
        assert failure(await post("", b" " * (4 * 1024 * 1024 + 1))) == (413, "too_large")
        assert failure(await post("", b"(;)" * 10_001)) == (413, "record_too_large")
        assert failure(await post("/sgf", b"{")) == (400, "malformed_json")
        assert failure(await site.post("/records/sgf", {"nodes": [{}, {"parent": 7}]}))[0] == 422

    async def test_a_collection_is_written_back_as_one_file(self, site):
        collection = b"(;SZ[15]RO[1];B[hh]TE[1])(;SZ[9]RO[2];B[ee];W[aa])"
        games = (await site.http.post("/api/v1/records", content=collection)).json()
        written = await site.post("/records/sgf", games)
        assert list(records.read(written.content)) == list(records.read(collection))
        assert failure(await site.post("/records/psq", games)) == (422, "cannot_write")

    async def test_the_rules_judge_any_position(self, site):
        async def judge(**position):
            return (await site.post("/positions", position)).json()

        foul = await judge(rule="renju", setup={"black": ["f8", "g8", "h9", "h10"]})
        assert (foul["next"]["forbidden"], foul["verdict"]) == (["h8"], None)
        won = await judge(setup=POSITION | {"moves": ["h11", "pass", "h12"]})
        assert (won["next"], won["verdict"]["winner"], len(won["verdict"]["line"])) == (None, "white", 5)
        assert (await judge(setup={"moves": ["h8", "h9", "i9"]}))["opening_name"] == "D4"
        assert (await judge(setup={"moves": ["h8", "pass", "i9"]}))["opening_name"] is None
        assert (await judge(size=9, setup={"moves": ["k1"]}))["error"]["code"] == "off_board"
        assert (await judge(setup={"moves": ["centre"]}))["error"]["code"] == "invalid_point"
