"""Two presses, 100 ms apart, must send what one press sends: on every button of every screen.

A feature joins with a module in `screens`, whose functions are marked `@screen`.
"""

import re
from importlib import import_module
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.machine import ROOT
from tests.support.sweep import SPY, Screen, Sweep
from tests.support.visitor import play

pytestmark = pytest.mark.asyncio(loop_scope="session")

COMPUTER = True
SCREENS = {
    f"{file.stem}.{name}": value
    for file in sorted(Path(__file__).with_name("screens").glob("*.py"))
    for name, value in vars(import_module(f"tests.browser.screens.{file.stem}")).items()
    if isinstance(value, Screen)
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SCREENS)
async def test_two_presses_send_what_one_does(server, visit, name):
    screen = SCREENS[name]
    visitor = await visit("/healthz", **screen.device)
    await visitor.page.add_init_script(SPY)
    visitor.page.on("dialog", lambda before_leaving: before_leaving.accept())
    found = await Sweep(server, visitor, screen).run()
    assert {button: sent for button, sent in found.items() if sent[0] != sent[1]} == {}
    assert screen.sends - found.keys() == set()


async def test_every_route_is_swept():
    routes = re.findall(r'<Route\s+path="(.*?)"', (ROOT / "client/web/src/app/App.tsx").read_text("utf-8"))
    assert set(routes) == {screen.route for screen in SCREENS.values()}


async def test_a_doubled_enter_acts_once_while_the_step_buttons_take_every_press(visit):
    player = await visit()
    page = player.page
    await player.press("Two on this device")
    await play([player], "h8 i9 h9 i8")
    await page.get_by_role("button", name="Previous move").click(click_count=3)
    await expect(page.locator(".stone")).to_have_count(1)

    await page.clock.install()
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 1"))
    await page.get_by_role("button", name="Resign").focus()
    for key in "Enter", "Enter", "Space":
        await page.keyboard.press(key)
    await page.clock.run_for(1000)
    await expect(page.get_by_role("button", name="Really resign?")).to_be_focused()
    await page.keyboard.press("Enter")
    await player.sees("By resignation")
