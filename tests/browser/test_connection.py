"""The page on a network that goes silent, and in several tabs."""

import json
import re

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.support.lossy_network import LossyNetwork
from tests.support.visitor import Visitor, by_color, play

pytestmark = pytest.mark.asyncio(loop_scope="session")

COUNT_TONES = """window.tones = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { window.tones++; start.call(this, at); };"""


@pytest_asyncio.fixture(loop_scope="session")
async def network(server):
    async with LossyNetwork(server.port).serving() as network:
        yield network


def replies_to(visitor, kind):
    """A list that grows by the server's reply to each request of a kind, on any of the page's sockets."""
    replies = []

    def follow(socket):
        asked = set()

        def sent(frame):
            if (request := json.loads(frame))["type"] == kind:
                asked.add(request.get("id"))

        def received(frame):
            if (reply := json.loads(frame)).get("id", "a push") in asked:
                replies.append(reply["type"])

        socket.on("framesent", sent)
        socket.on("framereceived", received)

    visitor.page.on("websocket", follow)
    return replies


@pytest.mark.slow
async def test_the_server_is_told_which_game_is_open_and_only_one_tab_jumps_and_sounds(visit):
    idle, opponent = await visit("/healthz"), await visit()
    await idle.page.context.add_init_script(COUNT_TONES)
    await idle.page.goto("/")
    await idle.choose("Casual")  # a page may sound once it has been used
    used = Visitor(await idle.page.context.new_page())
    used.problems, replies = idle.problems, replies_to(used, "attend")
    await used.page.goto("/")
    await used.press("Find an opponent")
    await opponent.press("Play")
    await play(await by_color(used, opponent), "h8 i9")
    assert replies == ["ok"]

    await expect(idle.page.get_by_role("link", name="Back to game")).to_be_visible()
    assert "/game/" not in idle.page.url
    assert await idle.page.evaluate("tones") == 0 < await used.page.evaluate("tones")


@pytest.mark.slow
async def test_a_game_goes_on_after_the_network_has_swallowed_everything(visit, network):
    shaky, steady = await visit("/healthz"), await visit()
    replies = replies_to(shaky, "attend")
    await shaky.page.goto(network.url)
    await shaky.press("Find an opponent")
    await steady.press("Play")
    black, white = await by_color(shaky, steady)
    await play([black, white], "h8 i9" if black is shaky else "h8 i9 j10")

    network.go_silent()
    await shaky.click("a1")
    await shaky.sees("Reconnecting…")
    await network.has_swallowed(b"GET /api/v1/ws")
    network.recover()
    await expect(steady.page.locator('.stone[data-point="a1"]')).to_be_attached()
    await play([steady, shaky], "a2 a3")
    assert replies == ["ok", "ok"]
    await expect(shaky.page.locator(".notice.offline")).to_have_count(0)
    await expect(steady.page.get_by_text("to come back")).to_have_count(0)


@pytest.mark.slow
@pytest.mark.parametrize(
    "lost", [b"GET /api/v1/me ", b"POST /api/v1/guests", b"GET /api/v1/catalog", b"GET /assets/en-"]
)
async def test_a_first_visit_gets_past_a_request_that_hangs(visit, network, lost):
    visitor = await visit("/healthz")
    network.swallow(lost)
    await visitor.page.goto(network.url, wait_until="commit")
    await network.has_swallowed(lost)
    network.recover()
    await visitor.press("Two on this device")
    await play([visitor], "h8")


@pytest.mark.slow
async def test_screens_that_were_opened_offline_recover_by_themselves(visit):
    visitor = await visit()
    page = visitor.page
    screens = ("History", "No finished games yet."), ("Leaderboard", "Nobody has finished a rated game")
    # The first time a screen's code is missing, and the second time only its data.
    for has_code in False, True:
        for link, content in screens:
            if has_code:
                await visitor.follow(link)
                await visitor.sees(content)
            await visitor.follow("Play")
            await visitor.sees("Online: ")
            await page.context.set_offline(True)
            await visitor.follow(link)
            await expect(page.get_by_role("main")).to_contain_text(
                re.compile("cannot be reached.*Trying again")
            )
            await page.context.set_offline(False)
            await visitor.sees(content)
