import pytest
from playwright.async_api import expect

from tests.support.looks import inspect
from tests.support.player import Match

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]

SITE = "<i>Riverside</i> Primary School 五子棋社"
NO_SOCKETS = "window.WebSocket = class { constructor() { setTimeout(() => this.onclose?.()); } close() {} }"


async def test_a_page_whose_first_socket_never_opened_learns_what_a_restart_changed(
    server, visit, monkeypatch
):
    visitor = await visit("/healthz")
    await visitor.page.add_init_script(NO_SOCKETS)
    await visitor.page.goto("/")
    await expect(visitor.page.get_by_role("banner")).to_contain_text("Guest-")
    server.stop()
    monkeypatch.setenv("WUZI_GUESTS", "off")
    monkeypatch.setenv("WUZI_SITE_NAME", SITE)
    server.start()
    await visitor.sees(f"Welcome to {SITE}.")


async def test_a_visitor_to_a_closed_site_signs_in_and_arrives_at_their_link(server, scene, monkeypatch):
    visitor, page = scene.visitor, scene.page
    await scene.stranger("pupil")
    await scene.match(await scene.me(), await scene.stranger("teacher"), Match.BLACK_WINS)
    await page.goto("/")
    await expect(page.get_by_role("banner")).to_contain_text("Guest-")
    server.stop()
    for name in "GUESTS", "REGISTRATION", "CHAT":
        monkeypatch.setenv(f"WUZI_{name}", "off")
    monkeypatch.setenv("WUZI_SITE_NAME", SITE)
    server.start()
    await visitor.sees(f"Welcome to {SITE}.")  # a page that was open learns of the change
    teacher = await scene.sign_in("teacher")
    invitation = await teacher.ok("seek", opponent={"kind": "link"})

    asked = []
    page.on("request", lambda request: asked.append(request.url))
    await page.goto(f"/invite/{invitation['seek']}")
    await visitor.sees(f"Welcome to {SITE}.")
    await expect(page).to_have_title(f"Sign in · {SITE}")
    await expect(page.get_by_label("Take along the games")).to_be_checked()
    await inspect(visitor, "closed-site")
    await expect(page.get_by_text("Register").or_(page.locator(".offline"))).to_have_count(0)
    assert len([url for url in asked if url.endswith("/me")]) == 1

    await visitor.submit_account("Sign in", "pupil")
    await visitor.press("Play")
    await expect(page.locator(".game .board")).to_be_visible()
    await expect(page.locator(".chat")).to_have_count(0)
    assert len((await (await page.request.get("/api/v1/games?player=pupil")).json())["items"]) == 1
