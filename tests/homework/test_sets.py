import pytest

from tests.support.moderator import call
from tests.support.player import Match
from tests.support.sets import PuzzleSet, Resource, open_three, sgf_of_open_threes, sgf_stones, solve
from tests.support.site import PASSWORD, failure
from tests.support.tournament import on_both_databases, users
from wuzi.protocol.homework import MAX_ENTRIES
from wuzi.services.puzzles.sets.checking import Checking

HOUR = 3_600_000
THREE = sgf_stones("h8 i8 j8", "a1 c1 o2")
COLLECTION = f"""
(;GN[活三]PL[B]{THREE}C[Then g8.](;B[gh];W[fh];B[kh])(;B[kh]))
(;GN[White's, though it does not say]{sgf_stones("a1 c1 o2", "h9 i9 j9")})
(;GN[Block]PL[W]{sgf_stones("h8 i8 j8 k8", "g8 a1 c1")})
(;GN[Quiet]PL[B]{sgf_stones("h8", "a1")})
(;GN[Over]{sgf_stones("h8 i8 j8 k8 l8", "a1")})
(;GN[Mirrored]PL[B]{sgf_stones("h8 g8 f8", "o1 m1 a2")})
(;GN[Caro]RU[Caro]PL[B]{sgf_stones("h7 i7 j7", "a1")})
(;SZ[15]AB[zz])
(;GN[Nothing])
""".encode("gbk")


@on_both_databases
async def test_a_collection_is_checked_and_each_position_that_is_no_puzzle_is_kept_with_the_reason(site):
    ada, guest = await site.user("ada"), await site.guest()
    made = await PuzzleSet.make(site, ada, title=" <b>Week\u202e 1 ")
    assert len((await made.do("POST", "/file?rule=standard", COLLECTION))["entries"]) == 9
    entries = await made.entries()
    assert [each["flaw"] or each["goal"] for each in entries] == [
        *("fours", "fours", "defend"),
        *("no_goal", "game_over", "duplicate", "unsupported_rule", "unreadable", "empty"),
    ]
    assert (entries[1]["position"]["setup"]["first"], entries[1]["side_guessed"]) == ("white", True)
    assert (entries[7]["number"], entries[7]["phrases"][-1]["key"]) == (8, "sgf_point")

    await made.do("PATCH", f"/entries/{entries[6]['id']}", {"rule": "freestyle"})
    await made.do("PATCH", f"/entries/{entries[3]['id']}", {"goal": "fours"})
    await made.do("DELETE", f"/entries/{entries[1]['id']}")
    await made.do("PATCH", "", {"order": [entries[2]["id"]]})
    assert [each["flaw"] for each in await made.entries() if each["name"] in ("Quiet", "Caro")] == [
        "no_win",
        None,
    ]

    seen = await made.do("GET", by=guest)
    assert (seen["title"], [(each["name"], each["comment"]) for each in seen["puzzles"]]) == (
        "<b>Week 1",
        [("Block", ""), ("活三", ""), ("Caro", "")],
    )
    assert "g8" not in str(seen["puzzles"][1])
    await solve(site, guest, seen["puzzles"][1]["puzzle"], failures=1)
    solved = (await made.do("GET", by=guest))["puzzles"][1]
    assert (solved["comment"], solved["puzzle"]["progress"]["tries"], solved["puzzle"]["rated"]) == (
        "Then g8.",
        2,
        False,
    )
    assert not any(puzzle["progress"]["tries"] for puzzle in await made.puzzles())


async def test_the_stock_is_picked_from_by_kind_and_never_twice(site):
    ada = await site.user("ada")
    made, other = await PuzzleSet.make(site, ada), await PuzzleSet.make(site, ada, rows=[8])
    await made.do("POST", "/stock", {"count": 3, "rule": "renju", "goal": "fours", "min_rating": 900})
    picked = await made.puzzles()
    ratings = [puzzle["rating"] for puzzle in picked]
    assert [(each["position"]["rule"], each["goal"]) for each in picked] == [("renju", "fours")] * 3
    assert 900 <= ratings[0] <= ratings[1] <= ratings[2]
    assert await made.refused("POST", "/stock", {"min_rating": 9000}) == (404, "no_such_puzzles")

    daily = {"ids": [(await site.get("/puzzles/daily"))["id"]]}
    assert await other.refused("POST", "/puzzles", daily) == (403, "puzzle_unfinished")
    await Resource(site, ada, f"/puzzles/{daily['ids'][0]}").do("POST", "/solution", {})
    assert [len((await other.do("POST", "/puzzles", daily))["entries"]) for _ in range(2)] == [1, 0]
    drawn = (await other.puzzles())[0]
    assert await made.refused("POST", "/puzzles", {"ids": [drawn["id"]]}) == (403, "puzzle_unfinished")
    await solve(site, ada, drawn)
    await made.do("POST", "/puzzles", {"ids": [drawn["id"]]})
    assert (await made.puzzles())[-1]["position"] == drawn["position"]


async def test_what_does_not_fit_is_counted_and_can_go_into_another_set(site):
    ada = await site.user("ada")
    first, second = await PuzzleSet.make(site, ada), await PuzzleSet.make(site, ada)
    file = b"(;SZ[15])" * MAX_ENTRIES + sgf_of_open_threes([7, 8])
    added = await first.do("POST", "/file", file)
    assert (len(added["entries"]), added["left_out"]) == (MAX_ENTRIES, 2)
    assert await first.refused("POST", "/positions", {"position": open_three()}) == (409, "set_full")
    await second.do("POST", f"/file?skip={MAX_ENTRIES}", file)
    assert [(each["number"], each["name"]) for each in await second.entries()] == [
        (101, "Row 7"),
        (102, "Row 8"),
    ]
    assert await second.refused("POST", "/file", b"\x00\x01\x02" * 9) == (422, "unknown_format")
    assert await second.refused("PATCH", "", {"title": "\u200b"}) == (422, "invalid_set_title")


async def test_a_check_that_a_restart_cut_short_goes_on_when_its_maker_looks(site, settings, monkeypatch):
    made = await PuzzleSet.make(site, await site.user("ada"))
    with monkeypatch.context() as patch:
        patch.setattr(Checking, "begin", lambda *_: None)
        await made.do("POST", "/positions", {"position": open_three(), "goal": "fours", "name": "One"})
    await site.restart(**settings)
    assert [[bool(each["puzzle"]) for each in await made.entries()] for _ in range(2)] == [[False], [True]]


async def test_a_set_is_no_way_to_the_engine_during_a_rated_game(site):
    ada, bo, cy = await users(site, "ada", "bo", "cy")
    own, friends = await PuzzleSet.make(site, ada), await PuzzleSet.make(site, cy)
    await Match.between(ada, bo, "h8 a1 i8 c1 j8 o2 b14 d14 n13 k15 e3 m4", rated=True)
    assert (await own.refused("POST", "/positions", {"position": open_three()}))[1] == "rated_game_running"
    assert (await own.refused("POST", "/file", sgf_of_open_threes()))[1] == "rated_game_running"
    await site.time.advance(2000)
    on_the_board = sgf_stones("h8 i8 j8 b14 n13 e3", "a1 c1 o2 d14 k15 m4")
    await friends.do("POST", "/file", f"(;{on_the_board})".encode())
    assert [each["flaw"] for each in await friends.entries()] == ["rated_game_running"]


async def test_checks_wait_while_their_maker_plays_a_rated_game(site, monkeypatch):
    ada, bo = await users(site, "ada", "bo")
    made = await PuzzleSet.make(site, ada)
    with monkeypatch.context() as patch:
        patch.setattr(Checking, "begin", lambda *_: None)
        await made.do("POST", "/positions", {"position": open_three()})
    match = await Match.between(ada, bo, "h8 a1", rated=True)
    await made.entries()
    assert [(each["puzzle"], each["flaw"]) for each in await made.entries()] == [(None, None)]
    await site.time.advance(0)
    await ada.ok("resign", game=match.id)
    await made.entries()
    assert [each["goal"] for each in await made.entries()] == ["fours"]


async def test_a_title_is_held_to_mutes_and_bans_and_a_moderator_can_delete_the_set(site):
    ada, mod = await users(site, "ada", "mod")
    made = await PuzzleSet.make(site, ada)
    await site.sql("UPDATE users SET role = 'moderator' WHERE name = 'mod'")
    await site.sql("UPDATE users SET muted = true WHERE name = 'ada'")
    assert (await made.refused("PATCH", "", {"title": "Rude"}))[1] == "muted"
    assert (await made.refused("POST", "/file", sgf_of_open_threes()))[1] == "muted"
    assert failure(await call(site, ada, "POST", "/puzzle-sets", {"title": "Rude"}))[1] == "muted"
    await site.sql("UPDATE users SET banned = true WHERE name = 'ada'")
    assert await made.refused("GET", by=mod) == (404, "set_not_found")
    await site.sql("UPDATE users SET banned = false WHERE name = 'ada'")

    await made.do("DELETE", "?reason=Rude", by=mod)
    assert await made.refused("GET", by=mod) == (404, "set_not_found")
    told = "SELECT kind, detail, reason FROM user_notices WHERE kind = 'remove_set'"
    assert await site.sql(told) == [{"kind": "remove_set", "detail": "Fours", "reason": "Rude"}]
    assert await site.sql("SELECT actor FROM audit WHERE act = 'remove_set'") == [{"actor": "mod"}]


@on_both_databases
async def test_a_guests_set_outlasts_clean_up_follows_them_and_goes_with_the_account(site):
    guest, _ = await site.guest(), await site.user("ada")
    made = await PuzzleSet.make(site, guest, rows=[8])
    await site.leave(guest)
    site.time.jump(8 * 24 * HOUR)
    await site.time.advance(1000)
    form = {"name": "ada", "password": PASSWORD, "take_guest_games": True}
    ada = await site.connect((await site.post("/login", form, headers=guest.headers)).json())
    me = Resource(site, ada, "/me")
    assert [(each["id"], each["count"]) for each in (await me.do("GET", "/puzzle-sets"))["items"]] == [
        (made.id, 1)
    ]

    await me.do("POST", "/delete", {"password": PASSWORD})
    site.time.jump(HOUR)
    await site.time.advance(1000)
    for table in "puzzle_sets", "set_entries", "puzzles WHERE source = 'set'":
        assert await site.sql(f"SELECT id FROM {table}") == []


@pytest.mark.parametrize("settings", [{}])
async def test_there_are_no_sets_with_the_computer_off(site):
    refusal = await call(site, await site.user("ada"), "POST", "/puzzle-sets", {"title": "Fours"})
    assert failure(refusal)[1] == "computer_off"
