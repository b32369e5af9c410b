import pytest
from playwright.async_api import expect

from tests.support.looks import inspect

pytestmark = pytest.mark.asyncio(loop_scope="session")

# The labels of the tabs in the row and in the menu, once the row has settled with nothing cut off.
ONE_ROW = """() => {
    const tabs = [...document.querySelectorAll(".top > nav a")];
    const shown = tabs.filter(tab => tab.checkVisibility({visibilityProperty: true}));
    const row = document.querySelector(".top > nav").getBoundingClientRect();
    const isWhole = tab => tab.getBoundingClientRect().bottom <= row.bottom
        && tab.getBoundingClientRect().right <= row.right;
    const labels = links => [...links].map(link => link.textContent);
    return shown.every(isWhole) && shown.length === tabs.filter(isWhole).length && {
        all: labels(tabs),
        reachable: labels([...shown, ...document.querySelectorAll("#menu a")]),
        height: document.querySelector(".top").offsetHeight,
        width: document.documentElement.scrollWidth,
    };
}"""


@pytest.mark.slow
async def test_the_header_is_one_row_and_its_menu_holds_the_rest(scene):
    visitor, page = scene.visitor, scene.page
    await scene.me("棋" * 32)
    await page.goto("/learn")
    await visitor.sees("棋" * 32)
    for other_language, tab in ("中文", "对弈"), ("English", "Play"):
        await visitor.press(other_language)
        await visitor.sees(tab)
        for width in 1366, 1025, 800, 641, 481, 320, 360:
            await page.set_viewport_size({"width": width, "height": 640})
            row = await (await page.wait_for_function(ONE_ROW)).json_value()
            assert row["reachable"][: len(row["all"])] == row["all"], width
            assert row["height"] < 64, width
            assert row["width"] <= width

    button, menu = page.get_by_role("button", name="Menu"), page.get_by_role("navigation", name="Menu")
    await button.focus()
    for key, focused, is_open in [
        ("Enter", button, True),
        ("Tab", menu.get_by_role("link").first, True),
        ("ArrowUp", button, True),
        ("ArrowUp", menu.get_by_role("button", name="Sign out"), True),
        ("Escape", button, False),
        ("Space", button, True),
        ("Shift+Tab", page.locator(".top .name"), False),
    ]:
        await page.keyboard.press(key)
        await expect(focused).to_be_focused()
        await expect(menu).to_be_visible(visible=is_open)
        await expect(button).to_have_attribute("aria-expanded", str(is_open).lower())

    await button.dblclick()
    await expect(menu.get_by_role("link", name="Learn")).to_have_attribute("aria-current", "page")
    await inspect(visitor, "menu")
    await visitor.follow("Settings")
    await expect(menu).to_be_hidden()
    await expect(page.get_by_role("main")).to_be_focused()
