"""Work on the analysis board is not lost."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.test_analysis import DROP, save
from tests.support.looks import inspect
from tests.support.visitor import Visitor, play
from wuzi import records

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]

SGF = "SGF, which keeps everything"


async def answer(visitor, button):
    await visitor.page.get_by_role("dialog").last.get_by_role("button", name=button, exact=True).click()


async def test_moves_added_to_a_finished_game_are_a_variation_that_outlasts_everything(visit):
    player = await visit()
    page = player.page
    await player.press("Two on this device")
    await play([player], "h8 a1 h9 a2 h10 a3")
    await player.press("Resign")
    await player.press("Really resign?")
    await player.follow("Review")
    await player.sees("Play from here")
    link = page.url
    await page.locator(".moves button").first.click()
    await play([player], "c3")
    await page.get_by_role("group", name="Variations").get_by_role("button", name="a1").click()
    await player.press("Latest move")
    await play([player], "h11 a4")

    line = ["h8", "a1+", "h9", "a2", "h10", "a3", "h11+", "a4"]
    await page.reload()
    await expect(page.locator(".moves li")).to_have_text(line)
    await page.go_back()
    await player.follow("Review")
    await expect(page.locator(".moves li")).to_have_text(line)

    # A second tab shows the same work, and each follows what the other adds.
    second = Visitor(await page.context.new_page())
    await second.page.goto(link)
    await play([second], "k5")
    await page.bring_to_front()
    await expect(page.locator(".moves li")).to_have_text([*line, "k5"])
    await second.page.close()

    await page.goto("/analysis?moves=a1")
    await answer(player, "Cancel")
    await expect(page.locator(".moves li")).to_have_text([*line, "k5"])
    await page.goto("/analysis?moves=a1")
    await answer(player, "Replace")
    await player.sees_moves("a1")
    await page.goto(link)
    await expect(page.locator(".moves li")).to_have_text([*line, "k5"])

    for format in "Piskvork (.psq)", SGF:
        (game,) = records.read((await save(player, format)).read_bytes())
        assert (" ".join(game.moves), game.winner, game.reason) == (
            "h8 a1 h9 a2 h10 a3",
            "white",
            "resignation",
        )
    assert {"c3", "h11", "a4", "k5"} < {str(node.point) for node in game.nodes}


async def test_a_set_up_survives_a_reload_and_is_replaced_only_after_asking(visit):
    visitor = await visit("/analysis")
    page = visitor.page
    await play([visitor], "h8")
    await visitor.press("Set up")
    await play([visitor], "a1 b2")
    await page.reload()
    await expect(page.locator(".stone")).to_have_count(3)
    await visitor.press("Done")
    await answer(visitor, "Cancel")
    await visitor.press("Done")
    await answer(visitor, "Replace")
    await visitor.press("New")
    await inspect(visitor, "replace")
    await answer(visitor, "Replace")
    await expect(page.locator(".stone")).to_have_count(0)

    await visitor.press("Open")
    earlier = page.locator(".earlier .with-button")
    await expect(earlier).to_have_count(2)
    await inspect(visitor, "earlier-work")
    await earlier.first.get_by_role("button", name="Discard").click()
    await answer(visitor, "Discard")
    await expect(earlier).to_have_count(1)
    await earlier.get_by_role("button").first.click()
    await visitor.sees_moves("h8")


async def test_a_large_file_keeps_its_other_games_and_their_properties(visit):
    visitor = await visit("/analysis")
    page = visitor.page
    # As JSON this is more than localStorage or sessionStorage would take.
    library = "(;SZ[15]" + "(;B[aa];W[bb];B[cc];W[dd];B[ee];W[ff];B[gg];W[hh])" * 15_000 + ")"
    games = [f"(;SZ[15]PB[P{number}]RO[{number}]PC[Oslo];B[hh]TE[1])" for number in range(11)]
    await visitor.sees("Play from here")
    await page.evaluate(DROP, "".join(games) + library)
    picker = page.get_by_label("Game in this file")
    await picker.select_option("3")
    await play([visitor], "a1")
    await picker.select_option("5")
    await page.reload()
    await expect(picker).to_have_value("5")
    await picker.select_option("3")
    await visitor.sees_moves("h8 a1")

    text = (await save(visitor, SGF)).read_text("utf-8")
    saved = list(records.read(text.encode()))
    assert [len(game.nodes) for game in saved] == [2, 2, 2, 3, *[2] * 7, 120_001]
    assert [text.count(part) for part in ("PC[Oslo]", "TE[1]", "RO[10]")] == [11, 11, 1]


async def test_what_the_first_release_stored_opens(visit):
    visitor = await visit("/learn")
    nodes = [
        {},
        {"parent": 0, "color": "black", "point": "h8"},
        {"parent": 0, "color": "black", "point": "a1"},
    ]
    stored = {"record": {"rule": "renju", "nodes": nodes}, "source": "", "forks": [1], "isUnsaved": True}
    await visitor.page.evaluate("text => sessionStorage.setItem('wuzi.study', text)", json.dumps(stored))
    await visitor.page.goto("/analysis")
    await play([visitor], "b2")
    await visitor.page.reload()
    await expect(visitor.page.locator(".moves li")).to_have_text(["a1+", "b2"])
    await visitor.press("New")
    await visitor.sees("Replace what is on the board?")


async def test_deleting_a_move_of_a_running_game_does_not_cut_its_review_short(scene):
    match = await scene.match(await scene.stranger(), await scene.stranger(), "h8 a1 h9 a2", clock=None)
    await scene.page.goto(f"/game/{match.id}")
    await scene.visitor.follow("Analyze")
    await scene.visitor.press("Delete move")
    await scene.visitor.sees_moves("h8 a1 h9")
    await match.play("h10 a3 h11 a4 h12")
    await scene.page.goto(f"/game/{match.id}")
    await scene.visitor.follow("Review")
    await scene.visitor.sees_moves("h8 a1 h9 a2 h10 a3 h11 a4 h12")


async def test_with_storage_full_the_question_says_that_the_work_will_be_lost(visit):
    visitor = await visit("/healthz")
    await visitor.page.evaluate("""() => {
        for (let size = 1 << 20, key = 0; size; ) {
            try { localStorage.setItem(key++, "x".repeat(size)); } catch { size >>= 1; }
        }
    }""")
    await visitor.page.goto("/analysis")
    await play([visitor], "h8 i9")
    await visitor.sees("This browser cannot store the board")
    await visitor.press("New")
    await expect(visitor.page.get_by_role("dialog")).to_contain_text("They will be lost.")
