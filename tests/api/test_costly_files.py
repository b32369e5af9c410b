"""Small files that take a great deal of time or memory to convert."""

import asyncio
import gzip

import pytest

from tests.support.player import Match
from tests.support.site import failure
from wuzi import records

pytestmark = pytest.mark.slow

SMALL = b"(;SZ[15];B[hh])"
WIDE_GAME = b"(;SZ[15]" + (b"(" + b";" * 1000 + b")") * 499 + b")"


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


def post(site, path, content, address="203.0.113.1"):
    return site.http.post(f"/api/v1/records{path}", content=content, headers={"X-Forwarded-For": address})


@pytest.mark.parametrize("settings", [{"limits": {"work_bytes": 256 * 2**20}}])
@pytest.mark.parametrize(
    ("node", "megabytes", "error", "cause"),
    [
        (b"1", 4, (422, "invalid_request"), "an object"),
        (b"{}", 16, (413, "too_much_work"), "256 MB of memory"),
    ],
)
async def test_millions_of_nodes_are_refused_while_a_game_goes_on(site, node, megabytes, error, cause):
    body = b'{"size":15,"nodes":[%b]}' % b",".join([node] * (megabytes * 10**6 // (len(node) + 1)))
    match, converting = await site.match(), asyncio.create_task(post(site, "/sgf", body))
    await match.play(Match.BLACK_WINS)
    refusal = await converting
    assert failure(refusal) == error
    assert cause in refusal.json()["error"]["message"]
    padded = await post(site, "/sgf", b'{"size":9}' + b" " * 500_000)
    assert next(records.read(padded.content)).size == 9


@pytest.mark.parametrize(
    "settings", [{"limits": {"work_seconds": 1.5, "files": "15/60"}, "trusted_proxies": "127.0.0.1"}]
)
async def test_a_small_gzip_of_huge_games_is_charged_by_its_work_and_nobody_waits_for_it(site):
    packed = gzip.compress(WIDE_GAME * 8)
    assert len(packed) < 16_000
    converting = asyncio.create_task(post(site, "", packed))
    for address in "203.0.113.1", "203.0.113.2":
        assert (await post(site, "", SMALL, address)).status_code == 200
    assert not converting.done()
    refusal = await converting
    assert failure(refusal) == (413, "too_much_work")
    assert "1.5 s of work" in refusal.json()["error"]["message"]
    assert failure(await post(site, "", SMALL)) == (429, "rate_limited")
    assert (await post(site, "", SMALL, "203.0.113.2")).status_code == 200


async def test_a_long_log_gives_the_same_files_through_the_worker(site, monkeypatch):
    match = await site.match(Match.BLACK_WINS)
    paths = [f"/games/{match.id}/record?format={format}" for format in ("sgf", "json", "svg")]
    paths.append("/users/ada/record")

    async def files():
        return [(await site.http.get(f"/api/v1{path}")).raise_for_status().content for path in paths]

    on_the_spot = await files()
    monkeypatch.setattr("wuzi.services.history.game_files._SHORT_LOG", 0)
    assert await files() == on_the_spot
