"""A person at a browser."""

import os
import re
import shutil

from playwright.async_api import expect

from tests.support.machine import missing
from tests.support.player import PATIENCE

expect.set_options(timeout=1000 * PATIENCE)

# The home page has boards too, and is still there just after a game has been asked for.
BOARD = ".board:not(.home *)"

_HEADER_IS_WHOLE = """() => (document.querySelector(".top .bell") || !document.querySelector(".offline"))
    && [...document.querySelectorAll(".top > nav a:not(.folded)")]
        .every((tab, _, [first]) => tab.offsetTop === first.offsetTop)"""

_MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


async def launch(playwright, *, whole=False):
    """Chromium's headless shell draws the same pages for a third of the work, having no toolbars to draw.

    It lacks what the browser does around a page, such as installing it. For that, ask for the `whole` one.
    """
    names = [os.environ.get("WUZI_TEST_CHROMIUM", "")]
    names += [] if whole else ["chromium-headless-shell"]
    names += ["chromium", "chromium-browser", "google-chrome", _MAC_CHROME]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        missing("Chromium", "Install it (apt install chromium), or set WUZI_TEST_CHROMIUM to its path.")
    return await playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


class Visitor:
    def __init__(self, page):
        self.page = page
        page.set_default_timeout(1000 * PATIENCE)
        self.problems = []
        page.on("pageerror", lambda error: self.problems.append(error.stack or error.message))
        page.on("console", self._on_console)

    @classmethod
    async def arrive(cls, browser, url, path="/", **options):
        options = {"reduced_motion": "reduce"} | options  # or a pulsing dot is drawn 60 times a second
        visitor = cls(await (await browser.new_context(base_url=url, **options)).new_page())
        await visitor.page.goto(path)
        return visitor

    def _on_console(self, message):
        # Chromium itself logs every refused request, and tests cause some on purpose.
        network = re.match(r"Failed to load resource|WebSocket connection to", message.text)
        if message.type in ("error", "warning") and not network:
            self.problems.append(message.text)

    async def press(self, name):
        await (await self._reach("button", name)).click()

    async def follow(self, name):
        await (await self._reach("link", name)).first.click()

    async def _reach(self, role, name):
        """A link or a button. The header's menu is opened if it is only in there."""
        shown = self.page.get_by_role(role, name=name, exact=True)
        folded = self.page.locator("#menu").get_by_role(role, name=name, exact=True, include_hidden=True)
        await shown.or_(folded).first.wait_for(state="attached")
        if await self.page.locator(".top > nav").locator(shown).count():
            # The user's name and bell come with the connection, and may push a tab into the menu.
            await self.page.wait_for_function(_HEADER_IS_WHOLE)
        if await folded.count() and not await shown.count():
            await self.page.locator("[aria-controls=menu]").click()
        return shown

    async def customize(self):
        """Unfold the home page's settings, unless they are open."""
        button = self.page.locator(".new-game .custom")
        if await button.get_attribute("aria-expanded") == "false":
            await button.click()
        await expect(button).to_have_attribute("aria-expanded", "true")

    async def choose(self, *names):
        """On the home page, the choices are behind "Custom"."""
        for name in names:
            choice = self.page.get_by_role("radio", name=name, exact=True)
            await choice.or_(self.page.locator(".new-game")).first.wait_for(state="attached")
            if await self.page.evaluate("location.pathname") == "/":
                await self.customize()
            await choice.check()

    async def sees(self, text):
        await expect(self.page.get_by_text(text).first).to_be_visible()

    async def submit_account(self, button, name, password="correct horse"):
        await self.page.get_by_label("Name", exact=True).fill(name)
        await self.page.get_by_label("Password").fill(password)
        await self.press(button)

    async def register(self, name):
        await self.follow("Register to play rated games.")
        await self.submit_account("Register", name)
        await expect(self.page.get_by_role("banner")).to_contain_text(name)

    async def color(self):
        return await self.page.locator(".player.near .disc").get_attribute("aria-label")

    async def where(self, point, size=15, board=BOARD):
        """A point's place in the window, measured from the lines as they are drawn."""
        # Locators wait by themselves for the guard against double presses. A click at a place does not.
        await self.page.wait_for_function("() => !document.documentElement.dataset.pressed")
        box = await self.page.evaluate(
            "board => document.querySelector(`${board} .edge`).getBoundingClientRect().toJSON()", board
        )
        step = box["width"] / (size - 1)
        return box["x"] + step * (ord(point[0]) - ord("a")), box["y"] + step * (size - int(point[1:]))

    async def click(self, point):
        await expect(self.page.locator(f"{BOARD}.placing")).to_be_visible()
        await self.page.mouse.click(*await self.where(point))

    async def tap(self, point):
        """On a touch screen the first tap aims, and the second plays."""
        await expect(self.page.locator(f"{BOARD}.placing")).to_be_visible()
        for then in ".tip", f'.stone[data-point="{point}"]':
            await self.page.touchscreen.tap(*await self.where(point))
            await expect(self.page.locator(then)).to_be_attached()

    async def sees_moves(self, moves):
        await expect(self.page.locator(".moves li:not(.opening-choice)")).to_have_text(moves.split())
        stones = await self.page.locator(".stone").evaluate_all(
            "all => all.map(stone => stone.dataset.point)"
        )
        assert stones == [move for move in moves.split() if move != "Pass"]


async def by_color(first, second):
    return (first, second) if await first.color() == "Black" else (second, first)


async def pair(visit):
    first, second = await visit(), await visit()
    await first.press("Find an opponent")
    await second.press("Play")
    return await by_color(first, second)


async def play(visitors, moves):
    """Play moves in turn, starting with the first visitor."""
    for index, point in enumerate(moves.split()):
        await visitors[index % len(visitors)].click(point)
        for visitor in visitors:
            await expect(visitor.page.locator(f'.stone[data-point="{point}"]')).to_be_attached()
