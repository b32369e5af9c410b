import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.support.event_scene import StagedEvent
from tests.support.evidence import MOVES, store_reviews
from tests.support.looks import inspect
from tests.support.scene import new_name
from wuzi.rules import Color
from wuzi.store.db.database import Database

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]

COMPUTER = True
SUSPECT = "棋" * 32


async def test_a_director_weighs_a_player_s_games_beside_those_of_peers(server, scene, visit):
    database = Database(server.database_url)
    await store_reviews(database, 2_000_000_000_000)
    await database.close()
    visitor, page = scene.visitor, scene.page
    players = [await scene.stranger(name) for name in (SUSPECT, "Ben", "Cy", "Di", "Eve", "Fay")]
    event = await StagedEvent.create(scene, *players, director=await scene.me(new_name()), pause=None)
    match = await scene.match(*players[-2:], " ".join(MOVES[None]))
    await match.white.ok("resign", game=match.id)
    for _ in range(3):
        for board in await event.start():
            flawless = dict(zip(board["players"], Color, strict=True)).get(SUSPECT)
            await event.play(board, " ".join(MOVES[flawless]))
            loser = next(name for name in board["players"] if name != SUSPECT)
            await event.players[loser].ok("resign", game=board["game"])

    await page.goto(event.path)
    await visitor.press("Engine use")
    await inspect(visitor, "evidence-choice")
    await page.get_by_role("dialog").get_by_role("link", name=SUSPECT).click()
    await visitor.sees("not proof")
    await inspect(visitor, "evidence-unasked")
    await page.wait_for_function("() => !document.documentElement.dataset.pressed")
    await page.get_by_role("button", name="Measure the games").press("Enter")
    agreement = page.get_by_role("region", name="Agreement with the engine")
    await expect(agreement).to_contain_text(
        re.compile(r"More like an engine.*100%Moves: 2\d · Games: 3.*4\d%Moves: 105 · Players: 5")
    )
    await expect(page.get_by_role("button", name="Measure again")).to_be_focused()
    await page.reload()
    reviews = page.get_by_role("link", name="Review the game against")
    await expect(reviews).to_have_count(3)
    await inspect(visitor, "evidence")
    await expect(page.get_by_role("link", name="reports and sanctions")).to_have_count(0)

    # A first visit may ask for the page before it has become a guest.
    stranger, was_refused = await visit("/healthz"), asyncio.Event()

    async def hold(route):
        await was_refused.wait()
        await route.continue_()

    await stranger.page.route("**/guests", hold)
    async with stranger.page.expect_response(lambda response: response.status == 401):
        await stranger.page.goto(page.url)
    was_refused.set()
    await stranger.sees("Only the tournament's directors")
    await reviews.first.click()
    await expect(
        page.get_by_label("Chances after each move").or_(page.locator(".graph")).first
    ).to_be_visible()
