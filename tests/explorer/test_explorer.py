import asyncio

import pytest

from tests.support.player import Match
from tests.support.site import PASSWORD, failure
from wuzi.cli import explorer as commands
from wuzi.rules import Point, Rule, Setup
from wuzi.services.explorer.importing import date_of
from wuzi.store.db.database import Database
from wuzi.store.explorer import index, player_games
from wuzi.store.explorer.imported import ImportedGames
from wuzi.store.maintenance.copy import copy_database
from wuzi_client import Position, Rest

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


async def explore(site, moves="", **fields):
    await site.time.advance(0)
    response = await site.post("/explorer", {"setup": {"moves": moves.split()}, **fields})
    assert response.status_code == 200, response.text
    return response.json()


async def finished(first, second, moves, **settings):
    match = await Match.between(first, second, moves, **settings)
    await match.white.ok("resign", game=match.id)
    return match


@sqlite_only
async def test_a_game_is_there_from_its_end_until_it_is_voided(site):
    match = await site.match("h8 h7 g7 f6 k11")
    await site.time.advance(1000)
    assert (await explore(site))["total"] == 0
    await match.white.ok("resign", game=match.id)

    won = {"games": 1, "black": 1, "draws": 0, "white": 0}
    assert (await explore(site, "h8"))["moves"] == [{"point": "h9", "mirrors": ["i8", "g8", "h7"], **won}]
    assert (await explore(site, "h8 h9"))["moves"] == [{"point": "i9", "mirrors": ["g9"], **won}]
    transposed = await explore(site, "i9 h9 h8")
    assert (transposed["opening_name"], transposed["moves"]) == (
        "D4",
        [{"point": "j10", "mirrors": [], **won}],
    )
    (game,) = transposed["games"]
    assert (game["id"], game["ply"], game["next"], game["opening_name"]) == (match.id, 3, "j10", "D4")
    assert (game["black"]["name"], game["date"]) == (match.black.name, "2027-01-15")
    set_up = {"black": ["h8", "i9"], "white": ["h9"], "first": "white"}
    assert await explore(site, setup=set_up) == transposed
    assert (await explore(site, setup=set_up | {"first": "black"}))["total"] == 0
    assert (await explore(site, rule="renju"))["total"] == (await explore(site, size=19))["total"] == 0

    await site.post("/me/delete", {"password": PASSWORD}, headers=match.black.headers)
    assert (await explore(site))["games"][0]["black"]["name"].startswith("Deleted-")
    assert failure(await site.post("/explorer", {"player": match.black.name})) == (404, "user_not_found")
    await site.void(match.id)
    await site.time.advance(1000)
    assert (await explore(site))["total"] == 0
    assert await site.sql("SELECT game FROM explorer_positions UNION SELECT game FROM explorer_players") == []


async def test_only_in_a_popular_position_are_a_players_oldest_games_left_out(site, monkeypatch):
    monkeypatch.setattr(index, "POPULAR", 3)
    monkeypatch.setattr(player_games, "MAX_PLAYER_GAMES", 2)
    ada, bo = await site.user("ada"), await site.user("bo")
    ids = [(await finished(ada, bo, moves)).id for moves in ("h8 h9 i9", *["h8 i9 j10"] * 3)]
    first = await explore(site, "h8", player="ada", limit=1)
    last = await explore(site, "h8", player="ada", limit=1, cursor=first["next_cursor"])
    assert (first["total"], first["partial"], last["next_cursor"]) == (2, True, None)
    assert [game["id"] for game in first["games"] + last["games"]] == [ids[3], ids[2]]
    rare = await explore(site, "h8 h9", player="ada")
    assert ([game["id"] for game in rare["games"]], rare["partial"]) == (ids[:1], False)


async def test_which_games_count_and_whose_they_are(site):
    ada, bo, guest = await site.user("ada"), await site.user("bo"), await site.guest()
    aborted = await Match.between(ada, bo, "h8")
    await aborted.white.ok("abort", game=aborted.id)
    solo = (await ada.ok("seek", settings={"clock": None}, opponent={"kind": "self"}))["seek"]
    for version, point in enumerate(("h8", "i9", "j10")):
        await ada.ok("move", game=solo, version=version, point=point)
    await ada.ok("resign", game=solo)
    await ada.pushed("game_started")
    first, second = await finished(ada, bo, "h8 h9 i9"), await finished(guest, bo, "h8 g7 g9")
    small = await finished(ada, bo, "c3 c4 d4", size=5)
    assert [game["id"] for game in (await explore(site))["games"]] == [second.id, first.id]

    await finished(guest, ada, "h8 i9", size=9)
    assert (await explore(site, player=guest.name))["total"] == 1
    sign_in = {"name": "ada", "password": PASSWORD, "take_guest_games": True}
    await site.post("/login", sign_in, headers=guest.headers)
    assert [(await explore(site, player="ADA"))[field] for field in ("total", "partial")] == [2, False]
    # The guest keeps a game against the account itself.
    assert [(await explore(site, player=name, size=9))["total"] for name in ("ada", guest.name)] == [1, 1]
    assert (await explore(site, player=guest.name))["total"] == 0

    assert (await site.get(f"/games/{small.id}"))["opening_name"] is None
    async with Rest(site.url) as rest:
        for name, ids in {"D4": [first.id], "I7": [second.id], "I1": [solo], "D1": []}.items():
            for player in None, "ada":
                assert [game.id async for game in rest.games(player, opening_name=name)] == ids


@sqlite_only
async def test_a_bad_query_is_told_what_is_wrong(site):
    for body, word in [
        ({"min_rating": 1750}, "1800"),
        ({"since": "2024-13"}, "since"),
        ({"since": "2025", "until": "2024-12"}, "until"),
        ({"color": "black"}, "player"),
        ({"rules": ["go"]}, "rules"),
        ({"cursor": "x"}, "cursor"),
        ({"limit": 101}, "100"),
        ({"player": "\0"}, "name"),
        ({"setup": {"moves": ["h8", "h8"]}}, "h8"),
    ]:
        response = await site.post("/explorer", body)
        assert response.is_client_error, body
        assert word in response.json()["error"]["message"], body
    for path in "/explorer/imported/x", "/explorer/imported/" + "9" * 30:
        assert failure(await site.http.get(f"/api/v1{path}")) == (404, "game_not_found")
    assert failure(await site.http.get("/api/v1/games?opening_name=D14"))[1] == "invalid_request"


@pytest.mark.slow
async def test_an_operator_imports_lists_and_removes_a_collection(site, tmp_path, capsys):
    async def run(command, *arguments, **options):
        def call():
            try:
                command(*arguments, database_url=site.database_url, **options)
            except SystemExit as exit:
                print(f"exit: {exit.code}")

        await asyncio.to_thread(call)
        return "".join(capsys.readouterr())

    heading = "GM[4]SZ[15]CA[UTF-8]PB[Cao Dong]BR[2500]PW[梅凡]WR[2400]EV[Final]DT[2019-08]RE[W+R]"
    file = tmp_path / "worlds.sgf"
    file.write_text(
        f"(;{heading};B[hh];W[hg]C[Direct];B[ig])(;{heading};B[hh];W[hi];B[gi])"
        "(;GM[4]SZ[15];B[hh])(;GM[4]SZ[15]RE[B+R];B[hh];W[hh])",
        encoding="utf-8",
    )
    assert "no rule (name one with --rule): 3." in await run(commands.import_records, [str(file)])
    said = await run(commands.import_records, [str(file)], rule=Rule.RENJU)
    for part in "added to worlds: 1. Already in the explorer: 1.", "no result: 1.", "Game 4", "exit: 1":
        assert part in said
    assert "again: 0. Already in" in await run(commands.import_records, [str(file)], "again", rule=Rule.RENJU)
    assert (await run(commands.list_collections)).split() == ["1", "worlds"]

    async with Rest(site.url) as rest:
        position = Position(rule=Rule.RENJU, setup=Setup(moves=(Point.parse("h8"),)))
        found = await rest.explore(
            position, player="cao dong", min_rating=2400, since="2019", until="2019-08"
        )
        (game,) = found.games
        assert (game.white.name, game.date, game.collection, game.opening_name) == (
            "梅凡",
            "2019-08",
            "worlds",
            "D4",
        )
        assert (await rest.imported_game(game.imported)).nodes[2].comment == "Direct"

    backup = Database(f"sqlite:///{tmp_path}/backup.db")
    await copy_database(site.database, backup)
    assert await ImportedGames(backup).json(game.imported) == await ImportedGames(site.database).json(
        game.imported
    )
    await backup.close()

    assert "worlds: 1." in await run(commands.remove, "worlds")
    library = tmp_path / "five.lib"
    moves = b"".join(bytes([point, 0]) for point in b"\x78\x11\x79\x13\x7a\x15\x7b\x17")
    library.write_bytes(b"\xffRenLib\xff\x03\x04" + b"\xff" * 10 + moves + b"\x7c\x40")
    assert "added to five: 1." in await run(commands.import_records, [str(library)])
    assert "five: 1." in await run(commands.remove, "five")
    assert "no collection 'worlds'" in await run(commands.remove, "worlds")
    assert "printable" in await run(commands.import_records, [str(file)], "\n")
    assert await site.sql("SELECT game FROM explorer_players UNION SELECT id FROM imported_games") == []


@pytest.mark.parametrize(
    ("text", "shown", "day"),
    [
        ("2024-05-31", "2024-05-31", 20240531),
        ("2024.5.3 10:30", "2024-05-03", 20240503),
        ("２０２４年５月", "2024-05", 20240501),
        ("20240531", "2024-05-31", 20240531),
        ("31.05.2024 10:30", "2024", 20240101),
        ("2024.??.??", "2024", 20240101),
        ("spring", "", 0),
    ],
)
def test_as_much_of_a_date_is_read_as_is_certain(text, shown, day):
    assert date_of(text) == (shown, day)
