import pytest
from playwright.async_api import expect

from tests.support.looks import inspect
from tests.support.scene import new_name

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]


async def test_a_player_is_found_followed_challenged_from_their_profile_and_watched(scene):
    visitor, page = scene.visitor, scene.page
    me, name = await scene.me(new_name()), f"棋友{new_name()}"
    friend = await scene.stranger(name)
    await page.goto("/following")
    await visitor.sees("You follow nobody yet")
    await page.get_by_role("searchbox").fill("棋友")
    await page.route("**/me/following/*", lambda route: route.abort())
    await visitor.press(f"Follow {name}")
    await visitor.sees("The server did not answer.")
    await page.unroute("**/me/following/*")
    await visitor.press(f"Follow {name}")
    row = page.locator(".followed .player-rows > li")
    await expect(row).to_contain_text("Online")

    await visitor.follow(name)
    await expect(page.get_by_role("heading", name=name)).to_be_visible()
    await visitor.press("Change")
    await visitor.choose("White", "Renju RIF")
    await expect(page.locator(".terms")).to_contain_text("Renju")
    await visitor.press("Challenge")
    seek = (await friend.until("seek_opened"))["seek"]
    assert (seek["user"]["id"], seek["settings"]["rule"], seek["seat"]) == (me.id, "renju", 1)
    await expect(page.locator(".own-seeks")).to_contain_text(name)
    await inspect(visitor, "profile-challenge")

    await scene.call(friend, "PUT", "/me/challenge-settings", {"accept_from": "nobody"})
    await visitor.sees("declined")
    match = await scene.match(friend, await scene.stranger(), "h8 i9")
    await page.go_back()
    await expect(page.get_by_role("searchbox")).to_have_value("棋友")
    await expect(row).to_contain_text("Playing")
    await expect(row).to_contain_text("That player accepts no challenges.")
    await inspect(visitor, "following")
    await row.get_by_role("button", name="Unfollow").click()
    await row.get_by_role("button", name=f"Follow {name}", exact=True).click()
    await visitor.sees("Online: 1 of 1")
    await row.get_by_role("link", name="Watch").click()
    await page.wait_for_url(f"/game/{match.id}")

    await visitor.follow("Settings")
    await visitor.choose("Those I follow")
    await visitor.press("Save")
    await visitor.sees("Saved.")
    assert await scene.call(me, "GET", "/me/challenge-settings") == {"accept_from": "followed"}
    await inspect(visitor, "challenge-setting")
