"""What the user meant holds when a request is refused, a tab closes, or strangers get in the way."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.support.line import Line
from tests.support.looks import inspect
from tests.support.stalls import locked
from tests.support.visitor import Visitor, play

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]

IS_UNCOVERED = """element => {
    const { left, right, bottom } = element.getBoundingClientRect();
    return [left + 9, right - 9].every(x => element.contains(document.elementFromPoint(x, bottom - 9)));
}"""


async def test_a_move_made_offline_is_sent_after_leaving_its_screen_or_reloading(visit):
    player, line = await Line.visit(visit)
    await player.press("Two on this device")
    await play([player], "h8")
    game = player.page.url
    await line.cut()
    await player.click("i9")
    await player.sees("Sending your move")
    await player.follow("Play")
    line.mend()
    await player.follow("Continue")
    await player.sees_moves("h8 i9")

    await line.cut()
    await player.click("j10")
    await player.sees("Sending your move")
    await player.page.goto("/healthz")
    line.mend()
    await player.page.goto(game)
    await player.sees_moves("h8 i9 j10")


async def test_a_cancel_made_offline_is_sent_by_another_tab(visit):
    host, line = await Line.visit(visit)
    await host.press("Invite by link")
    await host.sees("Send this link")
    other = Visitor(await host.page.context.new_page())
    await other.page.goto("/")
    await expect(other.page.locator(".mine")).to_have_count(1)
    await line.cut()
    await host.press("Cancel")
    await host.page.close()
    await expect(other.page.locator(".mine")).to_have_count(0)


async def test_a_return_to_a_game_that_is_refused_once_is_said_again(scene):
    refusals = ["rate_limited"]

    def relay(page):
        server = page.connect_to_server()

        def forward(text):
            request = json.loads(text)
            if request["type"] == "attend" and request["game"] and refusals:
                page.send(json.dumps({"type": "error", "id": request["id"], "code": refusals.pop()}))
            else:
                server.send(text)

        page.on_message(forward)

    await scene.page.route_web_socket(re.compile("/ws"), relay)
    me, opponent = await scene.me(), await scene.stranger()
    await scene.match(me, opponent, "h8 a1")
    await scene.page.goto("/learn")
    await me.socket.close()
    await scene.visitor.sees("Go back in")
    await scene.visitor.follow("Back to game")
    await opponent.until_event(lambda frame: frame["event"]["kind"] == "left")
    await opponent.until_event(lambda frame: frame["event"]["kind"] == "returned")
    assert refusals == []


async def test_strangers_challenges_cover_neither_the_board_nor_a_clock_on_a_phone(scene):
    page = scene.page
    match = await scene.match(await scene.me("Ada"), await scene.stranger(), "h8 a1")
    await page.goto(f"/game/{match.id}")
    await scene.visitor.sees("Your turn")
    for number in range(4):
        pest = await scene.stranger()
        challenge = await pest.ok("seek", opponent={"kind": "user", "name": "Ada"})
        await scene.visitor.sees(f"{pest.name} challenges you")
        if number < 2:
            await pest.ok("cancel", seek=challenge["seek"])
            await scene.visitor.sees(f"The challenge from {pest.name} was withdrawn")
    await expect(page.locator(".challenges .card")).to_have_count(2)
    await expect(page.locator(".notice")).to_have_count(0)
    await inspect(scene.visitor, "game-with-challenges")
    for width, height in (360, 640), (844, 390):
        await page.set_viewport_size({"width": width, "height": height})
        await expect(page.get_by_role("button", name="Decline").first).to_be_in_viewport(ratio=1)
        for part in ".board", ".near .clock", ".far .clock":
            assert await page.locator(part).evaluate(IS_UNCOVERED), (part, width)


async def test_a_double_click_sets_up_one_stone(visit):
    visitor = await visit("/analysis")
    await visitor.press("Set up")
    await visitor.sees("Stones to add")
    await visitor.page.mouse.dblclick(*await visitor.where("h8"))
    await visitor.page.mouse.click(*await visitor.where("a1"))
    await expect(visitor.page.locator(".stone")).to_have_count(2)


async def test_while_the_database_is_locked_the_clocks_stand_and_the_page_says_why(server, scene):
    visitor, page = scene.visitor, scene.page
    match = await scene.match(await scene.me(), await scene.stranger(), "h8 a1")
    await page.goto(f"/game/{match.id}")
    await visitor.sees("Your turn")
    server.quiet = False
    with locked(server.database_url):
        await visitor.click("i9")
        await visitor.sees("The server cannot store moves just now")
        await expect(page.locator(".near .clock.stopped")).to_be_visible()
    await visitor.sees_moves("h8 a1 i9")
    await expect(page.locator(".clock.stopped")).to_have_count(0)


async def test_another_games_bar_leaves_the_board_and_both_clocks_on_the_screen(scene):
    me, page = await scene.me(), scene.page
    first, _ = [await scene.match(me, await scene.stranger(), "h8 a1") for _ in range(2)]
    await page.goto(f"/game/{first.id}")
    await scene.visitor.sees("Back to game")
    for width, height in (1280, 800), (844, 390), (360, 640):
        await page.set_viewport_size({"width": width, "height": height})
        for part in ".board", ".near .clock", ".far .clock":
            await expect(page.locator(part)).to_be_in_viewport(ratio=0.99)

    assert (await page.request.post("/api/v1/me/logout-everywhere")).ok
    await scene.visitor.sees("Your timed game is still running")
