import pytest
from playwright.async_api import expect

from tests.support.visitor import by_color, pair, play

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.slow
async def test_an_invite_link_leads_a_friend_to_the_game_and_then_a_spectator(visit):
    host = await visit()
    await host.choose("White")
    await host.press("Invite by link")
    link = await host.page.get_by_label("Invite link").input_value()
    await expect(host.page.get_by_role("img", name="QR code of the link")).to_be_visible()
    friend = await visit(link)
    await friend.press("Play")
    await play([friend, host], "h8 i9")

    spectator = await visit(link)
    await spectator.sees("Watching")
    await play([friend, host], "j10")
    await spectator.sees_moves("h8 i9 j10")
    await expect(spectator.page.locator(".actions > *")).to_have_text(["Analyze", "Save"])
    await expect(spectator.page.locator(".board.placing")).to_have_count(0)


@pytest.mark.slow
async def test_a_challenge_a_draw_and_a_rematch(visit):
    ada, guest = await visit(), await visit()
    await ada.register("Ada")
    await ada.follow("Leaderboard")
    await guest.customize()
    await guest.page.get_by_label("A player's name").fill("ada")
    await guest.page.keyboard.press("Enter")
    await ada.press("Decline")
    await guest.sees("Ada declined.")
    await guest.press("Challenge")
    await ada.press("Accept")

    black, white = await by_color(ada, guest)
    await play([black, white], "h8 i9")
    await black.press("Offer draw")
    await white.press("Accept")
    await black.sees("By agreement")
    await black.press("Rematch")
    await white.press("Accept")
    await white.sees("Your turn")
    await white.sees_moves("")
    assert await white.color() == "Black"


@pytest.mark.slow
async def test_a_move_made_while_the_server_is_down_is_played_when_it_is_back(server, visit):
    black, white = await pair(visit)
    await play([black, white], "h8 i9")
    server.kill()
    await black.sees("Reconnecting…")
    await black.click("j10")
    await expect(black.page.locator(".unconfirmed")).to_be_visible()
    server.start()
    await white.sees_moves("h8 i9 j10")
    await expect(white.page.locator(".panel [role=status]")).to_have_text("Black: j10")
    await black.sees_moves("h8 i9 j10")
    await white.press("Resign")
    await white.press("Really resign?")
    await black.sees("By resignation")


async def test_renju_on_one_device_marks_and_names_a_foul(visit):
    player = await visit()
    await player.choose("Custom rules", "Renju", "No clock")
    await player.press("Two on this device")
    await play([player], "f8 a1 g8 a3 h9 a5 h10 a7")
    await expect(player.page.locator(".cross")).to_have_count(1)
    await player.click("h8")
    await player.sees("That is a foul: a double-three.")
    await player.press("Undo")
    await player.sees("White to move")
    await player.press("Pass")
    await player.press("Really pass?")
    await player.sees_moves("f8 a1 g8 a3 h9 a5 h10 Pass")


@pytest.mark.slow
async def test_a_guest_registers_signs_out_and_signs_in_with_another_tab_following(visit):
    visitor = await visit()
    await visitor.press("Two on this device")
    await visitor.press("Abort")
    await visitor.follow("New game")
    tab = await visitor.page.context.new_page()
    await tab.goto("/")
    await visitor.register("Ada")
    await expect(tab.get_by_role("banner")).to_contain_text("Ada")

    await visitor.press("Sign out")
    await visitor.follow("Sign in")
    await visitor.submit_account("Sign in", "ada", "not the password")
    await visitor.sees("The name or the password is wrong.")
    await visitor.submit_account("Sign in", "ada")
    await expect(visitor.page.get_by_role("banner")).to_contain_text("Ada")
    await visitor.follow("History")
    await visitor.sees("The game was aborted")


async def test_the_language_follows_the_browser_and_can_be_switched(visit):
    visitor = await visit(locale="zh-CN")
    await visitor.sees("寻找对手")
    await visitor.press("English")
    await visitor.page.reload()
    await visitor.sees("Find an opponent")


async def test_dead_ends_explain_themselves(visit):
    visitor = await visit()
    for path, text in {
        "/game/nothing": "There is no such game.",
        "/invite/nothing": "That invitation has been taken",
        "/user/nobody": "There is no player by that name.",
        "/no/such/page": "There is nothing here.",
    }.items():
        await visitor.page.goto(path)
        await visitor.sees(text)


@pytest.mark.slow
async def test_the_api_documentation_needs_no_other_host(visit):
    visitor = await visit("/docs")
    await visitor.page.get_by_placeholder("Filter by tag").fill("games")
    await visitor.sees("Finished Games")


@pytest.mark.slow
async def test_a_game_that_ends_while_one_is_elsewhere_leaves_the_lobby_and_can_be_played_again(visit):
    black, white = await pair(visit)
    await play([black, white], "h8 i9")
    game = black.page.url
    await black.follow("Play")
    await black.sees("Your games")
    await white.press("Resign")
    await white.press("Really resign?")
    await expect(black.page.get_by_text("Your games")).to_have_count(0)

    await black.register("Ada")  # White's page still has the guest's name
    await black.page.goto(game)
    await black.press("Rematch")
    await white.press("Accept")
    await white.sees("Your turn")
