"""Founding, joining and leading a club, and what its page shows."""

import pytest

from tests.support.club import Club
from tests.support.player import Match
from tests.support.site import PASSWORD, failure
from tests.support.tournament import Event, on_both_databases, problems, users

INSIDE = "/members", "/online", "/games", "/tournaments", "/leaderboards/freestyle"


async def listed(site, path, **query):
    return [item["name"] for item in (await site.get(path, **query))["items"]]


@on_both_databases
async def test_a_club_with_a_code_is_closed_to_strangers_and_keeps_a_leader(site):
    club = await Club.found(site, name=" Échecs\u202e 100% ", description="Fridays\n\x00")
    ada, bo, guest = *await users(site, "ada", "bo"), await site.guest()
    seen = await club.do("GET", by=ada)
    assert [seen[key] for key in ("name", "description", "leaders", "rules")] == [
        "Échecs 100%",
        "Fridays",
        [],
        None,
    ]
    for path in INSIDE:
        assert await club.refused("GET", path, by=ada) == (403, "not_member")
    await Club.found(site, bo, name="1000 stones")
    assert (
        await listed(site, "/clubs", search="échecs")
        == await listed(site, "/clubs", search="0%")
        == [seen["name"]]
    )
    assert (
        failure(await site.post("/clubs", {"name": "\u200b"}, headers=bo.headers))[1] == "invalid_club_name"
    )
    assert failure(await site.http.get("/api/v1/clubs/%00")) == (404, "club_not_found")

    old, new = await club.do("GET", "/code"), await club.do("POST", "/code")
    assert await club.refused("POST", "/join", new, by=guest) == (403, "account_required")
    assert await club.refused("POST", "/join", old, by=ada) == (403, "wrong_club_code")
    assert failure(await site.post("/clubs/find", old, headers=ada.headers)) == (403, "wrong_club_code")
    found = await site.post("/clubs/find", {"code": f"{new['code'].lower()}\x00 "}, headers=ada.headers)
    assert found.json()["id"] == club.id
    for user in ada, bo:
        await club.do("POST", "/join", {"code": f" {new['code'].lower()}"}, by=user)
    assert await club.refused("POST", "/join", new, by=ada) == (409, "already_member")
    assert await club.refused("PUT", "/members/ada", {"role": "leader"}, by=ada) == (403, "not_leader")

    for request in (
        ("POST", "/leave"),
        ("PUT", "/members/teacher", {"role": "member"}),
        ("DELETE", "/members/teacher"),
    ):
        assert await club.refused(*request) == (409, "last_leader")
    await club.do("PUT", "/members/ADA", {"role": "leader"})
    await club.do("POST", "/leave")
    club.leader = ada
    await club.do("DELETE", "/members/bo")
    assert await club.refused("POST", "/join", new, by=bo) == (403, "removed_from_club")
    assert await club.names("/removed") == ["bo"]
    await club.do("DELETE", "/removed/bo")
    site.services.limits.entry_codes.spend("127.0.0.1", 100)
    assert await club.refused("POST", "/join", new, by=bo) == (429, "rate_limited")
    assert failure(await site.post("/clubs/find", new, headers=bo.headers)) == (429, "rate_limited")
    await club.do("PATCH", "", {"entry": "open"})
    await club.do("POST", "/join", by=bo)
    assert await club.names("/members", by=guest) == ["ada", "bo"]
    first = await club.do("GET", "/members?limit=1")
    assert await club.names(f"/members?cursor={first['next_cursor']}") == ["bo"]
    assert await club.names(f"/members?cursor={'9' * 14}") == []

    await club.do("POST", "/close")
    assert await club.refused("GET") == (404, "club_not_found")
    assert await listed(site, "/clubs") == ["1000 stones"]


@pytest.mark.slow
async def test_deleting_the_last_leader_hands_a_club_on_or_closes_it_but_never_a_class(site):
    teacher = await site.user("teacher")
    club, empty, school = [await Club.found(site, teacher) for _ in range(3)]
    ada, _ = await club.admit("ada", "bo")
    await school.enroll("cy")

    async def delete():
        return await site.post("/me/delete", {"password": PASSWORD}, headers=teacher.headers)

    assert failure(await delete()) == (409, "last_leader")
    assert (await club.do("GET"))["role"] == "leader"
    assert await school.refused("POST", "/close") == (409, "has_pupils")
    await school.do("POST", "/close", {"pupils": "delete"})
    assert (await delete()).status_code == 204
    assert (await club.do("GET", by=ada))["role"] == "leader"
    assert await empty.refused("GET", by=ada) == (404, "club_not_found")
    assert await site.sql("SELECT name FROM players ORDER BY name") == [{"name": "ada"}, {"name": "bo"}]


@pytest.mark.slow
@on_both_databases
async def test_the_page_has_only_members_and_their_games_and_talk(site):
    club = await Club.found(site)
    (ada, bo, cy), (zed,) = await club.admit("ada", "bo", "cy"), await users(site, "zed")
    for opponent in zed, bo:
        match = await Match.between(ada, opponent, Match.BLACK_WINS, rated=True)
    await Match.between(cy, zed)
    playing = await Match.between(bo, cy)
    games = await club.do("GET", "/games")
    assert [[game["id"] for game in games[key]] for key in ("items", "playing")] == [[match.id], [playing.id]]
    assert sorted(await club.names("/leaderboards/freestyle")) == ["ada", "bo"]
    await site.leave(club.leader)
    assert await club.names("/online") == ["ada", "bo", "cy"]

    assert await zed.error("watch_club", club=club.id) == "not_member"
    assert await zed.error("club_chat", club=club.id, text="hi") == "not_member"
    await ada.ok("club_chat", club=club.id, text="first")
    for member in bo, cy:
        await member.ok("watch_club", club=club.id)
        assert [line["text"] for line in (await member.until("club_chat_lines"))["lines"]] == ["first"]
    await site.sql(f"DELETE FROM club_members WHERE user_id = {cy.id}")
    await ada.ok("club_chat", club=club.id, text="second")
    assert [len(await member.pushed("club_chat")) for member in (bo, cy)] == [1, 0]


@pytest.mark.slow
@on_both_databases
async def test_a_club_enters_its_tournament_in_one_edit_and_only_pupils_are_not_asked(site):
    club = await Club.found(site)
    (ada, bo), (zed,) = await club.admit("ada", "bo"), await users(site, "zed")
    await club.enroll("cy\ndi")
    form = {"name": "Cup", "club": club.id}
    assert failure(await site.post("/tournaments", form, headers=ada.headers)) == (403, "not_leader")
    event = await Event.create(site, director=club.leader, settings={"rated": True}, **form)
    assert (await listed(site, "/tournaments"), await club.names("/tournaments")) == ([], ["Cup"])
    assert await event.refused("POST", "/join", by=zed) == "not_member"
    assert await event.refused("POST", "/players", {"names": ["zed"]}) == "not_member"
    assert await event.refused("PATCH", "", {"invited": ["zed"]}) == "not_member"
    assert await event.refused("PATCH", "", {"club": None}) == "invalid_settings"
    assert await zed.error("tournament_chat", tournament=event.id, text="hi") == "chat_closed"
    await ada.ok("tournament_chat", tournament=event.id, text="ours")
    await zed.ok("watch_tournament", tournament=event.id)
    assert (await zed.until("tournament_chat_lines"))["lines"] == []

    async def enter(event):
        entries = await club.do("POST", f"/tournaments/{event.id}/entries")
        return entries["entered"], entries["invited"], entries["skipped"], entries["tournament"]["version"]

    version = (await event.view())["version"]
    assert [await enter(event), await enter(event)] == [(2, 2, 0, version + 1), (0, 0, 4, version + 1)]
    await event.join(ada)
    watchers = ada, bo, zed, club.leader
    for watcher in watchers:
        await watcher.ok("watch_tournament", tournament=event.id)
    await club.do("POST", "/leave", by=ada)
    await club.leader.ok("tournament_chat", tournament=event.id, text="still ours")
    assert [len(await watcher.pushed("tournament_chat")) for watcher in watchers] == [0, 1, 0, 1]
    await site.sql(f"DELETE FROM club_members WHERE user_id = {bo.id}")
    await site.time.advance(5000)
    view = await event.view()
    assert ([row["name"] for row in view["standings"]], view["invited"]) == (["cy", "di"], [])

    heir, helper = await club.admit("heir", "helper")
    await event.do("PATCH", "", {"helpers": ["heir", "helper"]})
    await club.do("POST", "/leave", by=helper)
    assert [user["name"] for user in (await event.view())["helpers"]] == ["heir"]
    await club.do("PUT", "/members/heir", {"role": "leader"})
    removed, club.leader = club.leader, heir
    await club.do("DELETE", "/members/teacher")
    view = await event.view()
    assert (view["director"]["name"], view["helpers"]) == ("heir", [])
    assert await event.refused("POST", "/messages", {"text": "hi"}, by=removed) == "not_director"
    assert await removed.error("tournament_chat", tournament=event.id, text="hi") == "chat_closed"

    foreign = await Event.create(site, director=zed)
    assert await club.refused("POST", f"/tournaments/{foreign.id}/entries") == (403, "not_director")
    assert await problems(site) == []
