"""Profiles and the leaderboard: whose results they show, what they count, and keeping the place."""

import httpx
import pytest
from playwright.async_api import expect

from tests.support.looks import inspect
from tests.support.player import Match, Player
from tests.support.process import ServerProcess
from tests.support.site import PASSWORD

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]

LONG_NAME = "棋" * 32


@pytest.fixture
def server(sqlite_url, monkeypatch):
    monkeypatch.setenv("WUZI_RATE_LIMITS", "false")
    with ServerProcess(sqlite_url) as server:
        yield server


async def ada_wins(server, rated):
    """Ada beats one opponent once for each item of `rated`."""
    async with httpx.AsyncClient(base_url=server.url, trust_env=False) as http:
        sessions = [
            (await http.post("/api/v1/users", json={"name": name, "password": PASSWORD})).json()
            for name in ("Ada", LONG_NAME)
        ]
    ada, other = [await Player.connect(server.url, session) for session in sessions]
    for is_rated in rated:
        match = await Match.between(ada, other, "h8 i9", rated=is_rated)
        await other.ok("resign", game=match.id)
    for player in ada, other:
        await player.socket.close()


async def test_results_say_whose_they_are_and_what_they_count(server, visit):
    await ada_wins(server, [True, False, False])
    ada = await visit(f"/signin?next=/user/{LONG_NAME}")
    await ada.submit_account("Sign in", "Ada")
    results = ada.page.locator(".games strong")
    await expect(results).to_have_text([f"{LONG_NAME} lost"] * 3)
    await inspect(ada, "profile-of-an-opponent")
    await ada.follow("Your record against them: 3 won · 0 drawn · 0 lost")
    await expect(results).to_have_text(["You won"] * 3)
    await expect(ada.page.locator(".games .name")).to_have_text([f"vs {LONG_NAME}"] * 3)
    await ada.sees("Rated games, as on the leaderboard: 1 won · 0 drawn · 0 lost")
    await ada.sees("All games against other players, rated and casual")
    await ada.follow("Leaderboard")
    await expect(ada.page.locator("tr.mine")).to_contain_text("1 / 0 / 0")
    await ada.sees("Only rated games count here.")

    await ada.page.goto("/user/Ada?opponent=Computer-5")
    await ada.press("中文")
    await ada.sees("对手：电脑")


async def test_back_and_a_reload_keep_the_place_in_a_long_history(server, visit):
    await ada_wins(server, [False] * 30)
    visitor = await visit("/user/Ada")
    page = visitor.page
    await visitor.press("Show more")
    rows = page.locator(".games > a")
    await expect(rows).to_have_count(30)
    await rows.nth(24).scroll_into_view_if_needed()
    place = await page.evaluate("scrollY")
    await rows.nth(24).click()
    await visitor.sees_moves("h8 i9")
    for come_back in page.go_back, page.reload:
        await come_back()
        await expect(rows.nth(24)).to_be_in_viewport()
        assert await page.evaluate("scrollY") == place > 1000
