"""Clocks, countdowns and outages, as the server's timers run them."""

import asyncio

import pytest

from tests.support.player import Match
from tests.support.site import Site, failure

BLITZ = {"initial": 20, "increment": 1}


async def result(site, match):
    found = (await site.get(f"/games/{match.id}"))["result"]
    return found and (found["winner"], found["reason"])


async def test_the_flag_falls_with_nobody_asking(site):
    match = await site.match("h8 i9", clock=BLITZ)
    await site.time.advance(19_000)
    assert ((await match.view())["clocks"], await result(site, match)) == ([1000, 20_000], None)
    await site.time.advance(2000)
    last = (await match.white.pushed("event"))[-1]
    assert (last["event"]["result"], last["clocks"]) == ({"winner": 1, "reason": "timeout"}, [0, 20_000])


async def test_a_move_after_the_flag_is_not_played(site):
    match = await site.match("h8 i9", clock=BLITZ)
    site.link_to(match.black).last_ping_rtt = 0
    await site.time.advance(20_100)
    assert await result(site, match) is None
    assert await match.black.error("move", game=match.id, version=2, point="a1") == "game_over"
    assert ((await match.view())["moves"], await result(site, match)) == (["h8", "i9"], (1, "timeout"))


async def test_the_round_trip_is_measured_at_once_and_refunded(site):
    match = await site.match("h8 i9")
    link = site.link_to(match.black)
    assert link.ping_sent_at > 0
    assert link.pending_ping_payload is None
    link.last_ping_rtt = 0.4
    await site.time.advance(5000)
    await match.play("a1")
    assert (await match.view())["clocks"][0] == 595_400


async def test_a_game_that_is_never_started_is_aborted_and_not_rated(site):
    match = await site.match("h8", rated=True)
    assert (await match.view())["countdowns"] == [{"kind": "first_move", "seat": 1, "remaining": 30_000}]
    await site.time.advance(30_000)
    assert await result(site, match) == (None, "aborted")
    assert (await site.get("/users/ada"))["ratings"] == {}


async def test_leaving_starts_a_countdown_that_loses(site):
    match = await site.match("h8 i9", clock={"initial": 120})
    await site.leave(match.white)
    await site.time.advance(5000)
    countdowns = (await match.black.pushed("event"))[-1]["countdowns"]
    assert countdowns == [{"kind": "away", "seat": 1, "remaining": 30_000}]
    await site.time.advance(30_000)
    assert await result(site, match) == (0, "left")


async def test_reloading_or_closing_one_tab_is_not_leaving(site):
    match = await site.match("h8 i9")
    await match.black.pushed("event")
    await site.leave(match.white)
    await site.time.advance(2000)
    await site.connect(match.white.session)
    await site.leave(await site.connect(match.white.session))
    await site.time.advance(10_000)
    assert await match.black.event_kinds() == []


async def test_a_socket_that_attends_one_game_is_absent_from_the_others(site):
    match = await site.match("h8 i9", clock={"initial": 120})
    await match.white.ok("attend", game=match.id)
    await site.time.advance(10_000)
    await match.black.pushed("event")
    await match.white.ok("attend", game=None)
    await site.time.advance(4000)
    assert await match.black.event_kinds() == []
    await site.time.advance(1000)
    assert await match.black.event_kinds() == ["left"]

    other_tab = await site.connect(match.white.session, query="?attend=true")
    await other_tab.ok("attend", game="another")
    await site.time.advance(1000)
    assert await match.black.event_kinds() == []
    await other_tab.ok("attend", game=match.id)
    await site.time.advance(0)
    assert await match.black.event_kinds() == ["returned"]


async def test_after_a_restart_each_clock_stands_until_its_player_is_shown_the_game(site):
    match = await site.match("h8 i9", clock=BLITZ)
    await site.time.advance(7000)
    await site.restart(after=5000)
    await site.time.advance(15_000)
    black = await site.connect(match.black.session)
    await site.time.advance(10_000)
    game = await site.get(f"/games/{match.id}")
    assert (game["clocks"], game["running"], game["awaited"]) == ([13_000, 20_000], None, [0, 1])

    await black.ok("watch", game=match.id)
    await site.time.advance(2000)
    game = await site.get(f"/games/{match.id}")
    assert (game["clocks"], game["running"], game["awaited"]) == ([11_000, 20_000], 0, [1])
    site.link_to(black).last_ping_rtt = 0
    await black.ok("move", game=match.id, version=2, point="j10")
    await site.time.advance(33_000)
    assert (await site.get(f"/games/{match.id}"))["clocks"] == [12_000, 20_000]

    # The minute is over, so White counts as having left.
    await site.time.advance(3000)
    game = await site.get(f"/games/{match.id}")
    assert (game["clocks"], game["running"], game["awaited"]) == ([12_000, 17_000], 1, [])
    assert game["countdowns"] == [{"kind": "away", "seat": 1, "remaining": 27_000}]


async def test_after_a_restart_the_first_move_waits_for_its_player_too(site):
    match = await site.match(clock=BLITZ)
    await site.restart(after=5000)
    await site.time.advance(50_000)
    black = await site.connect(match.black.session)
    await black.ok("watch", game=match.id)
    await site.time.advance(0)
    assert (await black.pushed("event"))[-1]["countdowns"] == [
        {"kind": "first_move", "seat": 0, "remaining": 30_000}
    ]


async def test_an_untimed_game_waits_out_of_memory_and_across_a_restart(site):
    match = await site.match("h8", clock=None)
    await site.leave(match.white)
    site.time.jump(86_400_000)
    await site.time.advance(0)
    white = await site.connect(match.white.session)
    await white.ok("move", game=match.id, version=1, point="i9")
    assert await match.black.event_kinds() == ["moved", "moved"]

    await site.restart(after=86_400_000)
    black = await site.connect(match.black.session)
    assert [game["id"] for game in (await black.ok("watch_lobby"))["lobby"]["games"]] == [match.id]
    await black.ok("move", game=match.id, version=2, point="j10")


@pytest.mark.parametrize("downtime", [500, 3_600_000])
async def test_a_restart_refunds_its_downtime_and_the_game_goes_on(site, downtime):
    match = await site.match("h8 i9", clock=BLITZ, rated=True)
    await match.white.ok("offer", game=match.id, kind="draw")
    await site.time.advance(7000)
    await site.restart(after=downtime)
    await site.restart(after=downtime)

    game = await site.get(f"/games/{match.id}")
    assert (game["clocks"], [offer["kind"] for offer in game["offers"]]) == ([13_000, 20_000], ["draw"])
    again = Match(game, *[await site.connect(player.session) for player in match.seats])
    await again.play("i8 a1 j8 a2 k8 a3 l8")
    assert await result(site, match) == (0, "five")


async def test_after_a_restart_timers_run_for_games_that_nobody_opens(site):
    match = await site.match("h8 i9", clock={"initial": 120}, rated=True)
    await site.restart(after=60_000)
    await site.time.advance(89_000)
    assert await result(site, match) is None
    await site.time.advance(1000)
    (game,) = (await site.get("/games"))["items"]
    assert (game["id"], game["result"]) == (match.id, {"winner": None, "reason": "abandoned"})
    assert (await site.get("/leaderboards/freestyle"))["items"] == []


@pytest.mark.parametrize("first_to_wake", ["a timer", "a move"])
async def test_a_sleeping_laptop_costs_nobody_time(site, first_to_wake):
    match = await site.match("h8 i9", clock=BLITZ)
    await site.time.advance(3000)
    site.time.jump(3_600_000)
    if first_to_wake == "a timer":
        await site.time.advance(0)
    site.link_to(match.black).last_ping_rtt = 0
    await match.play("j10")
    assert (await match.view())["clocks"] == [18_000, 20_000]


async def test_a_database_outage_is_retryable_and_costs_nobody_time(postgres):
    site = Site(postgres.new_database())
    await site.start()
    match = await site.match("h8 i9", clock=BLITZ)
    await site.time.advance(3000)
    with postgres.away(site.database_url):
        assert await match.black.error("move", game=match.id, version=2, point="j10") == "unavailable"
        await site.time.advance(30_000)
        assert failure(await site.http.get("/readyz")) == (503, "unavailable")
        assert failure(await site.http.get("/api/v1/games")) == (503, "unavailable")
    await site.time.advance(1000)
    game = await match.view()
    assert (game["moves"], game["clocks"]) == (["h8", "i9"], [17_000, 20_000])
    await match.play("j10")
    assert (await site.http.get("/readyz")).status_code == 200
    await site.stop()


async def test_a_disk_with_room_for_heartbeats_but_not_for_moves_costs_nobody_time(postgres):
    site = Site(postgres.new_database())
    await site.start()
    match = await site.match("h8 i9", clock=BLITZ)
    await site.time.advance(3000)
    async with site.database.write() as connection:
        await connection.exec_driver_sql(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
            "CREATE TRIGGER no_room BEFORE INSERT ON game_events EXECUTE FUNCTION no_room()"
        )
    assert await match.black.error("move", game=match.id, version=2, point="j10") == "unavailable"
    await site.time.advance(60_000)
    assert failure(await site.http.get("/readyz")) == (503, "unavailable")
    await site.sql("DROP TRIGGER no_room ON game_events")
    await site.time.advance(1000)
    assert (await match.view())["clocks"] == [17_000, 20_000]
    await match.play("j10")
    await site.stop()


@pytest.mark.slow
async def test_a_frozen_database_is_given_up_on(postgres, monkeypatch):
    site = Site(postgres.new_database() + "?connect_timeout=2")
    await site.start()
    match = await site.match("h8 i9", clock=BLITZ)
    with postgres.frozen(), monkeypatch.context() as patch:
        patch.setattr("wuzi.services.node.heartbeat.DATABASE_TIMEOUT", 0.2)
        move = match.black.error("move", game=match.id, version=2, point="j10")
        assert (await asyncio.gather(move, site.time.advance(1000)))[0] == "unavailable"
        assert failure(await site.http.get("/readyz")) == (503, "unavailable")
    await site.time.advance(1000)
    await match.black.ok("move", game=match.id, version=2, point="j10")
    await site.stop()
