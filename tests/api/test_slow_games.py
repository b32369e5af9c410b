"""Slow games on one node: restarts, outages, ratings, whose turn it is, and the engine."""

import pytest

from tests.support.player import Match
from tests.support.site import PASSWORD
from tests.support.slow import DAY, HOUR, listed, slow_game, to
from tests.support.tournament import problems, users
from wuzi.services.play.deadlines import SWEEP_EVERY
from wuzi.store.db.database import Conflict
from wuzi.store.maintenance.recount import recompute_ratings

MOVES = ["h8", "i9", "j8", "i8", "i7", "g9", "h9", "k6", "h10", "h7"]
REFUSED = "rated_game_running"


async def restart(site, match, **options):
    await site.restart(**options)
    match.black, match.white = match.seats = [await site.connect(player.session) for player in match.seats]


async def test_a_game_goes_on_across_restarts_to_a_win_that_counts_once_for_the_slow_rating(site):
    match = await slow_game(*await users(site, "ada", "bo"), "h8 a1", rated=True)
    assert (await match.view())["settings"]["clock"] == {"days": 3}
    for moves in "i8 a2 j8", "a3 k8 a4":
        await site.skip(3 * DAY - HOUR)
        await restart(site, match)
        await site.time.advance(SWEEP_EVERY)
        assert site.services.games.in_memory == []
        await match.play(moves)
    await match.play("l8")

    winner = await site.get(f"/users/{match.black.name}")
    assert (winner["ratings"], winner["slow_ratings"]["freestyle"]["wins"]) == ({}, 1)
    for path, count in ("/leaderboards/freestyle", 2), (f"/users/{match.black.name}/ratings/freestyle", 1):
        assert [len((await site.get(path, slow=slow))["items"]) for slow in (False, True)] == [0, count]
    assert await site.sql("SELECT max(best_rating) AS best FROM players") == [{"best": None}]
    with pytest.raises(Conflict, match="Ratings come from games"):
        await site.sql("UPDATE slow_ratings SET rating = 3000")
    assert await problems(site) == []

    # The rematch waits for the loser, and shows the slow ratings.
    await site.leave(match.white)
    await match.black.ok("offer", game=match.id, kind="rematch")
    await site.leave(match.black)
    await site.skip(DAY)
    await site.time.advance(SWEEP_EVERY)
    loser = await site.connect(match.white.session)
    await loser.ok("answer", game=match.id, kind="rematch", accept=True)
    assert (await loser.started_game())["players"][1]["rating"] == winner["slow_ratings"]["freestyle"][
        "rating"
    ]

    await site.void(match.id)
    assert "their freestyle slow rating" in (await problems(site))[0]
    await recompute_ratings(site.database)
    assert (await problems(site), await site.sql("SELECT * FROM slow_ratings")) == ([], [])


async def test_outages_are_refunded_before_any_flag_falls_and_then_the_days_run_out(site):
    ada, bo = await users(site, "ada", "bo")
    match = await slow_game(ada, bo, "h8 a1 i8", days=1, rated=True)
    untouched, unstarted = await slow_game(ada, bo, "h8 a1", days=1), await slow_game(ada, bo, days=1)
    due = site.time.now() + DAY
    await site.time.advance(1500)
    await restart(site, match, after=5 * DAY)
    due += 5 * DAY
    await site.time.advance(SWEEP_EVERY)
    assert site.services.games.in_memory == []
    assert await listed(match.black, match.id) == (1, due)

    # A laptop wakes, and a request comes before its first heartbeat.
    await site.time.advance(1000)
    site.time.jump(2 * DAY)
    due += 2 * DAY
    await match.white.ok("offer", game=match.id, kind="draw")
    assert (await match.view())["deadline"] == (await listed(match.black, match.id))[1] == due
    assert await listed(match.black, untouched.id) in [(0, due), (1, due)]
    assert [row["id"] for row in await site.sql("SELECT id FROM live_games")] == []
    assert len(await site.sql("SELECT deadline FROM slow_games")) == 3

    await site.skip(due - site.time.now() - 2 * SWEEP_EVERY)
    await site.time.advance(2 * SWEEP_EVERY - 1)
    assert await site.sql("SELECT id FROM game_results") == []
    await site.time.advance(3 * SWEEP_EVERY)
    reasons = {row["id"]: row["reason"] for row in await site.sql("SELECT id, reason FROM game_results")}
    assert reasons == {match.id: "timeout", untouched.id: "timeout", unstarted.id: "aborted"}
    assert (await match.white.event_kinds()).count("ended") == 3
    refunds = [
        it["refund"] for it in (await site.get(f"/games/{match.id}/events"))["items"] if "refund" in it
    ]
    assert refunds == [7 * DAY]
    assert (await site.get(f"/users/{match.white.name}"))["slow_ratings"]["freestyle"]["losses"] == 1
    assert (await problems(site), await site.sql("SELECT * FROM turns")) == ([], [])


async def test_the_sweep_gives_up_only_on_a_damaged_log(site, monkeypatch, caplog):
    ada, bo = await users(site, "ada", "bo")
    damaged, sound = [await slow_game(ada, bo, "h8 a1", days=1) for _ in range(2)]
    await site.restart()
    await site.sql(
        "INSERT INTO maintenance VALUES ('test');"
        f"UPDATE game_events SET event = '{{}}' WHERE game_id = '{damaged.id}'; DELETE FROM maintenance"
    )
    await site.skip(DAY + HOUR)
    with monkeypatch.context() as patched:  # as if the game left memory while the others were being read
        patched.setattr(site.services.games, "_insert", lambda live: None)
        await site.time.advance(SWEEP_EVERY)
    await site.time.advance(2 * SWEEP_EVERY)
    assert await site.sql("SELECT id, reason FROM game_results") == [{"id": sound.id, "reason": "timeout"}]
    assert sum("damaged log" in record.message for record in caplog.records) == 1
    caplog.clear()


async def test_a_waiting_game_leaves_memory_and_its_players_are_told_whose_turn_it_is(site):
    ada, bo = await users(site, "ada", "bo")
    slow, untimed = await slow_game(ada, bo), await slow_game(ada, bo, "h8", clock=None)
    for player in ada, bo:
        for match in slow, untimed:
            await player.ok("unwatch", game=match.id)
    assert (await site.get("/activity"))["games"][0]["id"] == untimed.id
    await site.skip(HOUR)
    await site.time.advance(1000)
    assert site.services.games.in_memory == []

    await slow.white.pushed("turn_changed")
    await slow.black.ok("move", game=slow.id, version=0, point="h8")
    due = site.time.now() + 3 * DAY
    (told,) = await slow.white.pushed("turn_changed")
    assert (told["game"], told["to_move"], told["deadline"]) == (slow.id, 1, due)
    assert [await listed(ada, match.id) for match in (slow, untimed)] == [(1, due), (1, None)]
    assert (await site.get("/activity"))["games"] == []

    await site.sql("DELETE FROM turns WHERE due IS NULL")  # as in a database of the last release
    assert (await listed(ada, untimed.id), await problems(site)) == ((1, None), [])
    await site.sql("UPDATE turns SET seat = 0")
    assert await problems(site) == [f"Game {slow.id}: its row in turns differs from its log."]


async def test_a_block_leaves_slow_games_and_closing_an_account_gives_them_up(site):
    ada, (bo, cy) = await site.user("ada"), await users(site, "bo", "cy")
    begun, fresh = await slow_game(ada, bo, "h8 a1", rated=True), await slow_game(ada, bo)
    await ada.ok("seek", settings={"clock": {"days": 3}}, opponent=to(cy))
    await ada.ok("seek", settings={"clock": {"days": 3}}, opponent=to(bo))
    assert (await site.http.put("/api/v1/me/blocks/ada", headers=bo.headers)).is_success
    assert (await ada.until("seek_closed"))["reason"] == "accepted"
    assert [it["cause"] for it in await ada.pushed("seek_closed")] == [None, "blocked"]
    await begun.play("i8")

    gone = await site.post("/me/delete", {"password": PASSWORD}, headers=ada.headers)
    assert gone.is_success
    reasons = [(await site.get(f"/games/{it.id}"))["result"]["reason"] for it in (begun, fresh)]
    assert reasons == ["resignation", "aborted"]
    assert (await cy.until("seek_closed"))["cause"] == "account_closed"
    assert await site.sql("SELECT user_id FROM slow_ratings") == [{"user_id": bo.id}]
    assert await problems(site) == []


@pytest.mark.parametrize("settings", [{"computer": True, "rate_limits": False}])
async def test_the_engine_is_barred_only_from_a_slow_games_own_position(site, settings):
    async def outcome(player, moves):
        reply = await player.request("analyze", position={"setup": {"moves": moves}})
        await player.ok("stop_analysis")
        return reply.get("code", "ok")

    ada, bo, fan = await users(site, "ada", "bo", "fan")
    rated = await slow_game(ada, bo, " ".join(MOVES[:3]), rated=True)
    for moves, own in (
        (MOVES[:3], REFUSED),
        (["h8", "g9", "f8"], REFUSED),
        (MOVES[:5], REFUSED),
        (MOVES[:2], "ok"),
        (["h8", "h9", "j10"], "ok"),
    ):
        assert [await outcome(player, moves) for player in (ada, fan)] == [own, "ok"], moves

    await rated.play(" ".join(MOVES[3:]))
    other = [*MOVES[:-1], "h11"]
    await slow_game(ada, bo, " ".join(other))
    await site.restart(**settings)
    ada, bo, fan = [await site.connect(player.session) for player in (ada, bo, fan)]
    assert [await outcome(player, [*MOVES, "a1", "a2", "a3"]) for player in (bo, fan)] == [REFUSED, REFUSED]
    assert [await outcome(player, other) for player in (bo, fan)] == [REFUSED, "ok"]
    assert (
        await bo.error("seek", settings={"setup": {"moves": other}}, opponent={"kind": "computer"}) == REFUSED
    )
    assert site.services.games.in_memory == []

    await bo.ok("resign", game=rated.id)
    assert await outcome(fan, MOVES) == "ok"
    await Match.between(ada, bo, rated=True)
    assert await outcome(ada, ["a1"]) == REFUSED
