import os
import re
import signal

from playwright.async_api import expect


async def lose_to_the_computer(visitor):
    page = visitor.page
    for point in "a1", "o1", "a15", "o15", "a8", "o8", "h1", "h15", "c1", "m15", "a3", "o13":
        await expect(page.locator(".status h1")).to_have_text(re.compile("Your turn|wins"))
        if "wins" in await page.locator(".status h1").inner_text():
            return
        await visitor.click(point)
        await expect(page.locator(f'.stone[data-point="{point}"]')).to_be_attached()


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


async def test_a_chosen_level_opens_when_given_black(visit):
    visitor = await visit()
    await visitor.choose("White", "Renju")
    await visitor.page.get_by_label("The computer's level").select_option("6")
    await visitor.press("Play the computer")
    await visitor.sees("Computer, level 6")
    await visitor.sees("Your turn")
    await expect(visitor.page.locator(".stone")).to_have_count(1)
