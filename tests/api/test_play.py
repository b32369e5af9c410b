import asyncio
import json

from tests.support.player import Match


async def test_a_whole_game_as_both_players_see_it(site):
    match = await site.match("h8 i9")
    game = await site.get(f"/games/{match.id}")
    assert game == await match.view()
    assert game["settings"] == {
        "rule": "freestyle",
        "size": 15,
        "opening": "free",
        "fouls": "refuse",
        "clock": {"initial": 600, "increment": 0},
        "rated": False,
        "setup": None,
    }
    assert (game["seq"], game["version"], game["moves"], game["clocks"]) == (
        3,
        2,
        ["h8", "i9"],
        [600_000] * 2,
    )
    assert [player["color"] for player in game["players"]] == ["black", "white"]
    assert game["next"] == {
        "seat": 0,
        "color": "black",
        "actions": ["move"],
        "zone": None,
        "count": None,
        "forbidden": [],
    }
    assert (game["offers"], game["result"]) == ([], None)

    await match.play("i8 a1 j8 a2 k8 a3 l8")
    events = await match.black.pushed("event")
    assert events == await match.white.pushed("event")
    assert [event["seq"] for event in events] == list(range(2, 12))
    assert [(event["event"]["kind"], event["next"]) for event in events[-2:]] == [
        ("moved", None),
        ("ended", None),
    ]
    game = await match.view()
    assert (game["result"], game["next"]) == ({"winner": 0, "reason": "five"}, None)
    assert game["winning_line"] == ["h8", "i8", "j8", "k8", "l8"]


async def test_the_ok_comes_before_the_event(site):
    match = await site.match()
    await match.black.pushed("event")
    await match.black.socket.send(
        json.dumps({"type": "move", "id": "x", "game": match.id, "version": 0, "point": "h8"})
    )
    assert await match.black.receive() == {"type": "ok", "id": "x", "version": 1}
    assert (await match.black.receive())["event"]["point"] == "h8"


async def test_each_bad_move_has_its_own_code_and_changes_nothing(site):
    match, spectator = await site.match("h8 i9"), await site.guest()
    before = await match.view()
    move = {"game": match.id, "version": 2, "point": "a1"}
    for player, change, code in [
        (match.black, {"point": "h8"}, "occupied"),
        (match.black, {"point": "z9"}, "off_board"),
        (match.black, {"point": "middle"}, "invalid_point"),
        (match.black, {"version": 1}, "stale_version"),
        (match.black, {"game": "nothing"}, "game_not_found"),
        (match.black, {"game": "\0"}, "game_not_found"),
        (match.white, {}, "not_your_turn"),
        (match.white, {"seat": 0}, "not_a_player"),
        (spectator, {}, "not_a_player"),
    ]:
        assert await player.error("move", **move | change) == code
    assert await spectator.error("resign", game=match.id) == "not_a_player"
    assert await match.view() == before


async def test_a_move_sent_twice_is_played_once(site):
    match = await site.match(Match.BLACK_WINS)
    await site.restart()
    black = await site.connect(match.black.session)
    await black.ok("move", game=match.id, version=8, point="l8")
    assert len((await site.get(f"/games/{match.id}"))["moves"]) == 9


async def test_two_tabs_that_move_at_once_play_one_stone_and_both_see_it(site):
    match = await site.match()
    tab = await site.connect(match.black.session)
    await tab.ok("watch", game=match.id)
    replies = await asyncio.gather(
        match.black.request("move", game=match.id, version=0, point="h8"),
        tab.request("move", game=match.id, version=0, point="a1"),
    )
    assert sorted(reply.get("code", "ok") for reply in replies) == ["ok", "stale_version"]
    assert await tab.event_kinds() == await match.black.event_kinds() == ["moved"]


async def test_renju_lists_and_names_fouls_and_allows_a_pass(site):
    match = await site.match("f8 a1 g8 a3 h9 a5 h10 a7", rule="renju")
    assert (await match.white.pushed("event"))[-1]["next"]["forbidden"] == ["h8"]
    assert await match.black.error("move", game=match.id, version=8, point="h8") == "foul_double_three"
    await match.play("pass pass")
    game = await match.view()
    assert (game["moves"][-2:], game["result"]) == (["pass", "pass"], {"winner": None, "reason": "passes"})


async def test_an_undo_is_asked_for_and_granted(site):
    match = await site.match("h8 i9")
    for move in "j10", "k11":
        await site.time.advance(2000)
        await match.play(move)
    assert (await match.black.ok("offer", game=match.id, kind="undo"))["version"] == 4
    offers = (await match.white.pushed("event"))[-1]["offers"]
    assert offers == [{"kind": "undo", "seat": 0, "removes": ["j10", "k11"]}]

    assert (await match.white.ok("answer", game=match.id, kind="undo", accept=True))["version"] == 5
    undone = (await match.black.pushed("event"))[-1]
    assert (undone["event"]["removed"], undone["clocks"]) == (["j10", "k11"], [600_000, 600_000])
    assert (await match.view())["moves"] == ["h8", "i9"]


async def test_a_draw_is_declined_and_later_agreed(site):
    match = await site.match("h8 i9")
    await match.black.ok("offer", game=match.id, kind="draw")
    await match.white.ok("answer", game=match.id, kind="draw", accept=False)
    assert await match.black.error("offer", game=match.id, kind="draw") == "offer_too_soon"
    await match.white.ok("offer", game=match.id, kind="draw")
    await match.black.ok("answer", game=match.id, kind="draw", accept=True)
    assert (await match.view())["result"] == {"winner": None, "reason": "agreement"}


async def test_a_spectator_follows_until_they_stop_watching(site):
    match, spectator = await site.match("h8"), await site.guest()
    assert (await spectator.ok("watch", game=match.id))["game"]["moves"] == ["h8"]
    await match.play("i9")
    await spectator.ok("unwatch", game=match.id)
    await match.play("j10")
    assert [frame["event"]["point"] for frame in await spectator.pushed("event")] == ["i9"]


async def test_reconnecting_gives_exactly_what_was_missed(site):
    match = await site.match("h8 i9")
    last_seen = (await match.white.pushed("event"))[-1]["seq"]
    await match.black.pushed("event")
    await site.leave(match.white)
    await match.play("j10")
    await site.time.advance(6000)

    match.seats[1] = white = await site.connect(match.white.session)
    await white.ok("watch", game=match.id, after=last_seen)
    await match.play("k11")
    caught_up = await white.pushed("event")
    assert [frame["event"]["kind"] for frame in caught_up] == ["moved", "left", "returned", "moved"]
    assert caught_up == await match.black.pushed("event")


async def test_watching_during_a_stream_of_moves_misses_and_doubles_nothing(site):
    match = await site.match(clock=None)
    spectators = [await site.guest() for _ in range(6)]
    moves = " ".join(f"{column}{row}" for row in (1, 3, 5) for column in "abcdefghij")

    async def join_one_by_one():
        for spectator in spectators:
            await spectator.ok("watch", game=match.id, after=0)

    await asyncio.gather(match.play(moves), join_one_by_one())
    for spectator in spectators:
        assert [frame["seq"] for frame in await spectator.pushed("event")] == list(range(1, 32))


async def test_one_user_can_hold_both_seats(site):
    ada = await site.guest()
    await ada.ok("seek", opponent={"kind": "self"})
    game = (await ada.started_game())["id"]
    for version, point in enumerate(["h8", "i9", "j10"]):
        await ada.ok("move", game=game, version=version, point=point)
    await ada.ok("offer", game=game, kind="undo", seat=0)
    await ada.ok("answer", game=game, kind="undo", accept=True)
    await ada.ok("resign", game=game)
    assert await ada.event_kinds() == ["moved", "moved", "moved", "offered", "undone", "ended"]
    (summary,) = (await site.get("/games", player=ada.name))["items"]
    assert (summary["moves"], summary["result"]["winner"]) == (["h8", "i9"], 1)
