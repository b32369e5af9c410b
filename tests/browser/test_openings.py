import re

import pytest
from playwright.async_api import expect

from tests.support.looks import inspect
from tests.support.visitor import play

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.slow
async def test_two_people_follow_soosorv_from_the_first_stone_to_the_sixth(visit):
    opener = await visit()
    await opener.choose("Custom rules", "Renju")
    await opener.page.get_by_label("Opening").select_option("Soosõrv-8")
    await opener.choose("Me")
    await opener.press("Find an opponent")
    friend = await visit()
    await friend.press("Play")

    await play([opener], "h8 h9 h10")
    await opener.sees("is choosing a color.")
    await friend.sees("Kansei (D1)")
    await friend.press("Play Black")
    await opener.sees("You hold White for now.")
    await play([opener], "h7")
    await opener.press("2")
    await friend.sees("Fifth moves to be offered: 2.")
    await friend.press("Play Black")
    await friend.sees("You play Black.")

    for point in "g8", "i8":
        await friend.click(point)
    await friend.sees("i8 is a mirror image of g8")
    await friend.click("i9")
    await friend.press("Offer these (2 of 2)")
    await expect(opener.page.locator(".proposal")).to_have_text(["1", "2"])
    await play([opener], "i9 g8")
    await friend.sees_moves("h8 h9 h10 h7 i9 g8")
    await expect(friend.page.locator('.stone[data-point="i9"]')).to_have_attribute("data-color", "black")
    await expect(friend.page.get_by_role("button", name="Undo")).to_be_disabled()

    choices = [
        re.compile("swaps, and takes Black"),
        re.compile("asks for fifth moves: 2"),
        re.compile("does not swap, and keeps Black"),
        "Fifth moves offered: g8, i9",
    ]
    await expect(friend.page.locator(".opening-choice")).to_have_text(choices)
    await opener.page.reload()
    await expect(opener.page.locator(".moves li")).to_have_text(
        ["h8", "h9", "h10", choices[0], "h7", *choices[1:], "i9", "g8"]
    )


async def type_point(visitor, point):
    await visitor.page.get_by_label("Type a move").fill(point)
    await visitor.page.keyboard.press("Enter")


@pytest.mark.slow
async def test_taraguchis_ten_says_why_a_point_cannot_be_marked_and_keeps_the_marks(visit):
    player = await visit()
    page = player.page
    await player.choose("Custom rules", "Renju")
    await page.get_by_label("Opening").select_option("Taraguchi-10")
    await player.press("Two on this device")
    for number, point in enumerate(["h8", "h9", "h10"], 1):
        await play([player], point)
        await player.press("Play Black")
        await expect(page.locator(".opening-choice")).to_have_count(number)
    await play([player], "h7")
    await player.press("Offer 10")

    await player.click("g8")
    await expect(page.locator('.tag[data-point="i8"]')).to_have_text("=1")
    for point, reason in [
        ("z99", "z99 is off the board."),
        ("h8", "There is already a stone on h8."),
        ("i8", "i8 is a mirror image of g8, your number 1"),
    ]:
        await type_point(player, point)
        await expect(page.locator(".guide")).to_contain_text(reason)
        await expect(page.locator(".proposal")).to_have_count(1)

    ten = ["g8", "g9", "g10", "g7", "g6", "f8", "f9", "f10", "f7", "h6"]
    for point in [*ten[1:], "a1"]:
        await player.click(point)
    await player.sees("You have marked all 10.")
    await inspect(player, "ten")
    await page.reload()
    await player.press("Offer these (10 of 10)")
    await player.sees(f"Fifth moves offered: {', '.join(ten)}")
    await play([player], "f9")
    assert await page.evaluate("Object.keys(localStorage).filter(key => key.includes('draft'))") == []


@pytest.mark.slow
async def test_a_foul_is_unmarked_and_wins_when_claimed(visit):
    player = await visit()
    await player.choose("Custom rules", "Renju")
    await player.page.get_by_label("Fouls").select_option("Must be claimed")
    await player.press("Two on this device")
    await play([player], "f8 a1 g8 a3 h9 a5 h10 a7")
    await expect(player.page.locator(".cross")).to_have_count(0)
    await play([player], "h8")
    await player.press("Claim foul")
    await player.press("Sure? A wrong claim costs 30 s")
    await player.sees("White wins")
    await player.sees("By a foul")
