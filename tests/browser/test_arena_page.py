import asyncio
import subprocess

import pytest
from playwright.async_api import expect

from tests.support.process import WUZI

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]


async def test_the_results_page_replays_games_with_no_server(browser, tmp_path):
    name = "<img src=x onerror=alert(1)>"
    (tmp_path / f"{name}.py").write_text("raise ValueError('</script><b>broken')")
    command = [*WUZI, "arena", "greedy", "random", "--entries", ".", "--broken", "lose", "--games", "2"]
    await asyncio.to_thread(subprocess.run, [*command, "--page", "week 3.html"], cwd=tmp_path, check=True)

    async with await browser.new_context(offline=True, viewport={"width": 360, "height": 740}) as context:
        page, errors = await context.new_page(), []
        page.on("pageerror", errors.append)
        await page.goto((tmp_path / "week 3.html").as_uri())
        await expect(page.get_by_role("rowheader")).to_have_text(["greedy", "random", name])
        await page.get_by_role("button", name=f"greedy 2–0 {name}").click()
        await expect(page.locator("#outcome")).to_contain_text("ValueError: </script><b>broken")

        await page.get_by_role("button", name="greedy 2–0 random").click()
        await expect(page.locator("#outcome")).to_contain_text("greedy wins: five in a row")
        await page.keyboard.press("Home")
        for _ in range(3):
            await page.keyboard.press("ArrowRight")
        await expect(page.locator("circle")).to_have_count(3)
        await page.reload()
        await page.get_by_role("button", name="中文").click()
        await expect(page.locator("#outcome")).to_contain_text("greedy 胜: 五连")
        assert await page.evaluate("document.documentElement.scrollWidth") == 360
        assert errors == []
