"""The home page: its tiles, and the boards that it keeps current."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.test_screens import IS_REACHABLE
from tests.support.looks import inspect
from tests.support.scene import Scene
from tests.support.sweep import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

COMPUTER = True
# Only the wait for an opponent is cut short. Turning the page's whole clock would time its socket out.
NO_PATIENCE = "const wait = setTimeout; window.setTimeout = (act, ms) => wait(act, ms === 20000 ? 0 : ms)"
PLACES = """() => [...document.querySelectorAll(".start, .daily .board, .featured .board")]
    .map(part => part.getBoundingClientRect())
    .map(({x, y, width, height}) => [x, y + scrollY, width, height].map(Math.round))"""


@pytest.mark.slow
async def test_a_tile_waits_in_its_place_on_a_phone_and_offers_the_computer_when_nobody_comes(server, visit):
    async with Scene(server, await visit("/healthz", **PHONE)) as scene:
        visitor, page = scene.visitor, scene.page
        await page.evaluate("""localStorage["wuzi.wishes"] = '{"fallback": false}'""")
        await page.add_init_script(NO_PATIENCE)
        await page.goto("/")
        await visitor.sees("A sample game")
        await expect(page.locator(".daily .placing")).to_be_visible()
        for tile in await page.locator(".start").all():
            assert await tile.evaluate(IS_REACHABLE)
        places, other = await page.evaluate(PLACES), await scene.stranger()

        await visitor.press("Renju RIF")
        await visitor.sees("Nobody has come yet.")
        await expect(page.locator(".start.mine")).to_contain_text("Renju RIF")
        (seek,) = (await other.ok("watch_lobby"))["lobby"]["seeks"]
        assert (seek["settings"]["rule"], seek["settings"]["opening"]) == ("renju", "rif")
        assert await page.evaluate(PLACES) == places
        await visitor.press("Cancel")
        await expect(page.locator(".mine")).to_have_count(0)

        await visitor.press("Gomoku")
        await visitor.press("Take on the computer")
        await expect(page.locator(".player.far")).to_contain_text("Computer, level 3")
        await expect(page.locator(".game")).to_contain_text("Standard · Swap2")


@pytest.mark.slow
async def test_own_games_and_the_best_game_follow_their_moves_and_no_board_moves_as_they_load(scene):
    visitor, page = scene.visitor, scene.page
    me, opponent = await scene.me(), await scene.stranger("棋" * 32)
    own = await scene.match(opponent, me, "h8 i9", clock=None)
    best = await scene.match(await scene.stranger("W" * 32), await scene.stranger(), "h8 i9", clock=None)
    # Without a session, the page has nothing but the catalog.
    measured = asyncio.Event()

    async def hold(route):
        await measured.wait()
        await route.continue_()

    await page.route("**/api/v1/me", hold)
    await page.goto("/")
    await expect(page.locator(".home.unsettled .daily")).to_be_visible()
    places = await page.evaluate(PLACES)
    measured.set()

    row, featured = page.locator(".my-games li"), page.locator("a.featured")
    await expect(row).to_contain_text("Their move")
    await expect(featured.locator(".to-move")).to_contain_text("WWW")
    await expect(page.locator(".daily .placing")).to_be_visible()
    assert await page.evaluate(PLACES) == places

    await page.route("**/activity", lambda route: route.abort())  # so that moves can only come by the socket
    await own.play("g7")
    await best.play("a1")
    await expect(row).to_contain_text("Your turn")
    await expect(row.locator(".stone")).to_have_count(3)
    await expect(featured.locator('.stone[data-point="a1"]')).to_be_attached()
    await inspect(visitor, "home")

    await featured.click()
    await visitor.sees_moves("h8 i9 a1")
    await best.play("b2")
    await visitor.sees_moves("h8 i9 a1 b2")


@pytest.mark.slow
async def test_the_first_move_of_the_daily_puzzle_is_made_on_the_home_page_and_carried_on(visit):
    visitor, adviser = await visit(), await visit()
    page = visitor.page
    await adviser.sees("Online: ")
    puzzle = await (await adviser.page.request.get("/api/v1/puzzles/daily")).json()
    hint = await adviser.page.request.post(f"/api/v1/puzzles/{puzzle['id']}/hint", data={"moves": []})
    point = (await hint.json())["point"]

    await expect(page.locator(".daily .placing")).to_be_visible()
    await page.mouse.click(*await visitor.where(point, board=".daily .board"))
    await expect(page.locator(".feedback.good")).to_contain_text(f"{point} is right")
    await expect(page).to_have_url("/puzzles/daily")
    await expect(page.locator(f'.stone[data-point="{point}"]')).to_be_attached()
