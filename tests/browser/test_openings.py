import pytest
from playwright.async_api import expect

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
    await friend.press("Offer these (2 of 2)")
    await friend.sees("mirror images")
    for point in "i8", "i9":
        await friend.click(point)
    await friend.press("Offer these (2 of 2)")
    await expect(opener.page.locator(".proposal")).to_have_text(["1", "2"])
    await play([opener], "i9 g8")
    await friend.sees_moves("h8 h9 h10 h7 i9 g8")
    await expect(friend.page.locator('.stone[data-point="i9"]')).to_have_attribute("data-color", "black")
    await expect(friend.page.get_by_role("button", name="Undo")).to_be_disabled()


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
