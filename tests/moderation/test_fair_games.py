"""Voided games, games within one owner, and the wait for whoever keeps walking out."""

import pytest

from tests.support.moderator import bot_of, notices
from tests.support.player import Match
from tests.support.tournament import Event, problems
from wuzi.store.maintenance import recount

CLOCK = {"initial": 300}


async def challenge(first, second, moves="", **settings):
    """`first` opens, unless the game is rated."""
    seat, opponent = None if settings.get("rated") else 0, {"kind": "user", "name": second.name}
    seek = await first.ok("seek", settings=settings, seat=seat, opponent=opponent)
    await second.ok("accept", seek=seek["seek"])
    game = (await first.pushed("game_started"))[-1]["game"]
    match = Match(game, first, second)
    await match.play(moves)
    return match


@pytest.mark.slow
async def test_ratings_tallies_and_the_board_follow_a_void_even_across_a_restart(site, mod):
    event = await Event.create(site, "ada bo", rounds=1, settings={"rated": True, "clock": CLOCK})
    (board,) = await event.start()
    assert await mod.refused("void", game=board["game"]) == (422, "game_not_over")
    await (await event.match(board)).play(Match.BLACK_WINS)
    await challenge(event["bo"], event["ada"], Match.BLACK_WINS, rated=True)
    await site.time.advance(0)

    await mod.do("void", game=board["game"], reason="Engine")
    assert await mod.refused("void", game=board["game"]) == (409, "already_done")
    await site.restart()
    await site.time.advance(1000)
    assert await event.scores() == {"ada": 0, "bo": 0}
    assert (await site.get("/users/bo"))["ratings"]["freestyle"]["games"] == 1
    assert await notices(site, event["ada"]) == [("void", "Engine")]
    assert (await mod.audit("act"), await problems(site)) == ([("void",)], [])


@pytest.mark.slow
async def test_recomputing_goes_in_steps_between_which_games_end_and_are_voided(site, monkeypatch):
    monkeypatch.setattr(recount, "_PAGE", 2)
    players = [await site.user(name) for name in ("ada", "bo", "cy", "di", "ed")]
    played = []

    async def play():
        first, second = (players[(len(played) + offset) % 5] for offset in (0, 1))
        played.append(await challenge(first, second, "h8 a1", rated=True))
        await second.ok("resign", game=played[-1].id)

    for _ in range(6):
        await play()
    await site.void(played[0].id)
    steps, interruptions = recount._Recomputation.steps, [play, lambda: site.void(played[1].id), *[play] * 3]

    async def interrupted(self):
        async for rows in steps(self):
            yield rows
            if interruptions:
                await interruptions.pop(0)()

    monkeypatch.setattr(recount._Recomputation, "steps", interrupted)
    await site.time.stop()  # or the server would recompute too
    await recount.recompute_ratings(site.database)
    assert (interruptions, await problems(site)) == ([], [])


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_games_within_one_owner_are_casual_on_every_path(site):
    ada, bo = await site.user("ada"), await site.user("bo")
    one, two = [await bot_of(site, ada, name) for name in ("one", "two")]
    for first, second in (one, two), (ada, one), (one, bo):
        await challenge(first, second, Match.BLACK_WINS, rated=True)
    event = await Event.create(site, rounds=1, settings={"rated": True, "clock": CLOCK})
    for bot in one, two:
        await event.join(bot)
    (board,) = await event.start()
    await (await event.match(board)).play(Match.BLACK_WINS)
    await site.time.advance(0)
    assert sorted((await event.scores()).values()) == [0, 1]
    assert {row["user_id"] for row in await site.sql("SELECT * FROM rating_history")} == {one.id, bo.id}
    assert len(await site.sql("SELECT id FROM games WHERE NOT rated")) == 3
    assert await problems(site) == []


@pytest.mark.slow
async def test_habitual_walkouts_earn_a_growing_wait_before_meeting_anybody(site):
    ada, bo = await site.user("ada"), await site.user("bo")

    async def abort():
        await ada.ok("abort", game=(await challenge(bo, ada)).id)
        await site.time.advance(0)

    for _ in range(3):
        await abort()
    match = await challenge(bo, ada)
    await ada.ok("seek", settings={"size": 9})
    await ada.ok("abort", game=match.id)
    await site.time.advance(0)
    assert (await ada.pushed("seek_closed"))[-1]["cause"] == "pairing_wait"
    invitation = await bo.ok("seek", opponent={"kind": "link"})
    for refusal in await ada.request("seek"), await ada.request("accept", seek=invitation["seek"]):
        assert (refusal["code"], refusal["retry_after"]) == ("pairing_wait", 60)
    await ada.ok("seek", opponent={"kind": "self"})
    site.time.jump(60_000)
    await site.time.advance(2000)
    await abort()
    assert (await ada.request("seek"))["retry_after"] == 120

    await site.restart(after=86_400_000)
    ada, bo = await site.connect(ada.session), await site.connect(bo.session)
    await abort()
    await ada.ok("seek")


@pytest.mark.slow
@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_only_the_player_who_is_to_blame_has_walked_out(site):
    ada, bo = await site.user("ada"), await site.user("bo")

    async def blamed(match, wait=0):
        await site.time.advance(wait)
        assert (await site.get(f"/games/{match.id}"))["result"]
        found = await site.sql(f"SELECT user_id FROM walkouts WHERE game_id = '{match.id}'")
        return [row["user_id"] for row in found]

    assert await blamed(await challenge(ada, bo, "h8", clock=CLOCK), 35_000) == [bo.id]  # he never moved

    kept_waiting = await challenge(bo, ada, clock=CLOCK)
    await site.time.advance(10_000)
    await ada.ok("abort", game=kept_waiting.id)
    assert await blamed(kept_waiting) == []

    called_off = await challenge(ada, bo, clock=CLOCK)
    await site.sql(f"INSERT INTO commands (command, target) VALUES ('abort', '{called_off.id}')")
    assert await blamed(called_off, 1000) == []

    left = await challenge(ada, bo, "h8 a1", clock=CLOCK)
    await site.leave(ada)
    assert await blamed(left, 70_000) == [ada.id]

    cut_off = await challenge(await site.connect(ada.session), bo, "h8 a1", clock=CLOCK)
    await site.restart(after=10_000)
    await (await site.connect(bo.session)).ok("watch", game=cut_off.id)
    assert await blamed(cut_off, 130_000) == []
    assert (await site.get(f"/games/{cut_off.id}"))["result"]["reason"] == "left"
