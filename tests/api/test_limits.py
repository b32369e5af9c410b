import asyncio
import re

import pytest
from websockets import InvalidStatus

from tests.support.machine import ROOT
from tests.support.player import Match
from tests.support.site import PASSWORD, failure
from wuzi.config import Allowance, Config, LimitSettings

DAY = 86_400_000


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


def test_the_page_lists_every_limit_with_its_default_and_each_is_a_variable(monkeypatch):
    rows = re.findall(
        r"^\| `([A-Z_]+)` \|.*\| ([0-9./]+) \|$", (ROOT / "docs/hosting.md").read_text(), re.MULTILINE
    )
    documented = {name.lower(): value for name, value in rows if not name.startswith("WUZI_")}
    assert (documented.keys(), LimitSettings(**documented)) == (
        LimitSettings.model_fields.keys(),
        LimitSettings(),
    )
    monkeypatch.setenv("WUZI_LIMITS_SIGN_UPS", "2 / 0.5")
    assert Config().limits == LimitSettings(sign_ups=Allowance(burst=2, seconds=0.5))


@pytest.mark.slow
async def test_fifty_pupils_behind_one_address_meet_no_limit(site):
    async def pupil(number):
        guest = await site.guest()
        guest.name = (await site.register(f"pupil{number}", headers=guest.headers)).json()["user"]["name"]
        mistyped = await site.post("/login", {"name": f"puipl{number}", "password": PASSWORD})
        assert failure(mistyped) == (401, "wrong_credentials")
        return guest

    pupils = await asyncio.gather(*map(pupil, range(50)))
    for first, second in zip(pupils[::2], pupils[1::2], strict=True):
        await Match.between(first, second, "h8 i9", rated=True)


@pytest.mark.parametrize("settings", [{"limits": {"sign_ups": "2/60", "address_sockets": 2, "seeks": 1}}])
async def test_a_limit_answers_with_a_code_and_a_time_and_headers_from_strangers_do_not_dodge_it(site):
    async def sign_up(address):
        return await site.post("/guests", headers={"X-Forwarded-For": address})

    guest = await site.guest()
    await site.guest()
    refused = await sign_up("203.0.113.1")
    assert (refused.status_code, refused.headers["retry-after"], refused.json()["error"]["retry_after"]) == (
        429,
        "60",
        60,
    )
    with pytest.raises(InvalidStatus, match="429"):
        await site.connect(guest.session)
    await guest.ok("seek")
    reply = await guest.request("seek", settings={"size": 9})
    assert (reply["code"], reply["retry_after"]) == ("too_many_seeks", 10)

    await site.restart(limits={"sign_ups": "1/60"}, trusted_proxies="127.0.0.0/8")
    addresses = "203.0.113.1", "203.0.113.2", "198.51.100.9, 203.0.113.1", "2001:db8::1", "2001:db8::2"
    assert [(await sign_up(address)).status_code for address in addresses] == [201, 201, 429, 201, 429]


async def test_guests_who_never_played_and_old_chat_are_cleaned_up(site):
    player, other, watcher = await site.guest(), await site.guest(), await site.guest()
    assert (await site.post("/guests")).status_code == 201
    assert (await site.register("ada")).status_code == 201
    match = await Match.between(player, other, clock=None)
    await player.ok("chat", game=match.id, text="hello")
    await site.leave(player)

    async def after(days):
        site.time.jump(days * DAY)
        await site.time.advance(0)
        names = {row["name"] for row in await site.sql("SELECT name FROM players")}
        return names, len(await site.sql("SELECT * FROM chat_lines"))

    assert len((await after(6))[0]) == 5
    assert await after(2) == ({player.name, other.name, watcher.name, "ada"}, 1)
    assert (await after(90))[1] == 0


async def test_metrics_count_sockets_games_moves_and_errors(site):
    match = await site.match("h8 i9 j10")
    assert await match.black.error("move", game=match.id, version=3, point="a1") == "not_your_turn"
    lines = (await site.http.get("/metrics")).text.splitlines()
    figures = {
        name: float(value)
        for name, value in (line.rsplit(" ", 1) for line in lines if line.startswith("wuzi_"))
    }
    expected = {"sockets": 2, "games": 1, "games_kept": 1, "move_seconds_count": 3, "commit_seconds_count": 3}
    expected |= {'errors_total{code="not_your_turn"}': 1, "engine_queue": 0, "database_up": 1}
    assert {name: figures[f"wuzi_{name}"] for name in expected} == expected


async def test_a_move_that_is_sent_again_counts_as_a_message_and_a_new_one_does_not(site):
    await site.restart(limits={"messages": "12/3600"})
    match = await site.match("h8 i9")
    replies = [await match.black.request("move", game=match.id, version=0, point="h8") for _ in range(13)]
    assert (replies[0]["type"], replies[-1]["code"]) == ("ok", "rate_limited")
    await match.black.ok("move", game=match.id, version=2, point="j10")


async def test_a_game_from_the_longest_set_up_can_be_shown_after_more_moves(site):
    setup = {"moves": ["h8", "a1", "j10", "a3", *["pass"] * 996]}
    match = await site.match(rule="renju", setup=setup)
    await match.black.ok("move", game=match.id, version=0, point="c12")
    game = await match.view()
    assert (len(game["moves"]), game["stones"][-1]) == (1001, {"point": "c12", "color": "black"})
    assert (await site.http.get(f"/api/v1/games/{match.id}/record")).status_code == 200
