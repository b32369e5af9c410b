import asyncio

import pytest
from playwright.async_api import expect

from tests.support.looks import inspect
from tests.support.player import PATIENCE
from tests.support.visitor import Visitor, play
from wuzi.cli.explorer import import_records
from wuzi.rules import Rule

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]

LONG_NAME = "W" * 32


async def open_listed(visitor, link):
    async with visitor.page.context.expect_page() as opening:
        await link.click()
    return Visitor(await opening.value)


async def test_a_game_just_played_is_found_by_its_position(scene, sqlite_url, tmp_path):
    file = tmp_path / "League.sgf"
    file.write_text(
        "".join(
            f"(;GM[4]SZ[15]PB[<b>Sato</b>]BR[2100]PW[Lind]WR[1900]DT[{2000 + number}]RE[{result}]"
            f";B[hh];W[hg];B[ig];W[{'abcdefgij'[number % 9]}h]C[Played often])"
            for number, result in enumerate(["B+R", "W+R", "B+R", "0"] * 3)
        )
    )
    await asyncio.to_thread(import_records, [str(file)], rule=Rule.FREESTYLE, database_url=sqlite_url)
    visitor, page = scene.visitor, scene.page
    ada = await scene.me("Ada")
    match = await scene.match(ada, await scene.stranger(LONG_NAME), "h8 h7 g7 f6 k11")
    await match.white.ok("resign", game=match.id)
    async with asyncio.timeout(PATIENCE):
        while not (await scene.call(ada, "POST", "/explorer", {"player": "Ada"}))["total"]:  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    # The board is the other way up, and Black's stones come in the other order.
    await page.goto("/analysis")
    await play([visitor], "i9 h9 h8")
    await visitor.sees("Kagetsu (D4) · 13 games")
    moves, games = page.locator(".explorer-moves button strong"), page.locator(".explorer-games a")
    await expect(moves).to_have_text(["a8", "b8", "c8", "d8", "e8", "f8", "g8", "i8"])
    await inspect(visitor, "explorer")
    await visitor.press("All 10 moves")
    await expect(moves.nth(8)).to_have_text("j10")
    await expect(games).to_have_count(10)
    await visitor.press("Show more")
    await expect(games).to_have_count(13)
    await expect(games.last).to_contain_text("<b>Sato</b> 2100")

    imported = await open_listed(visitor, games.last)
    await expect(imported.page.locator(".stone")).to_have_count(3)
    await imported.page.keyboard.press("ArrowRight")
    await imported.sees("Played often")

    await page.get_by_text("Filters: Freestyle").click()
    await page.get_by_label("To", exact=True).fill("soon")
    await visitor.sees("Write a year or a month")
    await page.get_by_label("To", exact=True).fill("2003")
    await expect(games).to_have_count(4)
    await visitor.press("Clear filters")
    await page.get_by_label("Player", exact=True).fill("Ad")
    await visitor.sees("No player has that name")
    await page.get_by_label("Player", exact=True).press("a")
    await expect(moves).to_have_text(["j10"])
    await inspect(visitor, "explorer-filters")

    await page.reload()
    await visitor.sees("Filters: Freestyle · Ada")
    await moves.dblclick()
    await visitor.sees_moves("i9 h9 h8 j10")
    await expect(games).to_contain_text([f"{LONG_NAME} "])
    await expect(games).to_contain_text(["Black won · next e5"])
    played = await open_listed(visitor, games)
    await expect(played.page.locator(".stone")).to_have_count(4)
    await expect(played.page).to_have_url(f"/analysis?game={match.id}")

    await page.goto("/user/Ada")
    await page.get_by_label("Opening").select_option("Hogetsu (I7)")
    await visitor.sees("No game")
    await page.get_by_label("Opening").select_option("Kagetsu (D4)")
    await expect(page.locator(".games > a")).to_have_count(1)
    await inspect(visitor, "profile-by-opening")
    assert imported.problems == played.problems == []
