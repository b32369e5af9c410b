"""Reporting, and the moderators' queue."""

import asyncio

import pytest

from tests.support.moderator import Moderator, call, clean_up, notices, report, say
from tests.support.site import PASSWORD, failure
from tests.support.tournament import Event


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


async def test_complaints_are_grouped_and_of_two_moderators_one_acts(site, mod):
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

    await call(site, match.white, "POST", "/me/delete", {"password": PASSWORD})
    assert (await site.register(match.white.name)).status_code == 409
    await mod.do("dismiss", report=accusing["id"])
    assert (await site.register(match.white.name)).status_code == 201
