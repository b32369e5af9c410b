import re

import pytest
from playwright.async_api import expect

from tests.support.inbox import begin, challenge
from tests.support.looks import inspect
from tests.support.scene import Scene

pytestmark = pytest.mark.asyncio(loop_scope="session")

# Chromium takes every page for the one in front, so a test says itself that the user looks elsewhere.
LOOK_AWAY = """
document.hasFocus = () => false;
window.asked = 0;
window.shown = [];
const [ask, show] = [Notification.requestPermission, ServiceWorkerRegistration.prototype.showNotification];
Notification.requestPermission = () => (asked++, ask.call(Notification));
ServiceWorkerRegistration.prototype.showNotification = function (title, options) {
    return show.call(this, title, options).then(() => shown.push([title, options.data]));
};
"""
CLICK = """async () => {
    const [notification] = await registration.getNotifications();
    dispatchEvent(new NotificationEvent("notificationclick", {notification}));
}"""


@pytest.mark.slow
async def test_somebody_who_was_offline_finds_a_challenge_in_the_inbox_accepts_and_moves(scene, visit):
    visitor, page = scene.visitor, scene.page
    ada, bo, cy = await scene.stranger("Ada"), await scene.stranger("Bo"), await scene.stranger("棋" * 32)
    await cy.ok("decline", seek=await challenge(bo, cy))
    await begin(bo, cy)
    await bo.socket.close()
    sender = await visit("/signin")
    await sender.submit_account("Sign in", "Ada")
    await sender.customize()
    await sender.choose("Days a move", "White")
    await sender.page.get_by_label("A player's name").fill("Bo")
    await sender.press("Challenge")
    await sender.sees("Bo is not online")
    await sender.sees("even if you close this page")
    (seek,) = [each["id"] for each in (await ada.ok("watch_lobby"))["lobby"]["seeks"]]
    await sender.page.close()
    await challenge(cy, bo)
    for player in ada, cy:
        await player.socket.close()

    await page.goto("/signin")
    await visitor.submit_account("Sign in", "Bo")
    await expect(page).to_have_title(re.compile(r"\(4\) Wuzi"))
    await visitor.follow("Inbox · 4 waiting")
    await expect(page.locator(".inbox li", has_text="declined your challenge.")).to_contain_text(
        "days a move"
    )
    await inspect(visitor, "inbox")
    rows = page.locator(".inbox li")
    await rows.get_by_role("button", name="Decline").first.click()
    await expect(rows.filter(has_text="challenges you")).to_have_text([re.compile("^Ada.*3 days")])
    await visitor.press("Accept")
    await expect(page).to_have_url(f"/game/{seek}")
    await visitor.click("h8")
    await visitor.sees_moves("h8")

    ada = await scene.sign_in("Ada")
    (turn,) = (await scene.call(ada, "GET", "/me/inbox"))["items"]
    assert (turn["kind"], turn["game"]["id"]) == ("turn", seek)

    await visitor.follow("Inbox · 2 waiting")
    await ada.ok("abort", game=seek)
    await rows.filter(has_text="Your game against Ada ended with no result").get_by_role("link").click()
    await visitor.sees_moves("h8")  # seeing the game deals with its result
    await page.go_back()
    await expect(rows).to_have_text([re.compile("^Your turn against"), re.compile("declined")])


@pytest.mark.slow
async def test_notifications_are_asked_for_on_a_click_and_come_from_one_tab(server, whole_browser, visit):
    visitor = await visit("/healthz", browser=whole_browser, permissions=["notifications"])
    async with Scene(server, visitor) as scene:
        first, context = scene.page, scene.page.context
        await context.add_init_script(LOOK_AWAY)
        me, ada, bo = await scene.me(), await scene.stranger("Ada"), await scene.stranger("Bo")
        second = await context.new_page()
        for page in second, first:
            await page.goto("/inbox")
            await expect(page.get_by_text("Nothing is waiting for you.")).to_be_visible()
        await challenge(bo, me)
        await expect(first).to_have_title("● (1) Inbox · Wuzi")
        assert await first.evaluate("asked") == 0
        await visitor.press("Turn on notifications")
        await visitor.sees("Turn off notifications")

        await challenge(ada, me)
        await expect(second).to_have_title(re.compile(r"\(2\)"))
        await first.wait_for_function("() => shown.length > 0")
        assert await first.evaluate("[asked, shown]") == [1, [["Ada challenges you", "/inbox"]]]
        assert await second.evaluate("shown") == []

        await second.close()
        await visitor.follow("Play")
        await context.service_workers[0].evaluate(CLICK)
        await expect(first).to_have_url("/inbox")
