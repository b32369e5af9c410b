import os
import re
import signal

import pytest
from playwright.async_api import expect

from tests.support.looks import inspect
from tests.support.visitor import play

pytestmark = pytest.mark.asyncio(loop_scope="session")

COMPUTER = True
FAR_AWAY = [f"{column}{row}" for row in (1, 15, 3, 13, 5, 11) for column in "aocm"]


async def free_point(visitor, wanted):
    taken = await visitor.page.locator(".stone").evaluate_all("all => all.map(stone => stone.dataset.point)")
    return next(point for point in wanted if point not in taken)


async def lose_to_the_computer(visitor):
    status = visitor.page.locator(".status h1")
    while True:
        await expect(status).to_have_text(re.compile("Your turn|wins"))
        if "wins" in await status.inner_text():
            return
        point = await free_point(visitor, FAR_AWAY)
        await visitor.click(point)
        await expect(visitor.page.locator(f'.stone[data-point="{point}"]')).to_be_attached()


@pytest.mark.slow
async def test_a_seek_gets_the_computer_which_grants_an_undo_while_it_thinks(server, visit):
    visitor = await visit()
    await visitor.choose("Black")
    await visitor.press("Find an opponent")
    await visitor.sees("The computer will step in if nobody comes.")
    await expect(visitor.page.locator(".player.far")).to_contain_text("Computer, level 3", timeout=60_000)

    # This level answers in a millisecond, so its workers are held still to catch it thinking.
    workers = server.workers()
    for pid in workers:
        os.kill(pid, signal.SIGSTOP)
    await visitor.click("h8")
    await visitor.sees("The computer is thinking…")
    await visitor.press("Undo")
    await visitor.sees("Your turn")
    await visitor.sees_moves("")
    for pid in workers:
        os.kill(pid, signal.SIGCONT)

    await visitor.press("Hint")
    await expect(visitor.page.locator(".ring")).to_have_attribute("data-point", re.compile("[ghi][789]"))
    await lose_to_the_computer(visitor)
    await visitor.sees("Computer, level 3 wins")
    await visitor.follow("History")
    await visitor.sees("Level 30 won · 0 drawn · 1 lost")


@pytest.mark.slow
async def test_two_levels_can_be_watched_and_a_chosen_level_opens_when_given_black(visit):
    visitor = await visit()
    await visitor.customize()
    await visitor.page.get_by_label("The computer that opens").select_option("2")
    await visitor.press("Watch")
    await expect(visitor.page.locator(".player.near")).to_contain_text("Computer, level 2")
    await expect(visitor.page.locator(".stone").nth(1)).to_be_attached()

    await visitor.follow("Play")
    await visitor.choose("White", "Custom rules", "Renju")
    await visitor.page.get_by_label("The computer's level").select_option("6")
    await visitor.press("Play the computer")
    await visitor.sees("Computer, level 6")
    await visitor.sees("Your turn")
    await expect(visitor.page.locator(".stone")).to_have_count(1)


async def test_swap2_against_the_computer(visit):
    visitor = await visit()
    await visitor.choose("Gomoku", "Opponent")
    await visitor.press("Play the computer")
    await visitor.sees("Choose your color, or add two stones")
    await visitor.sees("You hold White for now.")
    await expect(visitor.page.locator(".stone")).to_have_count(3)

    await visitor.press("Add two stones")
    await visitor.sees("Place stone 4, a white one, anywhere.")
    await visitor.click(await free_point(visitor, FAR_AWAY))
    await visitor.sees("Place stone 5, a black one, anywhere.")
    await visitor.click(await free_point(visitor, FAR_AWAY))
    await visitor.sees("You play ")
    await lose_to_the_computer(visitor)
    await visitor.sees("Computer, level 3 wins")


@pytest.mark.slow
async def test_taraguchi_10_against_the_computer(visit):
    visitor = await visit()
    page = visitor.page
    await visitor.choose("Renju T-10", "Me")
    await page.get_by_label("The computer's level").select_option("5")
    await visitor.press("Play the computer")
    await visitor.sees("Place stone 1, a black one, in the shaded area.")
    await expect(page.locator(".zone")).to_be_visible()
    await visitor.click("a1")
    await visitor.sees("This stone must go in the shaded area.")

    # The computer's choices vary, so this does whatever the guide asks, as a newcomer would.
    while True:
        await expect(page.locator(".status h1")).to_have_text("Your turn")
        text = await page.locator(".panel").inner_text()
        if "Choose your color" in text:
            await visitor.press("Play Black")
        elif "Click the numbered stone" in text:
            await visitor.click(await page.locator(".proposal").first.get_attribute("data-point"))
        elif "in the shaded area" in text:
            await visitor.click(await free_point(visitor, ["h8", "h9", "i9", "g7", "i7"]))
        elif "Your turn" in text:
            break
        else:
            continue
        await expect(page.locator(".panel")).not_to_have_text(text, use_inner_text=True)
    await visitor.sees(re.compile(r"\([DI]\d+\)"))
    await lose_to_the_computer(visitor)
    await visitor.sees("Computer, level 5 wins")


HOLD_WORKERS = """
import os, sys, time
while "wuzi.runners.worker" in sys.orig_argv and os.path.exists(__file__):
    time.sleep(0.05)
"""


@pytest.fixture
def held_workers(tmp_path, monkeypatch):
    """Until this file goes, engine workers are as late as a first compilation makes them."""
    (file := tmp_path / "sitecustomize.py").write_text(HOLD_WORKERS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return file


@pytest.mark.slow
@pytest.mark.own_pool
async def test_a_slow_start_of_the_engine_is_explained_and_hints_lead_through_an_opening(held_workers, visit):
    visitor = await visit()
    page = visitor.page
    await visitor.choose("White")
    await visitor.press("Play the computer")
    await visitor.sees("it is being compiled")
    await page.reload()
    await visitor.sees("it is being compiled")
    held_workers.unlink()
    await visitor.sees("Your turn")
    await expect(page.locator(".game-notes")).to_be_empty()

    async def hint(sentence):
        await visitor.press("Hint")
        told = page.get_by_text(re.compile(sentence))
        return re.search(sentence, await told.inner_text())[1]

    await visitor.follow("Play")
    await visitor.choose("Custom rules", "Renju")
    await page.get_by_label("Opening").select_option("Soosõrv-8")
    await visitor.press("Two on this device")
    await play([visitor], "h8 h9 h10")
    await visitor.press(f"Play {await hint('Try playing (Black|White)')}")
    await play([visitor], "h7")
    assert 1 <= int(await hint(r"this many fifth moves: (\d)")) <= 8
    await visitor.press("3")
    await visitor.press("Play Black")
    await visitor.sees("Mark your fifth moves")
    fifths = (await hint(r"Try offering (.*)\.")).split(", ")
    await expect(page.locator(".ring")).to_have_count(3)
    for point in fifths:
        await visitor.click(point)
    await visitor.press("Offer these (3 of 3)")
    await visitor.sees("Click the numbered stone")
    kept = await hint(r"Try keeping (.*)\.")
    assert kept in fifths
    await expect(page.locator(".ring")).to_have_attribute("data-point", kept)
    await inspect(visitor, "hint")
