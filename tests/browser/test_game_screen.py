import re

import pytest
from playwright.async_api import expect

from tests.support.line import Line
from tests.support.visitor import pair, play

pytestmark = pytest.mark.asyncio(loop_scope="session")

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LISTEN = """() => {
    window.pitches = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) {
        pitches.push(this.frequency.value);
        start.call(this, at);
    };
}"""


async def alone(visit, moves, **options):
    player = await visit(**options)
    await player.press("Two on this device")
    await play([player], moves)
    return player


async def heard(visitor):
    return await visitor.page.evaluate("pitches.splice(0)")


@pytest.mark.slow
async def test_the_marks_the_numbers_and_stepping_through_the_moves(visit):
    player = await alone(visit, "h8 a1 i8 a2")
    page = player.page
    await page.locator(".status").hover()
    await page.mouse.down()  # a drag that ends on the board is no click
    await page.mouse.move(*await player.where("n5"))
    await page.mouse.up()
    await page.mouse.move(*await player.where("c3"))
    await expect(page.locator(".ghost")).to_be_visible()
    await page.get_by_label("Numbers").check()
    await expect(page.locator(".stone .label")).to_have_text(["1", "2", "3", "4"])
    await page.get_by_label("Coordinates").uncheck()
    await expect(page.locator(".coordinates")).to_have_count(0)

    await player.press("a1")
    await expect(page.locator(".stone")).to_have_count(2)
    await page.keyboard.press("ArrowRight")
    await expect(page.locator(".stone")).to_have_count(3)
    await expect(page.locator(".board.placing")).to_have_count(0)
    await player.press("Latest move")
    await play([player], "j8 a3 k8 a4 l8")
    await expect(page.locator(".board .line")).to_be_attached()
    await player.follow("Review")
    await expect(page.locator(".analysis .line")).to_be_attached()


async def test_ones_own_stone_is_there_before_the_next_frame(visit):
    player = await alone(visit, "h8")
    x, y = await player.where("i9")
    click_and_look = """([clientX, clientY]) => new Promise(resolve => {
        for (const kind of ["pointerdown", "pointerup"])
            document.querySelector(".board").dispatchEvent(new PointerEvent(kind, {clientX, clientY}));
        requestAnimationFrame(() => resolve(document.querySelectorAll(".stone, .unconfirmed").length));
    })"""
    assert await player.page.evaluate(click_and_look, [x, y]) == 2


async def test_ones_own_stone_stays_between_the_reply_and_the_event(visit):
    player, line = await Line.visit(visit)
    await player.press("Two on this device")
    await play([player], "h8")
    with line.holding_events():
        await player.click("i9")
        await expect(player.page.locator(".unconfirmed")).to_be_attached()
        # A move is stored for sending again only until its reply.
        await player.page.wait_for_function("() => !JSON.stringify(localStorage).includes('i9')")
        assert await player.page.locator(".unconfirmed").count() == 1
        assert await player.page.locator(".board.placing").count() == 0
    await player.sees_moves("h8 i9")
    await expect(player.page.locator(".unconfirmed")).to_have_count(0)


@pytest.mark.slow
async def test_undo_redo_and_changing_sides_in_a_game_that_waits_out_a_restart(server, visit):
    player = await visit()
    await player.choose("No clock")
    await player.press("Two on this device")
    await play([player], "h8 i9")
    await player.press("Undo")
    await player.sees_moves("h8")
    await player.follow("Play")
    server.stop()
    server.start()
    await player.page.reload()
    await player.follow("Continue")
    await player.press("Redo")
    await player.sees_moves("h8 i9")
    await player.press("Change sides")
    await expect(player.page.locator(".player.near .disc")).to_have_attribute("aria-label", "White")
    await expect(player.page.locator(".panel [role=status]")).to_have_text("The players have changed sides.")


@pytest.mark.slow
async def test_each_happening_has_its_own_sound_until_muted(visit):
    black, white = await pair(visit)
    for visitor in black, white:
        await visitor.page.evaluate(LISTEN)
    await play([black, white], "h8 i9")
    move = await heard(black)
    await black.press("Undo")
    await white.press("Accept")
    await black.sees_moves("")
    undo = await heard(black)
    await heard(white)
    await white.press("Resign")
    await white.press("Really resign?")
    await black.sees("You win")
    await white.sees("By resignation")
    sounds = [move, undo, await heard(black), await heard(white)]
    assert all(sounds)
    assert len(set(map(tuple, sounds))) == 4

    await black.page.get_by_label("Sound").uncheck()
    await black.press("Rematch")
    await white.press("Accept")
    await play([white, black], "h8")
    assert await heard(black) == []


@pytest.mark.slow
async def test_low_time_is_shown_sounded_and_spoken_and_the_tab_signals_the_turn(visit):
    black, white = await pair(visit)
    await black.page.evaluate(LISTEN)
    await play([black, white], "h8")
    await expect(white.page).to_have_title("● Your turn · Wuzi")
    await expect(black.page).to_have_title(re.compile("^Waiting for"))
    await play([white, black], "i9")
    await heard(black)
    await black.page.evaluate(
        "() => { const now = performance.now.bind(performance); performance.now = () => now() + 585000; }"
    )
    await expect(black.page.locator(".near .clock.low")).to_be_visible()
    await expect(black.page.get_by_role("alert").last).to_have_text("Your time is running out.")
    await black.page.wait_for_function("() => pitches.length > 0")

    # Coming back to the tab asks the server again, which puts the clock right.
    await black.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(black.page.locator(".near .clock")).to_have_text(re.compile("^09:"))


@pytest.mark.slow
async def test_a_whole_game_by_touch_on_a_small_phone_where_scrolling_places_nothing(visit):
    player = await visit(**PHONE)
    page = player.page
    await page.get_by_role("button", name="Two on this device").tap()
    await player.sees("Black to move")
    for part in ".far .clock", ".board", ".near .clock", ".actions":
        await expect(page.locator(part)).to_be_in_viewport(ratio=1)

    x, y = await player.where("h8")
    await page.touchscreen.tap(x, y)
    await expect(page.locator(".ghost")).to_be_visible()
    touch = await page.context.new_cdp_session(page)
    for kind, drop in ("touchStart", 0), ("touchMove", 30), ("touchMove", 90), ("touchEnd", None):
        points = [] if drop is None else [{"x": x, "y": y - drop}]
        await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    await page.wait_for_function("() => scrollY > 0")
    await page.reload()
    await player.sees("Black to move")
    await player.sees_moves("")

    await page.evaluate("scrollTo(0, 0)")
    for point in ["h8", "a1", "i8", "a2", "j8", "a3", "k8", "a4", "l8"]:
        for then in ".tip", f'.stone[data-point="{point}"]':
            await page.touchscreen.tap(*await player.where(point))
            await expect(page.locator(then)).to_be_attached()
    await player.sees("Black wins")


async def test_a_whole_game_by_keyboard_with_what_a_screen_reader_is_told(visit):
    player = await visit()
    page = player.page

    async def tab_to(locator):
        await expect(locator).to_be_enabled()
        for _ in range(60):
            await page.keyboard.press("Tab")
            if await locator.evaluate("element => element === document.activeElement"):
                return
        raise AssertionError(f"the keyboard cannot reach {locator}")

    await tab_to(page.get_by_role("button", name="Two on this device"))
    await page.keyboard.press("Enter")
    await tab_to(page.get_by_role("application"))
    await page.keyboard.press("ArrowUp")
    await expect(page.locator(".board [aria-live]")).to_have_text("h8, empty")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("cell", name="h8, Black")).to_be_attached()

    await tab_to(page.get_by_label("Type a move"))
    for ply, point in enumerate(["a1", "I8", "ａ２", "j8", "a3", "k 8", "a4", "l8"], 2):
        await page.keyboard.type(point)
        await page.keyboard.press("Enter")
        await expect(page.locator(".stone")).to_have_count(ply)
    await expect(page.locator(".panel [role=status]")).to_have_text("Black: l8")
    await expect(page.locator(".status [aria-live]")).to_have_text("Black winsFive in a row")
