"""Registration, guests and chat can be turned off, and the site can have a name."""

import asyncio

import pytest
from websockets import InvalidStatus

from tests.support.player import PATIENCE, Match, bearer
from tests.support.site import PASSWORD, failure
from wuzi.cli.options import configure
from wuzi_client import Client, Refused, Rest, SiteView

NAME = '棋社 <b>"R&D"</title>'


async def test_a_closed_site_lets_in_only_accounts_and_guests_keep_their_games(site):
    assert (await site.get("/catalog"))["site"] == {
        "name": None,
        "registration": True,
        "guests": True,
        "chat": True,
    }
    ada, bo = [(await site.register(name)).json() for name in ("ada", "bo")]
    guest, convert = [(await site.post("/guests")).json() for _ in range(2)]
    match = await Match.between(await site.connect(guest), await site.connect(bo), "h8 i9")

    async with Client(site.url, guest["token"]) as connected:
        await site.restart(guests=False)
        with pytest.raises(Refused, match="takes no guests"):
            await asyncio.wait_for(connected.until(lambda: False), PATIENCE)
    assert failure(await site.post("/guests")) == (403, "guests_off")
    assert failure(await site.http.get("/api/v1/me", headers=bearer(guest))) == (403, "guests_off")
    with pytest.raises(InvalidStatus, match="401"):
        await site.connect(guest)
    for token in None, guest["token"]:
        with pytest.raises(Refused, match="takes no guests"):
            await Client(site.url, token).__aenter__()
    assert (await site.register("cy", headers=bearer(convert))).json()["user"]["id"] == convert["user"]["id"]

    await site.restart(guests=False, registration=False, chat=False, site_name=NAME)
    assert failure(await site.register("dee")) == (403, "registration_off")
    credentials = {"name": "ada", "password": PASSWORD, "take_guest_games": True}
    assert (await site.post("/login", credentials, headers=bearer(guest))).status_code == 200
    assert {player["name"] for player in (await site.get(f"/games/{match.id}"))["players"]} == {"ada", "bo"}
    player = await site.connect(ada)
    event = (await site.post("/tournaments", {"name": "Cup", "format": "swiss"}, headers=bearer(ada))).json()
    assert await player.error("chat", game=match.id, text="Hello") == "chat_off"
    assert await player.error("tournament_chat", tournament=event["id"], text="Hello") == "chat_off"

    async with Rest(site.url) as rest:
        assert (await rest.catalog()).site == SiteView(
            name=NAME, registration=False, guests=False, chat=False
        )
    assert (await site.http.get("/manifest.webmanifest")).json()["name"] == NAME
    title = "<title>棋社 &lt;b&gt;&quot;R&amp;D&quot;&lt;/title&gt;</title>"
    assert title in (await site.http.get("/")).text


@pytest.mark.parametrize(
    ("name", "value", "outcome"),
    [
        ("GUESTS", "off", False),
        ("CHAT", " OFF\r", False),
        ("REGISTRATION", "on", True),
        ("REGISTRATION", "closed", "wuzi: WUZI_REGISTRATION is wrong: write on or off, not 'closed'."),
        ("SITE_NAME", " Go\n club ", "Go club"),
        ("SITE_NAME", " ", None),
        (
            "SITE_NAME",
            "x" * 41,
            "wuzi: WUZI_SITE_NAME is wrong: write up to 40 characters, all of them printable.",
        ),
        (
            "SITE_NAME",
            "a\u202eb",
            "wuzi: WUZI_SITE_NAME is wrong: write up to 40 characters, all of them printable.",
        ),
    ],
)
def test_a_setting_is_read_as_people_type_it_or_refused_in_one_line(monkeypatch, name, value, outcome):
    monkeypatch.setenv("WUZI_CHAT_DAYS", "5")  # its name starts like a switch's
    monkeypatch.setenv(f"WUZI_{name}", value)
    try:
        found = getattr(configure(), name.lower())
    except SystemExit as exit:
        found = exit.code
    assert found == outcome
