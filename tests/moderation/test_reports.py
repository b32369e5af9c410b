"""Reporting, and the moderators' queue."""

import asyncio

import pytest

from tests.support.club import Club
from tests.support.moderator import Moderator, call, clean_up, notices, report, say
from tests.support.site import PASSWORD, failure
from tests.support.tournament import Event
from wuzi_client import Client


@pytest.mark.slow
@pytest.mark.parametrize("settings", [{"rate_limits": False}])
async def test_a_line_is_reported_once_in_its_context_and_outlives_its_author_for_a_time(site, mod):
    match, guest = await site.match(), await site.guest()
    rude, hurt = match.seats
    lines = [await say(match.seats[number % 2], match.id, f"line {number}") for number in range(14)]
    aside = await say(guest, match.id, "from the gallery")
    await mod.do("warn", user=rude.id, reason="earlier")

    for player, line, refusal in (
        (guest, lines[6], (404, "line_not_found")),  # a spectator cannot read the players' room
        (hurt, aside, (404, "line_not_found")),
        (hurt, 10**15, (404, "line_not_found")),
        (rude, lines[6], (403, "protected_user")),
    ):
        assert failure(await report(site, player, "line", place="game", line=line)) == refusal
    assert failure(await report(site, hurt, "line", line=lines[6])) == (422, "invalid_request")
    for note in "look\x00 \u202ehere", "again":
        assert (await report(site, hurt, "line", place="game", line=lines[6], note=note)).status_code == 204
    await call(site, rude, "POST", "/me/delete", {"password": PASSWORD})

    (found,) = await mod.queue()
    assert [line["text"] for line in found["lines"]] == [f"line {number}" for number in range(1, 12)]
    assert (found["line"], found["name"], found["game"]["id"]) == (lines[6], rude.name, match.id)
    assert [(each["by"]["id"], each["note"]) for each in found["complaints"]] == [(hurt.id, "look here")]
    assert found["accused"]["deleted"]
    assert [entry["reason"] for entry in found["accused"]["sanctions"]] == ["earlier"]
    assert [row["line_text"] for row in await site.sql("SELECT * FROM open_reports")] == ["line 6"]
    assert failure(await site.register(rude.name.upper())) == (409, "name_taken")

    await mod.do("ban", user=rude.id, report=found["id"])
    assert (await mod.get(f"/users/{rude.name}"))["banned"]
    await clean_up(site, days=179)
    assert [each["outcome"]["act"] for each in await mod.queue("closed")] == ["ban"]
    await clean_up(site, days=2)
    assert await site.sql("SELECT id FROM reports UNION ALL SELECT report_id FROM complaints") == []


async def test_complaints_are_grouped_and_of_two_moderators_one_acts(site, mod, monkeypatch):
    monkeypatch.setattr("wuzi.services.moderation.reporting.MAX_COMPLAINTS", 2)
    other, event = await Moderator.appoint(site, "max"), await Event.create(site, "ada")
    ada, guests = event["ada"], [await site.guest() for _ in range(3)]
    await ada.ok("tournament_chat", tournament=event.id, text="buy gold")
    (line,) = await site.sql("SELECT id FROM tournament_chat_lines")
    said = {"place": "tournament", "line": line["id"]}
    await asyncio.gather(*(report(site, guest, "line", **said) for guest in guests[:2]))
    await report(site, guests[0], "name", name=" ADA ")
    await report(site, guests[0], "name", name="mia")

    first = await other.get("/reports?limit=2")
    (of_mia,) = (await other.get(f"/reports?cursor={first['next_cursor']}"))["items"]
    of_line, of_name = await mod.queue()  # and not the one about herself
    assert (first["items"], first["open"], len(of_line["complaints"])) == ([of_line, of_name], 3, 2)
    assert of_line["place"] == {"kind": "tournament", "id": event.id, "name": "Spring Open"}
    assert await mod.refused("dismiss", report=of_mia["id"]) == (404, "report_not_found")

    both = await asyncio.gather(
        *(each.send("warn", user=ada.id, report=of_line["id"], reason="spam") for each in (mod, other))
    )
    assert sorted(response.status_code for response in both) == [200, 409]
    assert await notices(site, ada) == [("warn", "spam")]
    await mod.do("dismiss", report=of_name["id"])
    assert await other.refused("ban", user=ada.id, report=of_name["id"]) == (409, "report_closed")
    assert [each["id"] for each in await mod.queue("closed")] == [of_name["id"], of_line["id"]]

    # Only somebody new reopens a report, and never that of a line.
    await report(site, guests[0], "name", name="ada")
    await report(site, guests[2], "line", **said)
    assert await mod.queue() == []
    await report(site, guests[2], "name", name="ada")
    assert [each["id"] for each in await mod.queue()] == [of_name["id"]]

    # A report that is full takes no more while it is open, but can still be reopened.
    await report(site, guests[1], "name", name="ada")
    await mod.do("dismiss", report=of_name["id"])
    await report(site, guests[1], "name", name="ada")
    (again,) = await mod.queue()
    assert {each["by"]["id"] for each in again["complaints"]} == {guests[1].id, guests[2].id}

    await mod.do("rename", user=ada.id, name="Adele")
    assert (await mod.do("dismiss", report=again["id"]))["entry"]["user"] == "Adele"


@pytest.mark.slow
@pytest.mark.parametrize("settings", [{"rate_limits": False}])
async def test_a_removed_line_leaves_every_kind_of_chat_and_stays_in_its_report(site, mod):
    match, club = await site.match(), await Club.found(site)
    (rude, hurt), event = match.seats, await Event.create(site)
    for player in match.seats:
        await club.do("POST", "/join", await club.do("GET", "/code"), by=player)
    await say(hurt, match.id, "kind")
    await report(site, hurt, "line", place="game", line=await say(rude, match.id, "rude"))
    async with Client(site.url, hurt.session["token"]) as client:
        venues = [await client.watch_tournament(event.id), await client.watch_club(club.id)]
        for place, venue in zip(("tournament", "club"), venues, strict=True):
            for text in "kind", "rude":
                await rude.ok(f"{place}_chat", text=text, **{place: venue.id})
            await report(site, hurt, "line", place=place, line=2)
        await client.until(lambda: all(len(venue.chat) == 2 for venue in venues))
        in_game, in_event, in_club = [each["id"] for each in await mod.queue() if each["line_in_chat"]]
        await mod.do("warn", user=rude.id, report=in_club)
        for id in in_game, in_club:
            await mod.do("remove_line", report=id, reason="Rude")
        await site.sql(f"INSERT INTO commands (command, target) VALUES ('remove_line', '{in_event}')")
        await site.time.advance(1000)
        await client.until(lambda: all([line.text for line in venue.chat] == ["kind"] for venue in venues))
    push = await hurt.until("line_removed")
    assert (push["place"], push["place_id"], push["line"]) == ("game", match.id, 2)

    await say(rude, match.id, "sorry")  # on SQLite, under the id of the removed line
    assert await mod.refused("remove_line", report=in_game) == (409, "already_done")
    assert [line["text"] for line in (await hurt.ok("watch_chat", game=match.id))["lines"]] == [
        "kind",
        "sorry",
    ]
    assert [(each["id"], each["line_in_chat"], each["lines"][1]["text"]) for each in await mod.queue()] == [
        (in_game, False, "rude"),
        (in_event, False, "rude"),
    ]
    await club.do("PUT", f"/silences/{rude.name}", {})  # which replaces only the hosts' own notices
    assert [kind for kind, _ in await notices(site, rude)] == ["warn", *["remove_line"] * 3, "silence"]

    other = await Moderator.appoint(site, "max")
    await other.player.ok("tournament_chat", tournament=event.id, text="hm")
    await report(site, hurt, "line", place="tournament", line=3)
    await report(site, hurt, "name", name=rude.name)
    assert [await mod.refused("remove_line", report=each["id"]) for each in (await mod.queue())[2:]] == [
        (403, "protected_user"),
        (404, "line_not_found"),
    ]
    assert len(await site.sql("SELECT id FROM tournament_chat_lines")) == 2


@pytest.mark.parametrize("settings", [{"limits": {"open_reports": 2, "reports": "6/60"}}])
async def test_games_are_reported_within_limits_and_a_cleared_name_is_free_again(site, mod):
    match, guest = await site.match(), await site.guest()
    for player, fields, status in (
        (match.black, {}, 204),
        (guest, {"name": "mia"}, 404),
        (guest, {"game": "\x00"}, 404),
        (guest, {"name": match.white.name}, 204),
        (guest, {}, 204),
    ):
        assert (await report(site, player, "game", **{"game": match.id} | fields)).status_code == status
    assert [failure(await report(site, guest, "name", name="mia"))[1] for _ in range(3)] == [
        "too_many_reports",
        "too_many_reports",
        "rate_limited",
    ]
    accusing, general = await mod.queue()
    assert (accusing["name"], len(accusing["complaints"]), general["accused"]) == (match.white.name, 2, None)
    await site.sql(f"UPDATE users SET role = 'moderator' WHERE id = {match.black.id}")
    assert [each["id"] for each in await Moderator(site, match.black).queue()] == [accusing["id"]]

    await call(site, match.white, "POST", "/me/delete", {"password": PASSWORD})
    assert (await site.register(match.white.name)).status_code == 409
    await mod.do("dismiss", report=accusing["id"])
    assert (await site.register(match.white.name)).status_code == 201
