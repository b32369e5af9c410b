"""Finding a game, and not losing one, while the user is elsewhere or the connection is down."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.test_game_screen import LISTEN, heard
from tests.support.line import Line
from tests.support.player import guests_at
from tests.support.visitor import pair, play

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]

COMPUTER = True
PHONE, ON_ITS_SIDE = {"width": 360, "height": 640}, {"width": 844, "height": 390}
GAME_URL, MARKED = re.compile("/game/"), re.compile("^● ")


async def name_of(visitor):
    return await visitor.page.locator("header .name").inner_text()


async def challenge(visitor, name):
    await visitor.customize()
    await visitor.page.get_by_label("A player's name").fill(name)
    await visitor.press("Challenge")
    await visitor.sees(f"Waiting for {name}")


async def lobby_of(player):
    return (await player.ok("watch_lobby"))["lobby"]


async def test_a_bar_leads_back_to_a_timed_game_and_a_second_one_needs_a_yes(server, visit):
    black, white = await pair(visit)
    await play([black, white], "h8 i9")
    game_url, bar = black.page.url, black.page.locator(".game-bar")
    await expect(bar).to_have_count(0)
    await black.follow("Learn")
    await expect(bar).to_contain_text(f"Your game against {await name_of(white)}")
    await expect(bar.get_by_role("timer")).to_contain_text("09:")
    await expect(black.page).to_have_title(MARKED)
    await expect(bar).to_contain_text(re.compile(r"Go back in \d+ s, or you lose"))
    await expect(white.page.locator(".panel")).to_contain_text(re.compile("has left"))
    await black.follow("Back to game")
    await play([black], "g7")
    await black.follow("Play")
    await expect(bar).not_to_contain_text("Your turn")
    await play([white], "a1")
    await expect(bar).to_contain_text(re.compile("Your turn|Go back"))
    await black.page.reload()
    for size in PHONE, ON_ITS_SIDE:
        await black.page.set_viewport_size(size)
        for part in bar.get_by_role("timer"), bar.get_by_role("link"):
            await expect(part).to_be_in_viewport(ratio=1)

    (third,) = await guests_at(server.url, 1)
    await third.ok("seek", settings={"rule": "renju"}, computer_fallback=False)
    await third.ok("seek", opponent={"kind": "user", "name": await name_of(black)})
    dialog = black.page.get_by_role("dialog")
    await black.page.set_viewport_size({"width": 1280, "height": 900})
    for button in (
        "Find an opponent",
        "Play the computer",
        "Invite by link",
        "Two on this device",
        "Play",
        "Accept",
    ):
        await black.press(button)
        await expect(dialog).to_contain_text("Start another game?")
        await dialog.get_by_role("button", name="Cancel").click()
    assert len((await lobby_of(third))["seeks"]) == 2
    await expect(black.page.locator(".mine")).to_have_count(1)

    await black.press("Accept")
    await black.press("Start another")
    second = (await third.until("game_started"))["game"]["id"]
    await expect(black.page).to_have_url(f"/game/{second}")
    await white.press("Resign")
    await white.page.get_by_role("button", name=re.compile("esign")).last.click()
    await black.sees("is over: By resignation")
    await expect(bar).to_have_count(0)
    await black.press("See the game")
    await expect(black.page).to_have_url(game_url)
    await expect(bar).to_contain_text(third.name)
    await third.socket.close()


async def test_a_rematch_beside_a_timed_game_needs_a_yes_and_goes_when_another_starts(server, visit):
    black, white = await pair(visit)
    await black.press("Abort")
    finished, name = black.page.url, await name_of(black)
    await black.press("Rematch")
    await white.sees(f"{name} wants a rematch")
    (third,) = await guests_at(server.url, 1)
    await third.ok("seek", opponent={"kind": "user", "name": name})
    usual = black.page.viewport_size
    await black.page.set_viewport_size(ON_ITS_SIDE)
    await expect(black.page.locator(".bell .count")).to_be_in_viewport(ratio=1)
    await black.page.set_viewport_size(usual)
    await black.press("Accept")
    await white.sees(f"The rematch offer from {name} was withdrawn, because they started another game.")
    await expect(black.page).not_to_have_url(finished)

    await black.page.go_back()
    dialog = black.page.get_by_role("dialog")
    await black.press("Rematch")
    await dialog.get_by_role("button", name="Cancel").click()
    await white.press("Rematch")
    await black.press("Accept")
    await expect(dialog).to_contain_text(f"Your game against {third.name} is still going")
    await black.press("Start another")
    await expect(white.page).not_to_have_url(finished)
    await expect(black.page).to_have_url(white.page.url)
    await third.socket.close()


async def test_an_invite_taken_during_a_game_with_the_computer_opens_and_withdraws_the_rest(server, visit):
    host, other = await visit(), await visit()
    name = await name_of(host)
    await other.follow("Learn")  # a page may make sounds only after a click
    await other.page.evaluate(LISTEN)
    await challenge(host, await name_of(other))
    await other.sees(f"{name} challenges you")
    await expect(other.page).to_have_title(MARKED)
    assert await heard(other)
    await host.press("Invite by link")
    await host.sees("Send this link")
    link = host.page.url.rsplit("/", 1)[1]
    await host.follow("Play")
    await host.press("Play the computer")
    await expect(host.page).to_have_url(GAME_URL)

    (friend,) = await guests_at(server.url, 1)
    await friend.ok("accept", seek=link)
    await expect(host.page).to_have_url(f"/game/{link}")
    await host.sees("was withdrawn, because you started another game.")
    await other.sees(f"The challenge from {name} was withdrawn, because they started another game.")
    await expect(other.page.get_by_role("button", name="Accept")).to_have_count(0)
    await friend.socket.close()


async def test_a_cancel_during_a_drop_is_sent_late_and_leaves_no_game(server, visit):
    visitor, line = await Line.visit(visit)
    (other,) = await guests_at(server.url, 1)
    await visitor.customize()
    await visitor.page.get_by_label("Give me the computer").uncheck()
    await visitor.press("Find an opponent")
    await visitor.sees("Looking for an opponent")
    await line.cut()
    await visitor.press("Cancel")
    await visitor.sees("will be canceled as soon as the connection is back")
    line.mend()
    await expect(visitor.page.locator(".mine")).to_have_count(0)
    assert (await lobby_of(other))["seeks"] == []

    # Now the server cannot tell that anything is wrong, and starts the game.
    await visitor.press("Find an opponent")
    await visitor.sees("Looking for an opponent")
    line.swallows = True
    await visitor.press("Cancel")
    await other.ok("seek")
    await other.until("game_started")
    await line.cut()
    line.mend()
    ended = await other.until_event(lambda frame: frame["event"]["kind"] == "ended")
    assert ended["event"]["result"]["reason"] == "aborted"
    await visitor.sees("just before your cancel arrived")
    await expect(visitor.page).to_have_url("/")
    await other.socket.close()


async def test_a_challenge_waits_for_both_players_and_a_closed_page_learns_what_became_of_it(server, visit):
    phone, line = await Line.visit(visit)
    friend = await visit()
    name, friend_name = await name_of(phone), await name_of(friend)
    absent = (await (await visit("/healthz")).page.request.post("/api/v1/guests")).json()
    await challenge(phone, (await absent)["user"]["name"])
    await phone.sees("is not online, and a live game needs you both")
    await phone.press("Cancel")

    await challenge(phone, friend_name)
    await expect(phone.page.get_by_text("is not online")).to_have_count(0)
    await phone.page.goto("/healthz")
    await friend.press("Decline")
    await phone.page.goto("/")
    await phone.sees(f"{friend_name} declined.")

    await challenge(phone, friend_name)
    await line.cut()
    await expect(friend.page.locator(".online")).not_to_contain_text(name)
    await friend.press("Accept")
    await friend.sees(f"{name} is not online just now")
    line.mend()
    for visitor in phone, friend:
        await expect(visitor.page).to_have_url(GAME_URL)


async def test_a_long_named_challenger_can_be_declined_on_a_phone_and_goes_when_blocked(visit):
    pest, visitor, name = await visit(), await visit(viewport=PHONE), "五子棋手" * 8
    await pest.register(name)
    await challenge(pest, await name_of(visitor))
    for size in ON_ITS_SIDE, PHONE:
        await visitor.page.set_viewport_size(size)
        for button in "Accept", "Decline":
            await expect(visitor.page.get_by_role("button", name=button)).to_be_in_viewport(ratio=1)
    await pest.press("Find an opponent")
    await expect(visitor.page.locator(".seeks li")).to_have_count(1)
    assert await visitor.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    assert (await visitor.page.request.put(f"/api/v1/me/blocks/{await name_of(pest)}")).ok
    await expect(visitor.page.get_by_role("button", name="Decline")).to_have_count(0)
    await expect(visitor.page.locator(".seeks li")).to_have_count(0)
    await pest.sees("you two can no longer play each other")


async def test_a_double_tap_on_find_does_not_cancel_and_the_form_keeps_only_what_can_be_played(visit):
    visitor = await visit(viewport=PHONE, has_touch=True)
    page = visitor.page
    await visitor.customize()
    await page.get_by_label("Give me the computer").uncheck()
    await visitor.choose("Custom rules", "Custom")
    await page.get_by_label("Minutes each").fill("12")
    await page.get_by_label("Minutes each").fill("")
    await page.get_by_role("combobox", name="Board").select_option("6")
    await page.get_by_role("combobox", name="Opening").select_option("Taraguchi-10")
    sizes = page.get_by_role("combobox", name="Board").locator("option")
    await expect(sizes).to_have_text([f"{size}×{size}" for size in range(9, 22, 2)])
    await page.reload()
    await expect(page.get_by_label("Minutes each")).to_have_value("12")

    # The page's own time stands still, so the second tap is in time however busy the machine is.
    find = page.get_by_role("button", name="Find an opponent")
    await expect(find).to_be_enabled()
    await find.scroll_into_view_if_needed()
    await page.clock.install(time=0)
    await page.clock.pause_at(1)
    box = await find.bounding_box()
    spot = box["x"] + box["width"] - 30, box["y"] + box["height"] / 2
    await page.touchscreen.tap(*spot)
    await expect(page.locator(".mine")).to_contain_text("9×9")
    await page.get_by_role("button", name="Cancel").evaluate(
        "(button, [x, y]) => Object.assign(button.style, "
        "{position: 'fixed', left: `${x - 20}px`, top: `${y - 20}px`})",
        spot,
    )
    await page.touchscreen.tap(*spot)
    await page.clock.resume()
    await page.reload()
    await visitor.sees("Looking for an opponent")


async def test_signing_in_from_an_invite_comes_back_to_it(visit):
    host, friend = await visit(), await visit()
    await friend.register("Bo")
    await friend.press("Sign out")
    await expect(friend.page.get_by_role("banner")).to_contain_text("Guest-")
    await host.press("Invite by link")
    await host.sees("Send this link")
    await friend.page.goto(host.page.url)
    await friend.page.get_by_role("main").get_by_role("link", name="Sign in").click()
    await friend.submit_account("Sign in", "Bo")
    await friend.press("Play")
    await expect(host.page.locator(".player.far")).to_contain_text("Bo")


async def test_pressing_a_search_that_has_just_gone_says_whose_it_was(server, visit):
    visitor = await visit()
    (seeker,) = await guests_at(server.url, 1)
    seek = (await seeker.ok("seek", computer_fallback=False))["seek"]
    # Keep the button, as a list that is a batch behind does.
    button = await visitor.page.locator(".seeks li", has_text=seeker.name).locator("button").element_handle()
    await seeker.ok("cancel", seek=seek)
    await button.evaluate("button => button.click()")
    await visitor.sees(f"{seeker.name} is no longer waiting for that game.")
    await seeker.socket.close()
