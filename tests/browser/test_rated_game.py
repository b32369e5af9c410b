import re

import pytest
from playwright.async_api import expect

from tests.support.visitor import by_color, play

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.usefixtures("database_url")
@pytest.mark.parametrize(
    "database_url", [pytest.param("sqlite", marks=pytest.mark.slow), "postgresql"], indirect=True
)
async def test_two_people_play_a_rated_game_and_find_it_after_a_restart(server, visit):
    ada, sage = await visit(), await visit()
    for visitor, name in (ada, "Ada"), (sage, "棋圣"):
        await visitor.register(name)
        await visitor.choose("Rated", "5+3")
        await visitor.press("Find an opponent")
    black, white = await by_color(ada, sage)
    winner, loser = ("Ada", "棋圣") if black is ada else ("棋圣", "Ada")
    await expect(black.page.get_by_role("timer")).to_have_text(["05:00", "05:00"])

    await play([black, white], "h8 h9 a1 g9")
    await expect(black.page.locator(".near .clock")).not_to_have_text("05:00")
    await black.press("Undo")
    await white.sees(f"{winner} asks to take back a1, g9.")
    await white.press("Accept")
    for visitor in black, white:
        await visitor.sees_moves("h8 h9")

    await play([black, white], "i8 i9 j8 j9 k8 k9 l8")
    await black.sees("You win")
    await white.sees(f"{winner} wins")
    await expect(white.page.locator(".player.near")).to_contain_text("−162")

    server.stop()
    await black.sees("Reconnecting…")
    server.start()
    await white.page.reload()
    await white.follow("History")
    game = white.page.locator(".games a")
    await expect(game).to_have_text(
        re.compile(f"{winner}Freestyle · 5\\+3 · Rated.*You lost −162Five in a row · 9 moves")
    )
    await game.click()
    await white.sees_moves("h8 h9 i8 i9 j8 j9 k8 k9 l8")

    await black.follow("Leaderboard")
    await expect(black.page.locator("tbody tr")).to_have_text(
        [f"1{winner}1662?1 / 0 / 0", f"2{loser}1338?0 / 0 / 1"]
    )
