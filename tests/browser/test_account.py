"""Signing in, registering, a sign-in that ends, and bots' tokens."""

import httpx
import pytest
from playwright.async_api import expect

from tests.support.looks import inspect
from tests.support.site import PASSWORD
from tests.support.visitor import by_color, pair, play

pytestmark = pytest.mark.asyncio(loop_scope="session")

# As Safari reports the Enter that confirms Chinese input. Gives whether the page let it have its effect.
CONFIRMING_ENTER = """(input, keyCode) => input.dispatchEvent(
    new KeyboardEvent("keydown", {key: "Enter", keyCode, bubbles: true, cancelable: true}))"""


async def register_ada(server):
    async with httpx.AsyncClient(trust_env=False) as http:
        await http.post(f"{server.url}/api/v1/users", json={"name": "Ada", "password": PASSWORD})


async def registered(visit, name):
    visitor = await visit()
    await visitor.register(name)
    return visitor


@pytest.mark.slow
async def test_a_guest_who_signs_in_is_asked_about_their_games_and_plays_on_under_the_account(server, visit):
    await register_ada(server)
    guest, opponent = await pair(visit)
    await play([guest, opponent], "h8 i9")
    await guest.follow("Sign in")
    take_along = guest.page.get_by_label("Take along the games and chat of Guest-")
    await take_along.uncheck()
    await guest.submit_account("Sign in", "Ada")
    await expect(guest.page.get_by_role("dialog")).to_contain_text("You have unfinished games")
    await guest.press("Cancel")

    await take_along.check()
    await guest.press("Sign in")
    await expect(opponent.page.locator(".player.far").get_by_role("link")).to_have_attribute(
        "href", "/user/Ada"
    )
    await play([guest, opponent], "j10 k11")


@pytest.mark.slow
async def test_finished_games_are_offered_too(server, visit):
    await register_ada(server)
    guest = await visit()
    await guest.press("Two on this device")
    await play([guest], "h8 a1 i8 a2 j8 a3 k8 a4 l8")
    await guest.follow("History")
    await guest.follow("Sign in")
    await guest.sees("Take along the games")
    await inspect(guest, "sign-in-with-games")
    await guest.submit_account("Sign in", "Ada")
    await expect(guest.page.get_by_role("banner")).to_contain_text("Ada")
    await guest.follow("History")
    await expect(guest.page.locator(".games > a")).to_have_count(1)


@pytest.mark.slow
async def test_a_player_is_not_offered_a_second_account_and_is_told_when_their_sign_in_ends(visit):
    ada, bo = await registered(visit, "Ada"), await visit()
    await ada.press("Find an opponent")
    await bo.press("Play")
    players = await by_color(ada, bo)
    await play(players, "h8 i9")
    game = ada.page.url
    await ada.page.goto("/register")
    await ada.sees("You are signed in as Ada.")
    await expect(ada.page.get_by_label("Password")).to_have_count(0)
    await ada.page.goto(game)
    await ada.sees_moves("h8 i9")

    phone = await visit("/signin?next=/settings")
    await phone.submit_account("Sign in", "Ada")
    await phone.page.get_by_label("Current password").fill("correct horse")
    await phone.page.get_by_label("New password").fill("battery staple")
    await phone.press("Change password")
    await ada.sees("You are no longer signed in as Ada.")
    await ada.page.reload()
    await ada.sees("You are no longer signed in as Ada.")
    await inspect(ada, "signed-out")
    await ada.submit_account("Sign in", "Ada", "battery staple")
    await play(players, "j10 k11")
    assert ada.page.url == game


@pytest.mark.slow
async def test_signing_in_leads_back_to_an_invite_and_never_to_another_site(server, visit):
    await register_ada(server)
    host = await visit()
    await host.press("Invite by link")
    await host.page.wait_for_url("**/invite/*")
    friend = await visit(host.page.url)
    await friend.follow("Sign in")
    await friend.submit_account("Sign in", "Ada")
    await expect(friend.page).to_have_url(host.page.url)
    await friend.page.get_by_role("main").get_by_role("button", name="Play").click()
    await expect(host.page.locator(".player.far")).to_contain_text("Ada")

    misled = await visit("/signin?next=//127.0.0.1/settings")
    await misled.submit_account("Sign in", "Ada")
    await expect(misled.page).to_have_url("/")


@pytest.mark.slow
async def test_a_new_bot_token_stays_when_an_old_one_is_revoked(visit):
    owner = await registered(visit, "Ada")
    page = owner.page
    await owner.follow("Settings")
    await page.get_by_label("A new bot's name").fill("robot")
    await page.keyboard.press("Enter")
    tokens = page.get_by_label("Token", exact=True)
    await expect(tokens).to_have_count(1)
    await page.reload()
    await owner.press("New token")
    token, revoke = await tokens.input_value(), page.get_by_role("button", name="Revoke")
    await expect(revoke).to_have_count(2)
    await revoke.first.click()
    await expect(revoke).to_have_count(1)
    await expect(tokens).to_have_value(token)
    await revoke.click()
    await expect(tokens).to_have_count(0)


@pytest.mark.slow
async def test_enter_that_confirms_chinese_input_sends_nothing(visit):
    black, _ = await pair(visit)
    chat = black.page.get_by_label("Say something kind")
    assert [await chat.evaluate(CONFIRMING_ENTER, code) for code in (229, 13)] == [False, True]

    # This field acts on Enter by a handler of its own.
    visitor = await visit()
    await visitor.customize()
    field = visitor.page.get_by_label("A player's name")
    await field.fill("nobody")
    sent = await visitor.page.evaluate_handle(
        "() => { const sent = []; addEventListener('submit', () => sent.push(1), true); return sent; }"
    )
    await expect(visitor.page.get_by_role("button", name="Challenge", exact=True)).to_be_enabled()
    for code, submits in (229, []), (13, [1]):
        await field.evaluate(CONFIRMING_ENTER, code)
        assert await sent.json_value() == submits
