"""Accounts that a leader makes, and the rules that they are held to."""

import asyncio
import csv
import io
import logging

import pytest

from tests.support.club import Club, sign_in
from tests.support.player import PATIENCE, Match
from tests.support.site import failure
from tests.support.tournament import Event, on_both_databases, users
from wuzi.rules import Rule
from wuzi.store.clubs.pupils import PupilStore


@pytest.mark.slow
async def test_a_bad_list_makes_nothing_and_a_good_one_signs_in_at_once_on_a_closed_site(site):
    await site.restart(registration=False)
    club = await Club.found(site, entry="open")
    assert await club.refused("POST", "/accounts", b"ada") == (409, "class_needs_code")
    await club.do("PATCH", "", {"entry": "code"})
    bad = b"name,real name\nada,Ada Lovelace\nTeacher,Tom Thumb\nBo Peep"
    response, preview = (
        await club.send("POST", "/accounts", bad),
        await club.do("POST", "/accounts/preview", bad),
    )
    assert failure(response) == (422, "bad_class_list")
    expected = [{"key": "name_taken", "values": {"row": 3}}, {"key": "name_characters", "values": {"row": 4}}]
    assert response.json()["error"]["phrases"] == preview["problems"] == expected
    assert "Row 3: somebody has that name" in response.text
    assert not any(word in response.text for word in ("Lovelace", "Thumb", "Peep"))
    assert await club.refused("POST", "/accounts", b"ada,bob") == (422, "ambiguous_class_list")
    assert await club.refused("POST", "/accounts", b"a" * 200_000) == (413, "too_large")
    assert await club.names("/members") == ["teacher"]

    real_names = [f"Pupil {number}" for number in range(40)]
    slips = (await club.do("POST", "/accounts?columns=real_name", "\n".join(real_names).encode()))["items"]
    assert [slip["real_name"] for slip in slips] == real_names
    assert len({pupil.id for pupil in await asyncio.gather(*(sign_in(site, slip) for slip in slips))}) == 40
    too_many = "\n".join(f"p{number}" for number in range(161)).encode()
    assert await club.refused("POST", "/accounts", too_many) == (429, "too_many_pupils")
    assert await club.refused("PATCH", "", {"entry": "open"}) == (409, "class_needs_code")
    assert (await site.get("/clubs"))["items"] == []


@pytest.mark.slow
async def test_classes_hash_one_password_at_a_time_and_a_name_taken_meanwhile_is_named(site, monkeypatch):
    first, second = await Club.found(site), await Club.found(site, "other")
    (ada,) = await first.enroll("ada")
    begun, may_finish, real_hash = asyncio.Queue(), asyncio.Event(), site.services.accounts.hash

    async def held(password):
        begun.put_nowait(password)
        await may_finish.wait()
        return await real_hash(password)

    monkeypatch.setattr(site.services.accounts, "hash", held)
    making = [asyncio.create_task(first.send("POST", "/accounts", b"bo\ncy"))]
    await asyncio.wait_for(begun.get(), PATIENCE)
    making.append(asyncio.create_task(second.send("POST", "/accounts", b"di")))
    await sign_in(site, {"name": "ada", "password": ada.password})
    await users(site, "cy")
    assert begun.empty()
    may_finish.set()
    late, made = await asyncio.gather(*making)
    assert (late.json()["error"]["phrases"], made.status_code) == (
        [{"key": "name_taken", "values": {"row": 2}}],
        201,
    )
    assert await first.names("/accounts") == ["ada"]


@on_both_databases
async def test_a_leader_has_power_over_their_own_pupils_only_and_the_audit_has_it(site):
    club, other = await Club.found(site), await Club.found(site, "other")
    ada, bo, _, _ = await club.enroll("ada\nbo\ncy\ndi")
    (visitor,) = await other.enroll("visitor")
    await club.do("POST", "/join", await club.do("GET", "/code"), by=visitor)
    await club.admit("own")
    await site.sql("UPDATE users SET role = 'moderator' WHERE name = 'cy'")
    await club.do("POST", "/accounts/di/release")
    for name in "own", "visitor", "cy", "di", "teacher", "%00":
        for request in (
            ("POST", "/passwords", {"names": ["ada", name]}),
            ("PATCH", f"/accounts/{name}", {"chat": False}),
            ("POST", f"/accounts/{name}/release"),
            ("DELETE", f"/accounts/{name}"),
        ):
            assert await club.refused(*request) == (403, "not_a_pupil")
    assert await club.refused("PUT", "/members/ada", {"role": "leader"}) == (409, "cannot_lead")
    assert await club.refused("DELETE", "/members/ada") == (409, "has_pupils")

    for path, body in (
        (f"/clubs/{club.id}/leave", {}),
        ("/clubs", {"name": "Mine"}),
        ("/tournaments", {"name": "Mine"}),
        ("/me/bots", {"name": "mine"}),
        ("/me/delete", {"password": ada.password}),
    ):
        assert failure(await site.post(path, body, headers=ada.headers)) == (403, "pupil_account")

    (slip,) = (await club.do("POST", "/passwords", {"names": ["ADA", "ada"]}))["items"]
    await asyncio.wait_for(ada.socket.wait_closed(), PATIENCE)
    assert await club.refused("POST", "/leave", by=ada) == (401, "not_signed_in")
    assert (await site.post("/login", {"name": "ada", "password": ada.password})).status_code == 401
    await sign_in(site, slip)
    await club.do("DELETE", "/accounts/bo")
    assert await club.refused("POST", "/leave", by=bo) == (401, "not_signed_in")
    assert await club.names("/accounts") == ["ada"]
    site.services.limits.pupils = 4
    assert await club.refused("POST", "/accounts/preview", b"ed\nfi") == (429, "too_many_pupils")
    assert (await club.do("POST", "/accounts/preview", b"ed"))["problems"] == []
    acts = await site.sql("SELECT act, user_name FROM audit WHERE actor = 'teacher' ORDER BY id")
    assert [" ".join(act.values()) for act in acts[3:]] == [
        "make_account di",
        "release_account di",
        "reset_password ada",
        "delete_account bo",
    ]
    by_sql = await site.sql("SELECT act FROM audit WHERE via = 'sql' ORDER BY act")
    assert by_sql == [{"act": "release_account"}, {"act": "role"}]


@pytest.mark.slow
@on_both_databases
async def test_the_table_has_games_ratings_and_visits_and_real_names_are_nowhere_else(site, caplog):
    caplog.set_level(logging.DEBUG, "wuzi")
    club = await Club.found(site)
    ada, bo = await club.enroll("name,real name\nada,Ada Lovelace\n007,Lovelace Two")
    await club.do("POST", "/accounts", b"cy")
    await club.do("PATCH", "/accounts/007", {"real_name": "=Lovelace()"})
    match = await Match.between(ada, bo, Match.BLACK_WINS, rated=True)
    await site.time.advance(20_000)
    await site.leave(bo)
    left = site.time.now()
    await site.time.advance(20_000)
    table = (await club.do("GET", "/accounts"))["items"]
    assert (table[0]["last_visit"], table[2]["last_visit"]) == (site.time.now(), None)
    assert left <= table[1]["last_visit"] <= left + 10_000
    winner = next(row for row in table if row["name"] == match.black.name)
    assert winner["results"] == {"wins": 1, "draws": 0, "losses": 0}
    ((_, rating),) = winner["ratings"]["freestyle"]["history"]
    assert rating == winner["ratings"]["freestyle"]["rating"] > 1500
    file = csv.DictReader(io.StringIO((await club.send("GET", "/accounts.csv")).content.decode("utf-8-sig")))
    assert [(row["name"], row["real name"], row["games"]) for row in file] == [
        ("ada", "Ada Lovelace", "1"),
        ("'007", "'=Lovelace()", "1"),
        ("cy", "", "0"),
    ]

    own = (await site.http.get("/api/v1/me/clubs", headers=ada.headers)).json()["pupil"]
    assert own["real_name"] == "Ada Lovelace"
    pages = ["/users/007", "/users/007/record", f"/games/{match.id}/record"]
    pages += [f"/clubs/{club.id}{path}" for path in ("", "/members", "/games", "/accounts", "/accounts.csv")]
    seen = [(await site.http.get(f"/api/v1{page}", headers=ada.headers)).text for page in pages]
    seen += [
        str(await site.sql(f"SELECT * FROM {it}")) for it in ("club_roster", "club_list", "audit", "users")
    ]
    seen += [str(vars(record)) for record in caplog.records]
    assert [text for text in seen if "Lovelace" in text or ada.password in text] == []

    await club.do("POST", "/close", {"pupils": "release"})
    assert await site.sql("SELECT * FROM pupils") == []
    await Club.found(site, ada)


@pytest.mark.slow
@on_both_databases
async def test_a_long_rating_history_is_thinned_and_keeps_both_ends(site):
    club = await Club.found(site)
    ada, bo = await club.enroll("ada\nbo")
    for _ in range(4):
        seek = await ada.ok("seek", settings={"rated": True}, opponent={"kind": "user", "name": "bo"})
        await bo.ok("accept", seek=seek["seek"])
        await Match(await ada.started_game(), ada, bo).play(Match.BLACK_WINS)
    points = [(it["at"], it["rating"]) for it in (await site.get("/users/ada/ratings/freestyle"))["items"]][
        ::-1
    ]
    for most, kept in (4, range(4)), (3, (0, 2, 3)), (2, (0, 3)):
        progress = await PupilStore(site.database).progress(club.id, most)
        assert progress.histories[ada.id, Rule.FREESTYLE] == [points[index] for index in kept]


@pytest.mark.slow
async def test_a_pupil_whose_chat_is_off_neither_writes_nor_reads(site):
    club = await Club.found(site)
    ada, bo = await club.enroll("ada\nbo")
    match, event = (
        await Match.between(ada, bo),
        await Event.create(site, director=club.leader, helpers=["ada"]),
    )
    rooms = {
        "chat": {"game": match.id},
        "club_chat": {"club": club.id},
        "tournament_chat": {"tournament": event.id},
    }

    async def open_rooms():
        for room, watch in zip(rooms.values(), ("chat", "club", "tournament"), strict=True):
            ada.inbox.append(await ada.ok(f"watch_{watch}", **room))

    async def heard(text):
        for say, room in rooms.items():
            await bo.ok(say, text=text, **room)
            await site.time.advance(4000)
        await ada.ok("ping")
        return str(ada.inbox).count(text)

    await open_rooms()
    assert await heard("before") == 3
    await club.do("PATCH", "/accounts/ada", {"chat": False})
    assert await ada.until("club_changed")
    assert await heard("unheard") == 0
    await open_rooms()
    assert await heard("unheard") == 0
    await site.sql("UPDATE pupils SET chat = true")
    assert await heard("afterwards") == 3
    await club.do("PATCH", "/accounts/ada", {"chat": False})
    for say, room in rooms.items():
        assert await ada.error(say, text="hi", **room) == "class_chat_off"
    assert await event.refused("POST", "/messages", {"text": "hi"}, by=ada) == "class_chat_off"
    await club.do("PATCH", "", {"pupils_chat": False})
    assert await bo.error("chat", game=match.id, text="hi") == "class_chat_off"
    await club.leader.ok("club_chat", club=club.id, text="leaders still can")


@on_both_databases
async def test_pupils_who_are_kept_to_their_class_meet_no_stranger_by_any_way(site):
    club, outside = await Club.found(site), await Club.found(site, "zed", entry="open")
    (ada, bo), zed = await club.enroll("ada\nbo"), outside.leader
    earlier = await Match.between(ada, zed, Match.BLACK_WINS)
    waiting = await zed.ok("seek", opponent={"kind": "user", "name": "ada"})
    event = await Event.create(site, director=zed)
    await event.join(ada)
    await club.do("PATCH", "", {"pupils_kept": True})

    assert (await event.view())["standings"] == []
    assert await event.refused("POST", "/join", by=ada) == "kept_to_class"
    assert await event.refused("POST", "/players", {"names": ["ada"]}) == "kept_to_class"
    assert await event.refused("PATCH", "", {"invited": ["ada"]}) == "kept_to_class"
    assert await outside.refused("POST", "/join", by=ada) == (403, "pupil_account")
    assert await ada.error("accept", seek=waiting["seek"]) == "kept_to_class"
    await zed.ok("cancel", seek=waiting["seek"])
    for one, other in (ada, zed), (zed, ada):
        await one.ok("watch_lobby")
        assert await one.error("seek", opponent={"kind": "user", "name": other.name}) == "kept_to_class"
        assert await one.error("offer", game=earlier.id, kind="rematch") == "kept_to_class"
    for one, other in (ada, zed), (zed, ada):
        await other.pushed("seek_opened")
        for kind in "link", "anyone":
            seek = await one.ok("seek", opponent={"kind": kind})
            assert await other.error("accept", seek=seek["seek"]) == "kept_to_class"
        assert await other.pushed("seek_opened") == []
        assert seek["seek"] not in str(await other.ok("watch_lobby"))
    await site.time.advance(3000)
    assert await ada.pushed("game_started") == []
    await bo.ok("seek")
    assert {player["name"] for player in (await ada.started_game())["players"]} == {"ada", "bo"}
    await bo.ok("seek", opponent={"kind": "user", "name": "teacher"})

    guest = await site.guest()
    await guest.ok("accept", seek=(await zed.ok("seek", opponent={"kind": "link"}))["seek"])
    credentials = {"name": "ada", "password": ada.password, "take_guest_games": True}
    assert failure(await site.post("/login", credentials, headers=guest.headers)) == (403, "kept_to_class")
