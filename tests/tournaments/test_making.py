"""The form, who may enter, and the limits."""

import pytest

from tests.support.site import failure
from tests.support.tournament import Event, on_both_databases, users

RIF = {"rule": "renju", "opening": "rif"}


async def test_settings_that_cannot_work_are_refused_and_make_nothing(site):
    (ada, *_), guest = await users(site, "ada", "bo", "cy"), await site.guest()
    for form, code in [
        ({"name": " \u200b\x00"}, "invalid_tournament_name"),
        ({"name": "x" * 81}, "invalid_tournament_name"),
        ({"settings": {"rated": True}, "guests": True}, "rated_for_guests"),
        ({"settings": {"rated": True}, "invited": [guest.name]}, "account_required"),
        ({"settings": {"rated": True}, "over_the_board": True}, "invalid_settings"),
        ({"settings": {"rated": True, "size": 19}}, "invalid_settings"),
        ({"rounds": 31}, "too_many_rounds"),
        ({"rounds": 4, "entry": "list", "invited": ["ada", "bo", "cy"]}, "too_many_rounds"),
        ({"rounds": 0}, "invalid_request"),
        ({"cycles": 2}, "invalid_settings"),
        ({"format": "knockout"}, "invalid_request"),
        ({"pause": -1}, "invalid_request"),
        ({"starts_at": site.time.now() // 1000}, "invalid_start_time"),
        ({"starts_at": 10**30}, "invalid_start_time"),
        ({"tiebreaks": ["wins", "wins"]}, "invalid_settings"),
        ({"tiebreaks": ["luck"]}, "invalid_settings"),
        ({"openings": ["D99"]}, "invalid_opening"),
        ({"openings": [""]}, "invalid_opening"),
        ({"openings": ["h8 h8"]}, "invalid_opening"),
        ({"openings": ["h8 a1 i8 a2 j8 a3 k8 a4 l8"]}, "invalid_opening"),
        ({"openings": ["a1 a2 a3"], "settings": RIF}, "invalid_opening"),
        ({"openings": ["h8 h9 i9 g7 f6"], "settings": RIF}, "invalid_opening"),
        ({"helpers": ["nobody\x00"]}, "user_not_found"),
        ({"helpers": [guest.name]}, "account_required"),
        ({"invited": ["Computer-1"]}, "not_eligible"),
        ({"computer": True}, "computer_off"),
    ]:
        response = await site.post("/tournaments", {"name": "Open"} | form, headers=ada.headers)
        assert 400 <= response.status_code < 600
        assert failure(response)[1] == code, form
    assert failure(await site.post("/tournaments", {"name": "Open"})) == (401, "not_signed_in")
    as_guest = await site.post("/tournaments", {"name": "Open"}, headers=guest.headers)
    assert failure(as_guest) == (403, "account_required")
    assert (await site.get("/tournaments"))["items"] == []


@on_both_databases
async def test_odd_ids_numbers_and_cursors_are_refused_plainly(site):
    event = await Event.create(site, "ada bo", rounds=1)
    await event.start()
    huge = "9" * 30
    for path in (
        "/tournaments/nothing",
        "/tournaments/%00/wall",
        "/tournaments/nothing/standings.csv",
        "/tournaments/nothing/record",
        "/users/nobody/tournaments",
        *(f"{event.path}/rounds/{round}" for round in (0, -1, 2, huge)),
    ):
        assert (await site.http.get(f"/api/v1{path}")).status_code == 404, path
    for path in "/tournaments", "/users/ada/tournaments", f"{event.path}/log", f"{event.path}/crosstable":
        for cursor in "x", "\x00", "-1", huge, "9" * 15, f"{huge}.{event.id}", f"{'9' * 15}.{event.id}":
            response = await site.http.get(f"/api/v1{path}", params={"cursor": cursor})
            assert response.status_code in (200, 400, 422), (path, cursor)
    for type in "watch_tournament", "watch_wall":
        assert await event["ada"].error(type, tournament="\x00") == "tournament_not_found"


@pytest.mark.parametrize(
    ("form", "rounds", "cycles"),
    [({"rounds": 3}, 3, 1), ({"rounds": 6}, 6, 2), ({"rounds": 2}, 6, 2), ({"cycles": 2}, 6, 2)],
)
@pytest.mark.slow
async def test_a_round_robin_takes_rounds_or_cycles(site, form, rounds, cycles):
    event = await Event.create(site, "ada bo cy di", format="round_robin", **form)
    view = await event.do("POST", "/start", {})
    assert (view["rounds"], view["cycles"]) == (rounds, cycles)


async def test_a_start_needs_a_field_that_fits_the_rounds(site):
    event = await Event.create(site, "ada", rounds=4)
    assert await event.refused("POST", "/start", {}) == "too_few_players"
    for player in await users(site, "bo", "cy", "di"):
        await event.join(player)
    assert await event.refused("POST", "/start", {}) == "too_many_rounds"
    await event.do("PATCH", "", {"format": "round_robin", "rounds": 7})
    assert await event.refused("POST", "/start", {}) == "too_many_rounds"
    await event.do("PATCH", "", {"rounds": 3})
    await event.join(*await users(site, "ed"))
    assert (await event.do("POST", "/start"))["rounds"] == 5
    for change in {"rounds": 3}, {"settings": {"size": 19}}, {"format": "swiss"}, {"tiebreaks": []}:
        assert await event.refused("PATCH", "", change) == "tournament_started"
    assert (await event.do("PATCH", "", {"name": "五子棋", "pause": 30}))["name"] == "五子棋"
    assert (await event.log())[-1]["text"] == "name pause"


async def test_joining_twice_and_leaving_before_the_start(site):
    event = await Event.create(site, "ada bo")
    assert await event.refused("POST", "/join", {}, event["ada"]) == "already_joined"
    await event.do("POST", "/withdraw", {}, event["ada"])
    assert await event.refused("POST", "/withdraw", {}, event["ada"]) == "not_joined"
    assert await event.scores() == {"bo": 0}
    await event.do("POST", "/join", None, event["ada"])
    assert list(await event.scores()) == ["bo", "ada"]


async def test_entry_by_code(site):
    event, (ada, bo) = await Event.create(site, entry="code"), await users(site, "ada", "bo")
    code = (await event.do("GET", "/code"))["code"]
    assert code not in str([await event.view(), await event.log(), await site.get("/tournaments")])
    for body in {}, {"code": "wrong"}:
        assert await event.refused("POST", "/join", body, ada) == "wrong_code"
    await event.join(ada, code=f" {code[:3].lower()}-{code[3:]} ")
    new = (await event.do("POST", "/code", {}))["code"]
    assert await event.refused("POST", "/join", {"code": code}, bo) == "wrong_code"
    await event.join(bo, code=new)


@on_both_databases
async def test_entry_by_list(site):
    ada, bo, cy = await users(site, "ada", "bo", "cy")
    event = await Event.create(site, entry="list", invited=["ADA", "", " bo ", "ada"], rounds=1)
    assert (await event.view())["invited"] == ["ada", "bo"]
    (own,) = (await site.http.get("/api/v1/me/tournaments", headers=bo.headers)).json()["items"]
    assert (own["status"], own["directs"]) == ("invited", False)
    assert await event.refused("POST", "/join", {}, cy) == "not_invited"
    await event.join(ada)
    await event.do("PATCH", "", {"invited": ["cy"]})
    assert await event.refused("POST", "/join", {}, bo) == "not_invited"
    await event.join(cy)
    assert ((await event.view())["invited"], list(await event.scores())) == ([], ["ada", "cy"])


@pytest.mark.slow
async def test_people_bots_and_guests_enter_where_they_are_wanted(site):
    (ada,), guest = await users(site, "ada"), await site.guest()
    made = (await site.post("/me/bots", {"name": "mine"}, headers=ada.headers)).json()
    bot = await site.connect({"token": made["token"], "user": {"id": 0, "name": "mine"}})
    for form, welcome in [
        ({}, [ada, guest, bot]),
        ({"players": "people"}, [ada, guest]),
        ({"players": "bots"}, [bot]),
        ({"guests": False}, [ada, bot]),
        ({"settings": {"rated": True}}, [ada, bot]),
    ]:
        event = await Event.create(site, director=ada, **form)
        for player in ada, guest, bot:
            response = await event.send("POST", "/join", {}, player)
            assert response.status_code == (200 if player in welcome else 403), (form, player.name)

    event = await Event.create(site, director=ada)
    await event.join(guest)
    assert await event.refused("PATCH", "", {"settings": {"rated": True}}) == "account_required"


@pytest.mark.slow
async def test_a_round_robin_takes_64_players(site):
    event = await Event.create(site, format="round_robin")
    *names, last = [player.name for player in await users(site, *(f"p{n}" for n in range(65)))]
    assert await event.refused("POST", "/players", {"names": [*names, last]}) == "tournament_full"
    await event.do("POST", "/players", {"names": names})
    assert await event.refused("POST", "/players", {"names": [last]}) == "tournament_full"
    assert not (await event.view())["takes_entries"]


@pytest.mark.parametrize("settings", [{"limits": {"tournaments": 2}}])
@on_both_databases
async def test_a_user_directs_only_so_many_at_a_time(site):
    first = await Event.create(site)
    await Event.create(site, director=first.director)
    response = await site.post("/tournaments", {"name": "Third"}, headers=first.director.headers)
    assert failure(response) == (429, "too_many_tournaments")
    await first.do("POST", "/end", {})
    await Event.create(site, director=first.director)


@pytest.mark.parametrize("settings", [{"limits": {"entry_codes": {"burst": 3, "seconds": 6}}}])
@pytest.mark.slow
async def test_wrong_codes_cannot_be_tried_for_ever(site):
    event, guest = await Event.create(site, entry="code"), await site.guest()
    answers = [failure(await event.send("POST", "/join", {"code": "AAAAAA"}, guest)) for _ in range(4)]
    assert answers == [(403, "wrong_code")] * 3 + [(429, "rate_limited")]
