import json
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.visitor import by_color, pair, play
from wuzi import records

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<img src=x onerror=alert(1)> & <b>hi</b>"


async def say(visitor, text):
    await visitor.page.get_by_label("Say something kind").fill(text)
    await visitor.page.keyboard.press("Enter")


@pytest.mark.slow
async def test_the_home_page_leads_to_a_game_whose_chat_stays_text_and_can_be_muted_and_blocked(visit):
    black, white = await pair(visit)
    await play([black, white], "h8")
    fan = await visit()
    await fan.sees("Online: ")
    await fan.page.locator("a.featured").click()
    await fan.sees("Spectators")
    await say(fan, "play i9")
    await fan.sees("play i9")
    await say(black, MARKUP)
    await expect(white.page.locator(".lines bdi")).to_have_text([MARKUP])
    await expect(fan.page.locator(".lines bdi")).to_have_text(["play i9"])

    await white.page.get_by_label("Show chat").uncheck()
    await expect(white.page.get_by_role("log")).to_have_count(0)
    await white.page.get_by_label("Show chat").check()
    await white.page.get_by_role("button", name="Report or block").first.click()
    await white.page.get_by_role("dialog").get_by_role("button", name="Block").click()
    await expect(white.page.locator(".lines bdi")).to_have_count(0)
    await white.press("Abort")
    await black.press("Rematch")
    await black.sees("cannot play each other")
    await white.follow("Settings")
    await white.press("Unblock")
    await expect(white.page.get_by_text("Blocked players")).to_have_count(0)


@pytest.mark.slow
async def test_a_profile_and_the_account_settings(visit):
    ada, bo = await visit(), await visit()
    for visitor, name in (ada, "Ada"), (bo, "Bo"):
        await visitor.register(name)
        await visitor.choose("Rated")
        await visitor.press("Find an opponent")
    await play(await by_color(ada, bo), "h8 i9")
    await bo.press("Resign")
    await bo.press("Really resign?")
    await ada.sees("Rating +162")

    await ada.follow("Bo")
    await ada.sees("Your record against them: 1 won · 0 drawn · 0 lost")
    await expect(ada.page.get_by_role("img", name="went from 1500 to 1338")).to_be_visible()
    await expect(ada.page.locator(".games .diagram .stone")).to_have_count(2)
    await ada.page.get_by_label("Result").select_option("Won")
    await ada.sees("No games match.")

    await bo.follow("Settings")
    async with bo.page.expect_download() as download:
        await bo.follow("Download my games")
    saved = Path(await (await download.value).path())
    assert next(records.read(saved.read_bytes())).moves == ["h8", "i9"]  # noqa: ASYNC240
    await bo.page.get_by_label("Current password").fill("correct horse")
    await bo.page.get_by_label("New password").fill("battery staple")
    await bo.press("Change password")
    await bo.sees("Your password is changed")
    await bo.page.get_by_label("Your password, to confirm").fill("battery staple")
    await bo.press("Delete my account")
    await bo.press("Delete")
    await expect(bo.page.get_by_role("banner")).to_contain_text("Guest-")

    await ada.follow("History")
    await ada.sees("vs Deleted user")
    await ada.follow("Settings")
    await ada.press("Sign out everywhere")
    await expect(ada.page.get_by_role("banner")).to_contain_text("Guest-")


@pytest.mark.slow
async def test_learning_in_both_languages_and_choosing_a_theme(visit):
    visitor = await visit("/learn")
    topics = (
        ("Rules", 2),
        ("Shapes", 6),
        ("Winning", 2),
        ("Fouls", 7),
        ("Opening terms", 6),
        ("26 openings", 26),
        ("Openings", 9),
    )
    for topic, boards in topics:
        await visitor.follow(topic)
        await expect(visitor.page.locator("article .board")).to_have_count(boards)
    await visitor.follow("Puzzles")
    await visitor.sees("This server has no puzzles")
    await visitor.page.go_back()
    await visitor.press("中文")
    await visitor.sees("塔拉山口-10")
    await visitor.follow("对弈")
    await visitor.choose("连珠 RIF")
    await visitor.follow("查看图解")
    await expect(visitor.page.get_by_text("黑方为第五手提出两个候选点（打点）")).to_be_in_viewport()

    await visitor.follow("设置")
    await visitor.choose("深色")
    await visitor.page.reload()
    await expect(visitor.page.locator("body")).to_have_css("background-color", "rgb(24, 23, 21)")


async def test_a_first_visit_is_small_asks_no_other_host_and_can_be_installed(server, whole_browser, visit):
    visitor = await visit("/healthz", browser=whole_browser)
    page, requests = visitor.page, []
    page.on("request", lambda request: requests.append(request))
    await page.goto("/")
    await visitor.sees("Online: ")
    await page.wait_for_load_state("networkidle")
    assert [request.url for request in requests if not request.url.startswith(server.url)] == []
    sizes = [await request.sizes() for request in requests]
    assert 20_000 < sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) <= 100_000

    tools = await page.context.new_cdp_session(page)
    errors = (await tools.send("Page.getInstallabilityErrors"))["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    manifest = json.loads((await tools.send("Page.getAppManifest"))["data"])
    for icon in manifest["icons"]:
        assert (await page.request.get(icon["src"])).headers["content-type"] == "image/png"


@pytest.mark.slow
async def test_an_announcement_stays_text_and_hides_no_clock(server, visit):
    black, _ = await pair(visit)
    server.announce(MARKUP)
    await black.sees(MARKUP)
    for width, height in (1280, 720), (1024, 768), (1920, 1080), (390, 800):
        await black.page.set_viewport_size({"width": width, "height": height})
        for clock in black.page.locator(".near .clock"), black.page.locator(".far .clock"):
            assert await clock.evaluate(
                """clock => {
                    const { x, y, width, height } = clock.getBoundingClientRect();
                    return clock.contains(document.elementFromPoint(x + width / 2, y + height / 2));
                }"""
            ), width
    await black.press("Close")
    await expect(black.page.get_by_text(MARKUP)).to_have_count(0)
