"""Who the page takes its user to be: with several tabs, and when a name changes."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from playwright.async_api import expect

from tests.support.player import PATIENCE
from tests.support.visitor import Visitor, pair, play

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def two_tabs(visit):
    """Two tabs that share their cookies and have no user yet. As over plain HTTP, there are no Web Locks."""
    first = await visit("/healthz")
    await first.page.context.add_init_script("delete Navigator.prototype.locks")
    second = Visitor(await first.page.context.new_page())
    second.problems = first.problems
    return first, second


class HeldRequest:
    """A tab's next request to a route, which goes no further until the test releases it."""

    @classmethod
    async def trap(cls, tab, path):
        held = cls()
        held._page, held._routes, held._done = tab.page, asyncio.Queue(), asyncio.Queue()
        for ending in "requestfinished", "requestfailed":  # it fails if the page has aborted it
            tab.page.on(ending, lambda request: held._done.put_nowait(request))
        await tab.page.route(f"**/api/v1{path}", lambda route: held._routes.put_nowait(route), times=1)
        return held

    async def made(self):
        self.route = await asyncio.wait_for(self._routes.get(), PATIENCE)

    async def release(self, answer=None):
        """Send the request on, or give it that answer, and wait until the page is done with it."""
        await (self.route.fulfill(response=answer) if answer else self.route.continue_())
        async with asyncio.timeout(PATIENCE):
            while await self._done.get() is not self.route.request:
                pass
        await self._page.evaluate("fetch('/healthz').then(() => {})")


async def name_in_cookie(tab):
    return (await (await tab.page.request.get("/api/v1/me")).json())["user"]["name"]


async def all_show(name, *tabs):
    for tab in tabs:
        await expect(tab.page.get_by_role("banner")).to_contain_text(name)
        await expect(tab.page.locator(".notice.offline")).to_have_count(0)


async def test_tabs_that_become_guests_at_the_same_moment_agree_on_one(visit):
    """The first tab's guest loses the cookie, and an answer that still names it arrives last."""
    first, second = await two_tabs(visit)
    first_guest, second_guest = [await HeldRequest.trap(tab, "/guests") for tab in (first, second)]
    for tab, guest in (first, first_guest), (second, second_guest):
        await tab.page.goto("/")
        await guest.made()

    who_am_i = await HeldRequest.trap(first, "/me")
    await first_guest.release()
    await who_am_i.made()
    stale = await who_am_i.route.fetch()
    await second_guest.release()
    name = await name_in_cookie(first)
    await all_show(name, first, second)

    await who_am_i.release(stale)
    assert name != (await stale.json())["user"]["name"]
    for tab in first, second:
        assert name in await tab.page.get_by_role("banner").inner_text()


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/me", "/guests"])
async def test_a_slow_tab_does_not_replace_a_guest_who_is_already_playing(visit, path):
    slow, quick = await two_tabs(visit)
    late = await HeldRequest.trap(slow, path)
    await slow.page.goto("/")
    await late.made()
    nobody = await late.route.fetch() if path == "/me" else None

    await quick.page.goto("/")
    await quick.press("Two on this device")
    await play([quick], "h8")
    name = await name_in_cookie(quick)
    await all_show(name, slow)
    await late.release(nobody)

    await play([quick], "i9")
    assert await name_in_cookie(quick) == name
    await all_show(name, slow, quick)


def rename(server, old, new):
    """As an operator would, on SQLite."""
    with closing(sqlite3.connect(server.database_url.removeprefix("sqlite:///"))) as database, database:
        database.execute(
            "INSERT INTO commands (command, target, argument) VALUES ('rename', ?, ?)", [old, new]
        )


async def say(visitor, text):
    await visitor.page.get_by_label("Say something kind").fill(text)
    await visitor.page.keyboard.press("Enter")
    await visitor.sees(text)


@pytest.mark.slow
async def test_a_player_who_is_renamed_in_mid_game_keeps_their_seat_lines_and_seeks(server, visit):
    black, white = await pair(visit)
    await play([black, white], "h8 i9")
    game = black.page.url
    await say(black, "Hello")
    rename(server, await name_in_cookie(black), "Lovelace")
    await all_show("Lovelace", black)
    await expect(white.page.locator(".player.far")).to_contain_text("Lovelace")
    await expect(white.page.get_by_role("log")).to_contain_text("Lovelace Hello")

    await black.follow("Play")
    await black.press("Find an opponent")
    await black.press("Start another")
    await expect(black.page.locator(".new-game .mine")).to_have_count(1)
    await black.press("Cancel")
    await black.follow("Continue")
    await play([black, white], "j10 k11")
    await say(black, "Still me")
    await expect(black.page.get_by_role("log")).to_contain_text("Lovelace")
    await expect(black.page.get_by_role("button", name="Report or block")).to_have_count(0)
    await expect(white.page.get_by_role("button", name="Report or block")).to_have_count(2)

    # White registers in another tab while the game stays open in this one.
    tab = Visitor(await white.page.context.new_page())
    await tab.page.goto("/")
    await tab.register("Babbage")
    await all_show("Babbage", white)
    assert white.page.url == game
    await play([black, white], "a1 a2")

    # A profile that is open follows its user to the new name.
    await black.follow("Babbage")
    await expect(black.page.get_by_role("heading", name="Babbage")).to_be_visible()
    await black.follow("History")
    await expect(black.page.get_by_role("heading", name="Lovelace")).to_be_visible()
    rename(server, "Lovelace", "Ada")
    await expect(black.page).to_have_url("/user/Ada")
