import re

from tests.support.site import failure


async def test_every_screen_has_a_url_and_a_strict_policy(site):
    for path in "/", "/game/abc", "/invite/abc", "/user/棋圣", "/leaderboard/renju", "/signin", "/docs":
        response = await site.http.get(path)
        assert response.status_code == 200, path
        assert response.headers["Content-Security-Policy"].startswith("default-src 'self'")
        for asset in re.findall(r'(?:src|href)="([^"]+)"', response.text):
            assert re.match(r"/\w", asset)
        assert (await site.http.get(asset, headers={"Range": "bytes=0-9"})).status_code == 206


async def test_an_unknown_path_gives_people_a_page_and_programs_an_error(site):
    response = await site.http.get("/nowhere", headers={"Accept": "text/html"})
    assert (response.status_code, response.text[:15]) == (404, "<!doctype html>")
    for path in (
        "/nowhere",
        "/assets/nothing.js",
        "/assets/..%2Findex.html",
        "/assets/%00",
        "/assets/" + "x" * 999,
    ):
        assert failure(await site.http.get(path)) == (404, "not_found"), path


async def test_openapi_describes_the_routes_and_their_errors(site):
    paths = (await site.http.get("/openapi.json")).json()["paths"]
    assert {
        "/api/v1/users/{name}",
        "/api/v1/games/{id}",
        "/api/v1/leaderboards/{rule}",
        "/readyz",
    } <= paths.keys()
    responses = paths["/api/v1/login"]["post"]["responses"]
    assert {
        status: reply["content"]["application/json"]["schema"]["$ref"] for status, reply in responses.items()
    } == {
        "200": "#/components/schemas/Session",
        "4XX": "#/components/schemas/ErrorBody",
    }
