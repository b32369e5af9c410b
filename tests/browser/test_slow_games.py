import re

import pytest
from playwright.async_api import expect

from tests.support.event_scene import StagedEvent
from tests.support.looks import inspect
from tests.support.player import Match
from tests.support.slow import slow_game, to

pytestmark = pytest.mark.asyncio(loop_scope="session")

COMPUTER = True


async def begin(first, second, moves="", **settings):
    """A game in which `first` opens."""
    seek = (await first.ok("seek", opponent=to(second), seat=0, settings=settings))["seek"]
    await second.ok("accept", seek=seek)
    match = Match((await first.ok("watch", game=seek))["game"], first, second)
    await match.play(moves)
    return match


@pytest.mark.slow
async def test_one_tap_leads_through_the_games_that_wait_and_none_nags_or_takes_the_screen(scene):
    visitor, page = scene.visitor, scene.page
    me, ada, bo = await scene.me("Me"), await scene.stranger("Ada"), await scene.stranger("棋" * 32)
    later = await begin(bo, me, "h8", clock={"days": 14})
    soon = await begin(ada, me, "h8 i9 h9", clock={"days": 1})
    untimed = await begin(me, ada, clock=None)
    theirs = await begin(me, bo, "h8", clock={"days": 2})

    await page.goto("/")
    turns = page.locator(".my-games .turn")
    await expect(turns).to_have_text(
        [
            re.compile(r"^Your turn · 23 h 5\d min left$"),
            "Your turn · 13 d 23 h left",
            "Your turn",
            "Their move · 1 d 23 h left",
        ]
    )
    await visitor.choose("Days a move")
    await page.get_by_label("Time for each move").select_option("11")
    await visitor.press("Find an opponent")
    await visitor.sees(re.compile("stays open until .*, even if you close this page"))
    await turns.last.scroll_into_view_if_needed()
    await inspect(visitor, "slow-home")
    await visitor.press("Two on this device")
    await visitor.sees("No clock")
    await visitor.press("Abort")
    await visitor.follow("Next game (3 waiting)")

    await expect(page).to_have_url(f"/game/{soon.id}")
    await visitor.sees("Your time runs out on")
    await visitor.follow("Try moves")
    await visitor.click("a1")
    await visitor.sees("the engine stays off")
    await expect(page.get_by_role("checkbox", name="Engine")).to_have_count(0)
    await page.go_back()
    await visitor.click("i8")
    await visitor.sees("Ada has until")
    await inspect(visitor, "slow-game")
    await expect(page.locator(".game-bar")).to_have_count(0)
    await visitor.follow("Next game (2 waiting)")
    await expect(page).to_have_url(f"/game/{later.id}")
    await visitor.press("Abort")
    await visitor.sees("Really abort?")

    (seek,) = (await ada.ok("watch_lobby"))["lobby"]["seeks"]
    assert seek["settings"]["clock"] == {"days": 11}
    await ada.ok("accept", seek=seek["id"])
    await visitor.sees("Your game against Ada has begun.")
    await expect(page).to_have_url(f"/game/{later.id}")
    await ada.ok("abort", game=seek["id"])

    await theirs.play("i9")
    await visitor.click("i9")
    await visitor.follow("Next game (2 waiting)")
    await expect(page).to_have_url(f"/game/{theirs.id}")
    await visitor.click("h9")
    await visitor.follow("Next game (1 waiting)")
    await expect(page).to_have_url(f"/game/{untimed.id}")


@pytest.mark.slow
async def test_what_came_while_away_reads_the_same_everywhere_and_covers_no_screen(scene):
    visitor, page = scene.visitor, scene.page
    me, ada, bo = await scene.me("Me"), await scene.stranger("Ada"), await scene.stranger("Bo")
    await begin(me, ada, clock={"days": 3})
    offered = await begin(bo, me, "h8 i9", clock={"days": 1})
    await bo.ok("offer", game=offered.id, kind="draw")
    await ada.ok("seek", opponent=to(me), settings={"clock": None})
    await me.ok("seek", opponent=to(bo), settings={"clock": {"days": 2}})
    event = await StagedEvent.create(
        scene, me, ada, format="round_robin", rounds=None, settings={"clock": {"days": 14}}
    )
    await event.start()
    await page.add_init_script("{ const now = Date.now; Date.now = () => now() + 5 * 3_600_000; }")

    await page.goto("/")
    await expect(page.locator(".my-games li").first).to_contain_text("Your turn · 2 d 23 h left")
    await expect(page.locator(".my-games")).to_contain_text("Bo offers a draw.")
    await expect(page.locator(".my-games")).to_contain_text("Spring Open")
    await expect(page.locator(".my-games ~ .earlier-seeks")).to_contain_text("Waiting for Bo")
    await expect(page.locator(".card.challenge")).to_have_count(0)
    await event.do("POST", "/withdraw", {}, ada)
    await page.locator(".bell").click()
    await visitor.sees("You have 2 d 23 h left")
    await visitor.sees("Your tournament game against Ada was forfeited")
    await page.locator(".inbox li", has_text="Bo offers a draw").get_by_role("link").click()
    await expect(page).to_have_url(f"/game/{offered.id}")

    live = await begin(me, ada, clock={"initial": 600})
    await expect(page).to_have_url(f"/game/{live.id}")
    await bo.ok("resign", game=offered.id)
    await bo.ok("seek", opponent=to(me), settings={"clock": {"days": 1}})
    await expect(page.locator(".bell")).to_have_text("5")
    await visitor.click("h8")
    await visitor.sees_moves("h8")
    assert await page.get_by_text(re.compile("against Bo|Bo challenges|new items")).count() == 0


@pytest.mark.slow
async def test_a_rated_slow_game_leaves_the_engine_free_elsewhere_and_has_its_own_rating(scene):
    visitor, page = scene.visitor, scene.page
    me, ada = await scene.me("Me"), await scene.stranger("Ada")
    match = await slow_game(me, ada, "h8 i9", rated=True)
    await page.goto("/analysis")
    await expect(page.get_by_role("checkbox", name="Engine")).to_be_visible()

    await ada.ok("resign", game=match.id)
    await page.goto("/user/Me")
    await expect(page.locator(".score .heading")).to_have_text(
        ["Freestyle", re.compile(r"^Slow games\d+\?$")]
    )
    await inspect(visitor, "slow-profile")
    await page.locator(".score .rating").click()
    await expect(page.locator(".ranks td.who")).to_have_text(["Me", "Ada"])
    await inspect(visitor, "slow-leaderboard")
    await visitor.choose("Live games")
    await visitor.sees("Nobody has finished a rated game")


@pytest.mark.slow
async def test_the_answerer_of_a_swap_opening_is_warned_of_a_forfeit_until_they_have_chosen(scene):
    me, ada = await scene.me("Me"), await scene.stranger("Ada")
    settings = {"clock": {"days": 3}, "rule": "standard", "opening": "swap2"}
    event = await StagedEvent.create(
        scene, me, ada, format="round_robin", rounds=None, cycles=2, settings=settings
    )
    await event.start()
    games = (await me.ok("watch_lobby"))["lobby"]["games"]
    (game,) = [each["id"] for each in games if each["players"][0]["name"] == "Ada"]
    for version, point in enumerate(["h8", "i9", "h9"]):
        await ada.ok("move", game=game, version=version, point=point)
    await scene.page.goto(f"/game/{game}")
    await scene.visitor.sees("Whoever misses their first move forfeits.")
    await me.ok("choose_color", game=game, version=3, color="black")
    await expect(scene.page.get_by_text("misses their first move")).to_have_count(0)
