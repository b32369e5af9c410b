"""One jar for two servers on one host. Like a browser's, it takes no notice of ports."""

import httpx
import pytest

from tests.support.site import PASSWORD, Site


@pytest.fixture
async def other(tmp_path):
    other = Site(f"sqlite:///{tmp_path}/other.db")
    await other.start()
    yield other
    await other.stop()


@pytest.fixture
async def browser():
    async with httpx.AsyncClient(trust_env=False, verify=False) as browser:
        yield browser


async def post(browser, site, path, **body):
    response = await browser.post(f"{site.url}/api/v1{path}", json=body, headers={"Origin": site.url})
    assert response.is_success, response.text


async def name_at(browser, site):
    user = (await browser.get(f"{site.url}/api/v1/me")).json()["user"]
    return user and user["name"]


async def with_released_cookie(browser, site, name):
    token = (await site.register(name)).json()["token"]
    browser.cookies.set("wuzi_token", token, domain="127.0.0.1")


async def test_two_servers_on_one_host_leave_each_others_users_alone(site, other, browser):
    await post(browser, site, "/guests")
    guest = await name_at(browser, site)
    assert guest.startswith("Guest-")
    assert await name_at(browser, other) is None
    await post(browser, other, "/users", name="ada", password=PASSWORD)
    assert (await name_at(browser, site), await name_at(browser, other)) == (guest, "ada")
    await post(browser, other, "/logout")
    assert (await name_at(browser, site), await name_at(browser, other)) == (guest, None)


async def test_a_released_cookie_works_until_its_own_server_drops_it(site, other, browser):
    await with_released_cookie(browser, site, "ada")
    await post(browser, other, "/guests")
    await post(browser, other, "/logout")
    assert await name_at(browser, site) == "ada"
    await post(browser, site, "/logout")
    assert list(browser.cookies) == []


async def test_the_user_of_a_released_cookie_does_not_come_back_after_another_signs_out(site, browser):
    await with_released_cookie(browser, site, "ada")
    await site.register("bo")
    await post(browser, site, "/login", name="bo", password=PASSWORD)
    assert await name_at(browser, site) == "bo"
    await post(browser, site, "/logout")
    assert await name_at(browser, site) is None


async def test_a_server_that_moves_to_another_port_keeps_its_guests(site, browser):
    await post(browser, site, "/guests")
    guest, site.port = await name_at(browser, site), 0
    await site.restart()
    assert await name_at(browser, site) == guest


async def test_on_the_usual_port_the_cookie_has_the_released_name(site):
    response = await site.post("/guests", headers={"Host": "wuzi.example"})
    assert response.headers["Set-Cookie"].startswith("wuzi_token=")
