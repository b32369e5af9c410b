"""However slow the server is, a move counts from its arrival and the next turn from when it is shown."""

import asyncio

import pytest

from tests.support.player import Match
from tests.support.site import Site, failure
from tests.support.stalls import locked, until
from wuzi.services.node.time_source import TimeSource

BULLET = {"initial": 8, "increment": 0}


@pytest.fixture
async def postgres_site(postgres):
    site = Site(postgres.new_database())
    await site.start()
    yield site
    await site.stop()


async def bullet_game(site):
    """Black is to move, and has used two seconds."""
    match = await site.match("h8 i9", clock=BULLET, rated=True)
    for player in match.seats:
        site.link_to(player).last_ping_rtt = 0
    await site.time.advance(2000)
    return match


async def send_move(site, match):
    """Black's next move, once the server is trying to store it."""
    sent = await match.black.send("move", game=match.id, version=2, point="j10")
    await until(lambda: site.services.games.get(match.id).saving_since)
    return sent


async def kinds(site, match):
    return [event["kind"] for event in (await site.get(f"/games/{match.id}/events"))["items"][3:]]


@pytest.mark.parametrize(("stall", "logged"), [(300, []), (2500, ["resumed"])])
async def test_a_slow_commit_is_charged_to_neither_player(site, stall, logged):
    match = await bullet_game(site)
    with locked(site.database_url):
        sent = await send_move(site, match)
        site.time.jump(stall)
    assert (await match.black.reply_to(sent))["type"] == "ok"
    await site.time.advance(1000)
    await match.play("a1")
    assert (await match.view())["clocks"] == [6000, 7000]
    assert await kinds(site, match) == ["moved", *logged, "moved"]


async def test_a_start_that_is_stored_slowly_leaves_the_whole_wait_for_the_first_move(postgres_site):
    site = postgres_site
    ada, bo = await site.user("ada"), await site.user("bo")
    seek = await ada.ok("seek", settings={"clock": BULLET}, opponent={"kind": "link"})
    with locked(site.database_url):
        sent = await bo.send("accept", seek=seek["seek"])
        waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'game_events'::regclass"
        while not await site.sql(waiting):  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        site.time.jump(2000)
    await bo.reply_to(sent)
    await site.time.advance(0)
    game = await site.get(f"/games/{(await bo.started_game())['id']}")
    assert game["countdowns"] == [{"kind": "first_move", "seat": 0, "remaining": 30_000}]


async def test_a_move_that_waits_behind_other_requests_beats_the_flag(postgres_site):
    site, match = postgres_site, await bullet_game(postgres_site)
    with locked(site.database_url, "LOCK chat_lines"):
        await match.black.send("chat", game=match.id, text="hm")
        await match.black.send("ping")
        await until(lambda: len(site.link_to(match.black).arrivals) == 2)
        await site.time.advance(1000)
        sent = await match.black.send("move", game=match.id, version=2, point="j10")
        await until(lambda: len(site.link_to(match.black).arrivals) == 3)
        await site.time.advance(10_000)
        await match.white.ok("offer", game=match.id, kind="draw")
    assert (await match.black.reply_to(sent))["type"] == "ok"
    await site.time.advance(0)
    game = await match.view()
    assert (game["moves"][-1], game["clocks"], game["result"]) == ("j10", [5000, 8000], None)


async def test_a_slow_request_that_is_no_move_only_puts_off_the_flag(postgres_site):
    site, match = postgres_site, await bullet_game(postgres_site)
    with locked(site.database_url, "LOCK chat_lines"):
        sent = await match.black.send("chat", game=match.id, text="hm")
        await until(lambda: site.link_to(match.black).arrivals)
        await site.time.advance(10_000)
    await match.black.reply_to(sent)
    await site.time.advance(100)
    assert (await match.view())["result"] == {"winner": 1, "reason": "timeout"}


async def test_a_long_lock_pauses_games_and_fails_readyz(postgres_site):
    site, match = postgres_site, await bullet_game(postgres_site)
    with locked(site.database_url):
        await site.time.advance(1000)
        assert failure(await site.http.get("/readyz")) == (503, "unavailable")
        site.time.jump(13_000)
        assert await match.black.error("move", game=match.id, version=2, point="j10") == "unavailable"
    await site.time.advance(900)
    # The client sends it again a little after the database is back.
    await match.play("j10")
    await site.time.advance(0)
    assert (await match.view())["clocks"] == [6000, 8000]
    assert (await site.http.get("/readyz")).status_code == 200


async def test_a_row_lock_that_holds_up_moves_fails_readyz(postgres_site):
    site, match = postgres_site, await bullet_game(postgres_site)
    with locked(site.database_url, "SELECT FROM games FOR UPDATE"):
        sent = await send_move(site, match)
        await site.time.advance(4000)
        assert failure(await site.http.get("/readyz")) == (503, "unavailable")
    await match.black.reply_to(sent)
    await site.time.advance(0)
    assert (await match.view())["clocks"] == [6000, 8000]
    assert (await site.http.get("/readyz")).status_code == 200


async def test_input_that_is_read_after_the_process_was_held_up_counts_from_before_that():
    time, now = TimeSource(), 1000
    time.now = lambda: now
    time.arrival()
    now = 1040
    assert time.arrival() == 1040
    now = 3000
    assert time.arrival() == 1000
    await until(lambda: time.arrival() == 3000)
    await time.stop()


async def test_watchers_are_told_while_a_move_waits_for_a_row_but_not_while_an_offer_does(postgres_site):
    site = postgres_site
    moving = await bullet_game(site)
    offering = await Match.between(await site.guest(), await site.guest(), "h8 i9")
    with locked(site.database_url, "SELECT FROM games FOR UPDATE"):
        await send_move(site, moving)
        await offering.white.send("offer", game=offering.id, kind="draw")
        await until(lambda: site.services.games.get(offering.id).saving_since)
        await site.time.advance(4500)
        assert await moving.white.until("game_paused") == {"type": "game_paused", "game": moving.id}
        assert await offering.black.pushed("game_paused") == []
