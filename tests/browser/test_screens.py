import pytest
from playwright.async_api import expect

from tests.support.looks import inspect
from tests.support.scene import Scene
from tests.support.visitor import by_color, play

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.slow
async def test_the_screens_around_a_game(visit):
    ada, sage, fan = await visit(), await visit(), await visit()
    for visitor, name in (ada, "Ada"), (sage, "棋圣"):
        await visitor.register(name)
        await visitor.choose("Rated")
        await visitor.press("Find an opponent")
    black, white = await by_color(ada, sage)
    await play([black, white], "h8 h9 i8 g9 j8 g8 i9 i10")
    await white.page.get_by_label("Say something kind").fill("Good luck! 加油")
    await white.page.keyboard.press("Enter")
    await white.press("Undo")
    await black.sees("asks to take back")
    await inspect(black, "game")
    await fan.sees("Games to watch")
    await inspect(fan, "lobby")

    await play([black, white], "k8 a1 l8")
    await black.sees("You win")
    await inspect(black, "result")
    await white.follow("History")
    await expect(white.page.locator(".chart polyline")).to_be_attached()
    await inspect(white, "profile")
    for link, text in ("Leaderboard", "1662?"), ("Settings", "Change password"):
        await white.follow(link)
        await white.sees(text)
        if link == "Settings":
            await white.page.get_by_label("A new bot's name").fill("小五")
            await white.press("Create bot")
            await white.sees("it is shown only once")
        await inspect(white, link.lower())
    await white.press("Revoke")
    await expect(white.page.get_by_text("Token made")).to_have_count(0)
    await white.page.get_by_role("link", name="小五").click()
    await white.sees("Run by")


PHONES = [(844, 390), (932, 430), (667, 375), (568, 320), (360, 640)]
# Whether an element is wholly in the window, and its middle is what a finger there would touch.
IS_REACHABLE = """element => {
    const {left, top, right, bottom} = element.getBoundingClientRect();
    return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight
        && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
}"""


@pytest.mark.slow
async def test_a_phone_either_way_up_shows_the_board_the_clocks_and_an_offer_with_the_widest_names(
    server, visit
):
    async with Scene(server, await visit("/healthz", has_touch=True)) as scene:
        page, clock = scene.page, {"initial": 3600, "increment": 0}
        me, opponent = await scene.me("棋" * 32), await scene.stranger("W" * 32)
        match = await scene.match(opponent, me, "h8 i9 h9 i8 h10", rule="renju", clock=clock)
        await page.goto(f"/game/{match.id}")
        await scene.visitor.sees("Your turn")
        await opponent.ok("offer", game=match.id, kind="undo")
        await scene.visitor.sees("asks to take back")
        for width, height in PHONES:
            await page.set_viewport_size({"width": width, "height": height})
            await page.evaluate("scrollTo(0, 0)")
            for part in (
                ".board",
                ".far .clock",
                ".near .clock",
                ".offer .primary",
                ".offer button:last-child",
            ):
                assert await page.locator(part).evaluate(IS_REACHABLE), (width, height, part)
            board = await page.locator(".board").bounding_box()
            assert board["width"] >= 0.85 * min(width, height)
            assert await page.evaluate("document.documentElement.scrollWidth") <= width
        await inspect(scene.visitor, "long-names")

        await page.set_viewport_size({"width": 844, "height": 390})
        await scene.visitor.press("Decline")
        for then in ".tip", '.stone[data-point="o1"]':
            await page.touchscreen.tap(*await scene.visitor.where("o1"))
            await expect(page.locator(then)).to_be_attached()
        for button in await page.locator(".actions button, .steps button").all():
            assert await button.evaluate(IS_REACHABLE), await button.inner_text()
        await inspect(scene.visitor, "long-names-waiting")


@pytest.mark.slow
async def test_the_other_screens(visit):
    visitor = await visit()
    await visitor.choose("Gomoku")
    await visitor.press("Invite by link")
    await visitor.sees("Invite a friend")
    await inspect(visitor, "invite")
    friend = await visit(visitor.page.url)
    await friend.sees("invites you to play")
    await inspect(friend, "invited")

    await visitor.follow("Play")
    await visitor.press("Two on this device")
    await play([visitor], "h8 i9 j7")
    await inspect(visitor, "opening")
    await expect(visitor.page.locator(".near .clock")).to_be_in_viewport(ratio=1)
    for screen, path, text in [
        ("learn", "/learn/shapes", "Four-three"),
        ("register", "/register", "At least 8"),
        ("missing", "/game/nothing", "no such game"),
    ]:
        await visitor.page.goto(path)
        await visitor.sees(text)
        await inspect(visitor, screen)
