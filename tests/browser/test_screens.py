import pytest
from playwright.async_api import expect

from tests.support.looks import inspect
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
