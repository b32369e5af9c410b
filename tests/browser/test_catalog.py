import asyncio
import json

import pytest
from playwright.async_api import expect

from tests.support.player import PATIENCE

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.slow
async def test_the_catalog_is_fetched_once_without_waiting_for_the_script(visit):
    visitor = await visit("/healthz")
    requests, asked = [], asyncio.Event()

    async def count(route):
        requests.append(route.request)
        asked.set()
        await route.continue_()

    async def hold(route):
        await asyncio.wait_for(asked.wait(), PATIENCE)
        await route.continue_()

    await visitor.page.route("**/catalog", count)
    await visitor.page.route("**/assets/*.js", hold)
    await visitor.page.goto("/")
    await visitor.sees("Find an opponent")
    assert len(requests) == 1


async def test_the_page_asks_again_until_the_catalog_arrives(visit):
    visitor = await visit("/healthz")
    failures = [{"status": 200, "body": "<html>A captive portal"}, {"status": 502}, None]

    async def fail(route):
        answer = failures.pop()
        await (route.fulfill(**answer) if answer else route.abort())

    await visitor.page.route("**/catalog", fail, times=len(failures))
    await visitor.page.goto("/")
    await visitor.press("Two on this device")
    await visitor.sees("Black to move")
    assert failures == []


@pytest.mark.slow
async def test_the_form_offers_what_a_later_server_lists_and_skips_what_it_cannot_name(visit):
    visitor = await visit("/healthz")
    catalog = await (await visitor.page.request.get("/api/v1/catalog")).json()
    catalog["clocks"].append({"id": "7+4", "initial": 420, "increment": 4})
    catalog["rules"] = [catalog["rules"][0], catalog["rules"][0] | {"id": "caro"}]
    catalog["slow_clocks"] = [{"id": "3d", "days": 3}]
    await visitor.page.route("**/catalog", lambda route: route.fulfill(json=catalog))
    await visitor.page.goto("/")
    await visitor.choose("Custom rules", "7+4")
    await expect(
        visitor.page.get_by_role("group", name="Rule", exact=True).get_by_role("radio")
    ).to_have_count(1)
    await visitor.press("Two on this device")
    await visitor.sees("Freestyle · 7+4 · Casual")


async def test_the_form_and_the_analysis_board_open_what_the_first_release_stored(visit):
    form = {
        "preset": "custom",
        "rule": "renju",
        "opening": "pro",
        "fouls": "lose",
        "size": 13,
        "clock": "custom",
        "minutes": 2.5,
        "increment": 7,
        "seat": 1,
        "rated": False,
        "level": 3,
        "blackComputer": 6,
        "whiteComputer": 7,
        "bots": False,
        "fallback": True,
    }
    nodes = [{"parent": None}, *({"parent": 0, "color": "black", "point": point} for point in ("h8", "g7"))]
    board = {"record": {"nodes": nodes}, "source": "", "forks": [1], "isUnsaved": True}
    visitor = await visit("/healthz")
    await visitor.page.evaluate(
        "([form, board]) => { localStorage['wuzi.wishes'] = form; sessionStorage['wuzi.study'] = board }",
        [json.dumps(form), json.dumps(board)],
    )
    await visitor.page.goto("/")
    await visitor.sees("13×13 · 2.5+7")
    await visitor.choose("Black")
    stored = json.loads(await visitor.page.evaluate("localStorage['wuzi.wishes']"))
    assert stored == form | {"seat": 0, "days": 3}
    await visitor.follow("Analysis")
    await expect(visitor.page.locator(".stone")).to_have_attribute("data-point", "g7")
