from dataclasses import asdict
from itertools import product

import pytest

from wuzi.rules import Opening, Refusal, Rule, Settings, Setup, TimeControl

FOUL_MODES = "refuse", "lose", "claim"


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url  # the catalog does not depend on the database


@pytest.fixture
async def catalog(site):
    return await site.get("/catalog")


def by_id(entries):
    return {entry["id"]: entry for entry in entries}


def edges(limit):
    return limit["min"] - 1, limit["min"], limit["max"], limit["max"] + 1


def allows(catalog, *, rule, opening, fouls, size, clock, rated, setup):
    """Read the catalog as docs/protocol.md tells a client to."""
    when_rated = catalog["rated"]
    may_be_rated = (
        size in when_rated["sizes"]
        and (clock is not None or not when_rated["needs_clock"])
        and (setup is None or when_rated["allows_setup"])
    )
    return (
        fouls in by_id(catalog["rules"])[rule]["foul_modes"]
        and size in by_id(catalog["openings"])[opening]["sizes"]
        and (setup is None or opening in catalog["setup_openings"])
        and (may_be_rated or not rated)
    )


def accepts(kind, **fields):
    try:
        kind(**fields)
    except Refusal:
        return False
    return True


async def test_it_allows_exactly_the_settings_that_the_rules_accept(catalog):
    values = {
        "rule": Rule,
        "opening": Opening,
        "fouls": FOUL_MODES,
        "size": range(4, 24),
        "clock": [None, TimeControl()],
        "rated": [False, True],
        "setup": [None, Setup()],
    }
    for combination in product(*values.values()):
        fields = dict(zip(values, combination, strict=True))
        assert allows(catalog, **fields) == accepts(Settings, **fields), fields
    for name in "initial", "increment":
        limit = catalog["limits"][name]
        assert [accepts(TimeControl, **{name: value}) for value in edges(limit)] == [False, True, True, False]


async def test_it_names_the_rules_fouls_and_swaps(catalog):
    assert [(rule["id"], rule["fouls_for"], rule["allows_pass"]) for rule in catalog["rules"]] == [
        ("freestyle", [], False),
        ("standard", [], False),
        ("renju", ["black"], True),
        ("renju_both", ["black", "white"], True),
    ]
    without_swaps = [opening["id"] for opening in catalog["openings"] if not opening["swaps"]]
    assert without_swaps == ["free", "center", "pro", "long_pro"]
    assert (catalog["foul_modes"], catalog["sizes"]) == ([*FOUL_MODES], [*range(5, 23)])


@pytest.mark.slow
async def test_the_server_takes_exactly_the_seeks_that_it_allows(site, catalog):
    ada = await site.user("ada")
    default = asdict(Settings())
    changes = [
        *({"rule": rule, "fouls": fouls} for rule, fouls in product(Rule, FOUL_MODES)),
        *({"opening": opening, "size": size} for opening, size in product(Opening, (5, 7, 9, 14))),
        *({"opening": opening, "setup": {}} for opening in Opening),
        *({"rated": True} | change for change in ({}, {"size": 19}, {"clock": None}, {"setup": {}})),
    ]
    for change in changes:
        await site.time.advance(3000)  # stay under the rate limit
        reply = await ada.request("seek", settings=default | change, opponent={"kind": "link"})
        assert (reply["type"] == "ok") == allows(catalog, **default | change), (change, reply)
        if reply["type"] == "ok":
            await ada.ok("cancel", seek=reply["seek"])


async def test_the_lobby_rates_exactly_the_games_that_it_says(site, catalog):
    ada, guest, _ = await site.user("ada"), await site.guest(), await site.user("bo")

    async def takes(player, **fields):
        reply = await player.request("seek", settings={"rated": True}, **fields)
        assert reply.get("code") in (None, "invalid_settings", "account_required")
        return reply["type"] == "ok"

    rated, kinds = catalog["rated"], ("anyone", "user", "link", "self", "computer")
    taken = [kind for kind in kinds if await takes(ada, opponent={"kind": kind, "name": "bo"})]
    assert taken == rated["opponents"]
    assert await takes(ada, seat=0) == rated["allows_seat_choice"]
    assert await takes(guest) == rated["allows_guests"]


async def test_the_defaults_are_those_of_a_seek_that_names_nothing(site, catalog):
    ada = await site.guest()
    await ada.ok("seek", opponent={"kind": "self"})
    settings, defaults = (await ada.started_game())["settings"], catalog["defaults"]
    preset = by_id(catalog["presets"])[defaults["preset"]]
    for name in "rule", "opening", "fouls", "size":
        assert settings[name] == defaults[name] == preset[name]
    assert by_id(catalog["clocks"])[defaults["clock"]] == {"id": "10+0", **settings["clock"]}


async def test_the_longest_chat_line_is_the_one_that_the_server_takes(site, catalog):
    ada = await site.guest()
    await ada.ok("seek", opponent={"kind": "self"})
    game, longest = (await ada.started_game())["id"], catalog["limits"]["chat_length"]["max"]
    await ada.ok("chat", game=game, text="五" * longest)
    assert await ada.error("chat", game=game, text="五" * (longest + 1)) == "invalid_chat"
