"""Seeks and challenges for slow and untimed games, which wait for players who are offline."""

import pytest

from tests.api.test_bots import new_bot
from tests.support.player import Match
from tests.support.slow import DAY, slow_game, to
from tests.support.tournament import users
from wuzi.services.lobby.pool import FALLBACK_WAIT
from wuzi.services.lobby.waiting import LIFETIME

SLOW, UNTIMED = {"clock": {"days": 3}}, {"clock": None}


async def seeks_of(player, **options):
    return [seek["id"] for seek in (await player.ok("watch_lobby", **options))["lobby"]["seeks"]]


async def test_they_outlast_their_owner_and_a_restart_and_start_no_live_game(site):
    ada, bo = await users(site, "ada", "bo")
    asked = [
        (await ada.ok("seek", settings=settings, opponent=opponent))["seek"]
        for opponent in (to(bo), {"kind": "link"}, {"kind": "anyone"})
        for settings in (SLOW, UNTIMED)
    ]
    lapsing = (await ada.ok("seek", settings={"clock": {"days": 1}}, opponent=to(bo)))["seek"]
    expires_at = (await ada.pushed("seek_opened"))[-1]["seek"]["expires_at"]
    assert expires_at == site.time.now() + LIFETIME == site.time.now() + 14 * DAY
    await Match.between(ada, await site.user("cy"))
    await ada.ok("seek", settings={"rule": "renju"})

    await site.restart(after=13 * DAY)
    bo = await site.connect(bo.session)
    await site.time.advance(2000)
    assert set(await seeks_of(bo)) == {*asked[:2], *asked[4:], lapsing}
    assert await bo.pushed("seek_opened") == []
    live = (await bo.ok("seek", settings={"rule": "renju"}))["seek"]
    for seek in asked[:4:2]:
        await bo.ok("accept", seek=seek)
    await bo.ok("seek", settings=SLOW)
    assert live in await seeks_of(bo)
    for seek in asked[1::2]:
        await bo.ok("accept", seek=seek)
    clocks = [it["game"]["settings"]["clock"] for it in await bo.pushed("game_started")]
    assert clocks == [{"days": 3}] * 3 + [None] * 3

    await bo.pushed("seek_closed")
    await site.skip(expires_at - site.time.now() - 2000)
    await site.time.advance(1999)
    assert await seeks_of(bo) == [lapsing]
    await site.time.advance(1000)
    assert [(it["seek"], it["reason"]) for it in await bo.pushed("seek_closed")] == [(lapsing, "expired")]


async def test_a_new_one_is_compared_only_with_those_that_it_could_meet(site):
    ada, bo, cy = await users(site, "ada", "bo", "cy")
    await ada.ok("seek", settings=SLOW, seat=0)
    await bo.ok("seek", settings=SLOW | {"setup": {"black": ["h8"]}})
    await site.skip(DAY)
    await cy.ok("seek", settings=SLOW, seat=0)
    (seek,) = await site.services.seeks.store.made_by(cy.id)
    assert await site.services.seeks.store.public_like(seek) == [seek]
    await bo.ok("seek", settings=SLOW, seat=1)
    assert [player["name"] for player in (await bo.started_game())["players"]] == ["ada", "bo"]


@pytest.mark.parametrize("settings", [{"computer": True}])
async def test_the_computer_plays_no_slow_game_and_meets_nobody_who_is_away(site):
    ada, bo = await users(site, "ada", "bo")
    for kind in "computer", "self":
        assert await ada.error("seek", settings=SLOW, opponent={"kind": kind}) == "invalid_settings"
    (level,) = await site.sql("SELECT name FROM users WHERE computer_level = 1")
    assert await ada.error("seek", settings=SLOW, opponent={"kind": "user", **level}) == "invalid_settings"
    await ada.ok("watch_lobby")
    waiting = [(await ada.ok("seek", settings=SLOW))["seek"], (await bo.ok("seek", settings=UNTIMED))["seek"]]
    await site.leave(bo)
    await site.time.advance(FALLBACK_WAIT + 1000)
    await site.skip(DAY)
    bo = await site.connect(bo.session)
    await bo.ok("seek", settings=UNTIMED)
    await site.time.advance(2000)
    assert (set(await seeks_of(ada)), await ada.pushed("seek_closed")) == (set(waiting), [])


@pytest.mark.parametrize(
    "settings", [{"limits": {"waiting_seeks": 4, "slow_games": 1, "seeks": 1, "games": 1}}]
)
async def test_bad_days_and_too_many_of_them_are_refused_clearly(site):
    async def refusal(player, type="seek", **fields):
        reply = await player.request(type, **fields)
        return f"{reply['code']}: {reply['message']}"

    ada, bo, cy = await users(site, "ada", "bo", "cy")
    for days in 0, 15, 10**30:
        assert await refusal(ada, settings={"clock": {"days": days}}) == (
            "invalid_settings: The time for a move must be from 1 to 14 days."
        )
    for clock in {"days": 1.5}, {"days": None}, {"days": "3"}, {"days": 3, "increment": 5}, [], 3:
        assert await ada.error("seek", settings={"clock": clock}) == "invalid_settings"

    asked = [
        (await ada.ok("seek", settings={"clock": {"days": n}}, opponent=to(bo)))["seek"] for n in (1, 2, 3)
    ]
    assert "3 of your challenges" in await refusal(ada, settings=UNTIMED, opponent=to(bo))
    await ada.ok("seek", settings=UNTIMED)
    assert "too_many_seeks: You may have 4" in await refusal(ada, settings=SLOW)
    await slow_game(bo, cy)
    assert (
        await refusal(bo, "accept", seek=asked[0]) == "too_many_games: Finish one of your 1 slow games first."
    )
    assert await cy.error("seek", settings=SLOW) == "too_many_games"
    await Match.between(ada, await site.user("di"))
    await bo.ok("seek")


async def test_a_bot_is_offered_slow_games_only_if_it_asks(site):
    ada, bo = await users(site, "ada", "bo")
    bot = await new_bot(site, bo, "robo")
    await ada.ok("seek", settings=SLOW, opponent=to(bot))
    assert await seeks_of(bot) == []
    public = (await ada.ok("seek", settings=SLOW, bots=True))["seek"]
    await ada.ok("seek", settings=SLOW, opponent=to(bot))
    await site.time.advance(1000)
    assert [(it["reason"], it["cause"]) for it in await ada.pushed("seek_closed")] == [
        ("declined", "no_slow_games")
    ] * 2
    assert (await seeks_of(bot), await bot.pushed("seek_opened")) == ([], [])

    assert await seeks_of(bot, slow=True) == [public]
    await ada.ok("seek", settings=SLOW, opponent=to(bot))
    await site.time.advance(1000)
    await bot.ok("accept", seek=(await bot.until("seek_opened"))["seek"]["id"])
    await bot.ok("seek", settings=UNTIMED)
    assert (await bot.until("seek_opened"))["seek"]["expires_at"] is None
