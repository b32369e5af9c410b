"""What the game screen tells people who may be looking elsewhere."""

import re

import pytest
from playwright.async_api import expect

from tests.support.player import Match
from tests.support.visitor import pair, play

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]

CLOCK = {"initial": 600, "increment": 0}
SKIP_TEN_MINUTES = (
    "() => { const now = performance.now.bind(performance); performance.now = () => now() + 600000; }"
)


async def test_a_pass_is_told_and_passing_back_warns_of_the_draw(scene):
    visitor, page = scene.visitor, scene.page
    match = await scene.match(await scene.me(), await scene.stranger("Bo"), "h8 i9 h9", rule="renju")
    await page.goto(f"/game/{match.id}")
    await visitor.sees("Waiting for Bo")
    await match.play("pass")
    await expect(page.locator(".game-notes")).to_have_text("Bo passed. If you pass too, the game is a draw.")
    await page.locator(".actions").get_by_role("button", name="Pass").click()
    await visitor.sees("Pass, and draw the game?")
    assert (await match.view())["result"] is None
    await visitor.press("Pass, and draw the game?")
    await visitor.sees("Both passed")


async def test_a_lapsed_request_is_told_to_both_and_the_focus_stays_in_the_panel(visit):
    black, white = await pair(visit)
    await play([black, white], "h8 i9 h9")
    await black.press("Undo")
    await white.sees("asks to take back h9.")
    await expect(black.page.locator(".panel")).to_be_focused()
    await play([white, black], "i8")
    await black.sees("Your request to undo has lapsed")
    await white.sees(re.compile("The request to undo from Guest-.* has lapsed"))

    # Each is told until they act, however soon the other does.
    await play([black, white], "a1")
    await expect(black.page.locator(".game-notes")).to_be_empty()
    await white.sees("has lapsed")

    await white.press("Undo")
    await black.press("Accept")
    await white.sees_moves("h8 i9 h9")
    await expect(black.page.locator(".panel")).to_be_focused()
    for visitor in black, white:
        await expect(visitor.page.locator(".game-notes")).to_be_empty()

    await black.page.get_by_label("Type a move").focus()
    await white.press("Resign")
    await white.press("Really resign?")
    for visitor in black, white:
        await expect(visitor.page.locator(".panel")).to_be_focused()
        await visitor.page.keyboard.press("Tab")
        await expect(visitor.page.get_by_role("button", name="Rematch")).to_be_focused()
    await black.press("Save")
    await black.page.get_by_role("dialog").get_by_role("button", name="SGF").click()
    await expect(black.page.get_by_role("button", name="Save")).to_be_focused()


async def test_leaving_the_screen_is_leaving_the_game_and_the_opponent_is_told(visit):
    black, white = await pair(visit)
    await play([black, white], "h8 i9")
    await black.follow("Learn")
    await white.sees(re.compile(r"has left, and has \d+ s to come back"))
    await expect(white.page.locator(".panel [role=status]")).to_contain_text("has left the game.")
    await black.page.go_back()
    await expect(white.page.locator(".panel [role=status]")).to_contain_text("is back.")
    await expect(white.page.locator(".countdown")).to_have_count(0)


async def test_chat_out_of_sight_shows_beside_the_opponent_until_it_is_read(scene):
    page = scene.page
    match = await scene.match(await scene.me(), await scene.stranger(), "h8 i9")
    await page.set_viewport_size({"width": 360, "height": 640})
    await match.white.ok("chat", game=match.id, text="Hello")
    await page.goto(f"/game/{match.id}")
    await expect(page.get_by_role("log")).to_contain_text("Hello")
    for text in "Are you there?", "Your move":
        await match.white.ok("chat", game=match.id, text=text)
    await expect(page.get_by_role("button", name="New chat messages: 2")).to_be_in_viewport(ratio=1)
    await scene.visitor.press("New chat messages: 2")
    await expect(page.get_by_text("Your move")).to_be_in_viewport()
    await expect(page.locator(".unread")).to_have_count(0)
    await match.white.ok("chat", game=match.id, text="At last")
    await scene.visitor.sees("At last")
    await expect(page.locator(".unread")).to_have_count(0)


@pytest.mark.parametrize(("moves", "kind"), [("h8 i9", "draw"), (Match.BLACK_WINS, "rematch")])
async def test_blocking_a_player_takes_their_offer_away(scene, moves, kind):
    page = scene.page
    match = await scene.match(await scene.me(), await scene.stranger(), moves)
    await match.white.ok("chat", game=match.id, text="Say yes")
    await match.white.ok("offer", game=match.id, kind=kind)
    await page.goto(f"/game/{match.id}")
    await expect(page.locator(".offers .offer")).to_have_count(1)
    await page.get_by_role("button", name="Report or block").first.click()
    await page.get_by_role("dialog").get_by_role("button", name="Block").click()
    await expect(page.locator(".offers .offer")).to_have_count(0)


async def test_with_the_server_down_the_clock_stands_and_then_waits_for_its_player(server, scene):
    visitor, page = scene.visitor, scene.page
    match = await scene.match(await scene.stranger("Bo"), await scene.me(), "h8 i9 h9", clock=CLOCK)
    await page.goto(f"/game/{match.id}")
    await visitor.sees("Your turn")
    server.stop()
    await visitor.sees("No connection, so the clock is shown as it last stood.")
    await page.evaluate(SKIP_TEN_MINUTES)
    await page.get_by_label("Numbers").check()  # draws the screen again
    await expect(page.locator(".stone .label")).to_have_count(3)
    await expect(page.locator(".near .clock")).to_have_text(re.compile("^09:"))
    await expect(page.locator(".near [role=alert]")).to_be_empty()

    server.start()
    await expect(page.get_by_text("No connection")).to_have_count(0)
    await play([visitor], "i8")
    await visitor.sees("The clock waits for Bo to come back.")
    await expect(page.locator(".far .clock.stopped")).to_be_visible()


async def test_spectators_are_told_of_a_rematch(scene):
    match = await scene.match(await scene.stranger(), await scene.stranger(), "h8 i9")
    await scene.page.goto(f"/game/{match.id}")
    await scene.visitor.sees("Watching")
    await match.white.ok("resign", game=match.id)
    for player in match.seats:
        await player.ok("offer", game=match.id, kind="rematch")
    await scene.visitor.sees("The players have begun a rematch.")
    await scene.visitor.follow("Go to the rematch")
    await scene.visitor.sees("Black to move")
