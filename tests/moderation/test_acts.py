"""What moderators, directors and operators do, who is told, and what the audit says."""

import re

import pytest
from websockets import ConnectionClosed

from tests.support.club import Club
from tests.support.machine import ROOT
from tests.support.moderator import Moderator, bot_of, call, clean_up, notices, report, skip
from tests.support.player import Match
from tests.support.site import PASSWORD, failure
from tests.support.tournament import Event
from wuzi.store.db.database import Conflict
from wuzi_client import Client, NoticesChanged, Refused, Rest

MINUTE = 60_000


async def sign_in(site, name, password=PASSWORD, guest=None):
    body = {"name": name, "password": password, "take_guest_games": bool(guest)}
    return await site.post("/login", body, headers=guest.headers if guest else {})


async def test_the_role_comes_and_goes_at_once_and_gives_no_power_over_its_own_kind(site, mod):
    other, ada, guest = await Moderator.appoint(site, "max"), await site.user("ada"), await site.guest()
    bot, match = await bot_of(site, other.player, "helper"), await Match.between(ada, other.player, "h8 a1")
    await ada.ok("resign", game=match.id)
    for user in mod.player.id, other.player.id, bot.id, 1:  # the last is the computer
        for act in "warn", "mute", "rename", "ban", "reset_password":
            assert await mod.refused(act, user=user) == (403, "protected_user")
    for act, fields, refusal in (
        ("void", {"game": match.id}, (403, "protected_user")),
        ("void", {"game": "nothing"}, (404, "game_not_found")),
        ("warn", {"user": 10**15}, (404, "user_not_found")),
        ("warn", {}, (422, "invalid_request")),
        ("unban", {"user": ada.id}, (409, "already_done")),
        ("rename", {"user": ada.id, "name": "MAX"}, (409, "name_taken")),
        ("rename", {"user": ada.id, "name": "<b>"}, (422, "invalid_name")),
        ("reset_password", {"user": guest.id}, (403, "account_required")),
    ):
        assert await mod.refused(act, **fields) == refusal

    await site.sql(f"UPDATE users SET role = 'moderator' WHERE id = {guest.id}")
    await site.sql("UPDATE users SET role = 'user' WHERE name = 'mia'")
    for player in mod.player, guest, bot:
        assert await Moderator(site, player).refused("warn", user=ada.id) == (403, "not_moderator")
    roles = [(await call(site, each.player, "GET", "/me")).json()["role"] for each in (mod, other)]
    assert roles == ["user", "moderator"]
    await site.time.advance(1000)
    assert (await mod.player.pushed("notices"))[-1]["role"] == "user"
    with pytest.raises(Conflict):
        await site.sql("UPDATE users SET role = 'admin'")


@pytest.mark.slow
async def test_a_mute_holds_for_all_public_text_and_for_bots_until_it_ends(site, mod):
    match = await site.match()
    ada, event = match.black, await Event.create(site, director=match.black)
    bot = await bot_of(site, ada, "parrot")
    await mod.do("mute", user=ada.id, minutes=2, reason="Insults")
    push = await ada.until("notices")
    until = site.time.now() + 2 * MINUTE
    assert [(each["kind"], each["reason"], each["until"]) for each in push["items"]] == [
        ("mute", "Insults", until)
    ]
    assert push["chat_bans"] == [{"place": None, "until": until}]
    assert await mod.refused("mute", user=ada.id, minutes=1) == (409, "already_done")

    for player in ada, bot:
        refusal = await player.request("chat", game=match.id, text="hi")
        assert (refusal["code"], refusal["retry_after"]) == ("muted", 120)
        assert await player.error("tournament_chat", tournament=event.id, text="hi") == "muted"
    for method, path, body in (
        ("POST", "/tournaments", {"name": "Rude"}),
        ("PATCH", event.path, {"description": "Rude"}),
        ("POST", f"{event.path}/messages", {"text": "Rude"}),
        ("POST", "/me/bots", {"name": "rude"}),
    ):
        assert failure(await call(site, ada, method, path, body)) == (422, "muted")
    await event.do("PATCH", "", {"rounds": 3})

    acknowledge = f"/me/notices/{push['items'][0]['id']}"
    await call(site, match.white, "DELETE", acknowledge)
    await site.restart(after=MINUTE)
    ada = await site.connect(ada.session)
    assert await notices(site, ada) == [("mute", "Insults")]
    await call(site, ada, "DELETE", acknowledge)
    assert (await ada.until("notices"))["items"] == []
    assert await ada.error("chat", game=match.id, text="hi") == "muted"
    await skip(site, MINUTE)
    await ada.ok("chat", game=match.id, text="sorry")
    assert await site.sql("SELECT name FROM players WHERE muted") == []
    assert await mod.audit("act", "actor", "user") == [("mute", "mia", ada.name)]


async def test_a_ban_says_why_and_takes_bots_along_and_the_sdk_does_it_all(site, mod):
    ada = await site.user("ada")
    bots = [await bot_of(site, ada, name) for name in ("good", "bad")]
    async with (
        Rest(site.url, mod.player.session["token"]) as rest,
        Client(site.url, ada.session["token"]) as own,
    ):
        updates = []
        own.listen(updates.append)
        await rest.moderate("ban", user=bots[1].id)
        await rest.moderate("ban", user=(await rest.conduct("ADA")).user.id, reason="Cheating")
        with pytest.raises(Refused) as thrown_out:
            await own.until(lambda: None)
        assert (thrown_out.value.code, thrown_out.value.reason) == ("banned", "Cheating")
        last = [update for update in updates if isinstance(update, NoticesChanged)][-1]
        assert [(notice.kind, notice.reason) for notice in last.items] == [("ban", "Cheating")]
        with pytest.raises(ConnectionClosed):
            await bots[0].until("nothing")
        assert (await sign_in(site, "ada")).json()["error"]["reason"] == "Cheating"
        assert failure(await sign_in(site, "ada", "a wrong guess")) == (401, "wrong_credentials")

        await rest.moderate("unban", user=ada.id)
        assert await site.sql("SELECT name FROM players WHERE banned") == [{"name": "bad"}]
        name = (await rest.moderate("rename", user=ada.id)).entry.detail
        password = (await rest.moderate("reset_password", user=ada.id)).password
        assert (await call(site, ada, "GET", "/me")).json()["user"] is None
        assert (await sign_in(site, "ada", password)).json()["user"]["name"] == name  # by the name she knows
        assert (await site.register("ada")).status_code == 409
        await rest.moderate("rename", user=ada.id, name="Ada")
        acts = [entry.act async for entry in rest.audit(user=ada.id)]
        assert acts == ["rename", "reset_password", "rename", "unban", "ban"]
        assert password not in str(await site.sql("SELECT * FROM audit"))

        await rest.report("name", "other", name="ada")
        (found,) = [each async for each in rest.reports()]
        assert found == await rest.one_report(found.id)


@pytest.mark.slow
async def test_a_sanction_is_not_shed_with_a_name_or_a_guests_token(site, mod):
    match, plain = await site.match(), await site.user("Plain")
    muted = await site.user("Straße")
    await site.sql("UPDATE users SET muted = true WHERE name = 'Straße'")
    for player in muted, plain:
        await call(site, player, "POST", "/me/delete", {"password": PASSWORD})
    assert (await site.register("plain")).status_code == 201

    first, second, third = [await site.guest() for _ in range(3)]
    for guest in first, second:
        await mod.do("mute", user=guest.id, minutes=60, reason="Spam")
    assert failure(await site.register("ＳＴＲＡＳＳＥ", headers=third.headers)) == (409, "name_taken")
    assert failure(await call(site, match.black, "POST", "/me/bots", {"name": "strasse"})) == (
        409,
        "name_taken",
    )
    await site.register("reborn", headers=first.headers)
    assert await first.error("chat", game=match.id, text="hi") == "muted"
    await sign_in(site, match.white.name, guest=second)
    assert await match.white.error("chat", game=match.id, text="hi") == "muted"
    assert await notices(site, match.white) == [("mute", "Spam")]

    await clean_up(site, days=200)
    assert (await site.register("Straße")).status_code == 409
    await site.sql(
        "UPDATE held_names SET since = '2020-01-01 00:00:00'"
    )  # the trigger has the database's clock
    await clean_up(site, days=0)
    assert (await site.register("Straße")).status_code == 201


@pytest.mark.slow
@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_a_director_silences_in_their_own_event_and_its_games_only(site, mod):
    helper, stranger = await site.user("helper"), await site.user("stranger")
    event = await Event.create(site, "ada bo", helpers=["helper"], rounds=1)
    elsewhere, (board,), ada = await Event.create(site), await event.start(), event["ada"]
    for name, by, refusal in (
        ("ada", elsewhere.director, "not_director"),
        ("ada", mod.player, "not_director"),
        ("mia", helper, "protected_user"),
        (event.director.name, helper, "protected_user"),
        ("nobody", helper, "user_not_found"),
    ):
        assert await event.refused("PUT", f"/silences/{name}", {}, by) == refusal
    async with Rest(site.url, helper.session["token"]) as rest:
        for name, minutes in ("ada", 5), ("ada", 1), ("stranger", 9):
            await rest.silence_in_tournament(event.id, name, minutes, "Quiet, please")
        assert [each.user.name for each in await rest.tournament_silences(event.id)] == ["stranger", "ada"]
        assert [await notices(site, each) for each in (ada, stranger)] == [[("silence", "Quiet, please")], []]
        for player in ada, stranger:
            assert await player.error("tournament_chat", tournament=event.id, text="hi") == "silenced"
            assert await player.error("chat", game=board["game"], text="hi") == "silenced"
        await ada.ok("tournament_chat", tournament=elsewhere.id, text="hi")
        for _ in range(2):
            await rest.unsilence_in_tournament(event.id, "stranger")
    await skip(site, MINUTE)
    for player in ada, stranger:
        await player.ok("tournament_chat", tournament=event.id, text="hi")
    assert await mod.audit("act", "actor") == [("silence", "helper")] * 3 + [("unsilence", "helper")]
    assert (await mod.get("/users/stranger"))["sanctions"] == []


async def test_a_clubs_chats_are_reported_by_its_members_and_silenced_by_its_leaders(site, mod):
    club, stranger = await Club.found(site), await site.user("stranger")
    ada, bo = await club.admit("ada", "bo")
    event = await Event.create(site, director=club.leader, club=club.id)
    rooms = {"club": club.id, "tournament": event.id}
    for place, id in rooms.items():
        await ada.ok(f"{place}_chat", text="rude", **{place: id})
        assert failure(await report(site, stranger, "line", place=place, line=1)) == (404, "line_not_found")
        await report(site, bo, "line", place=place, line=1)
    assert {each["place"]["kind"]: each["place"]["id"] for each in await mod.queue()} == rooms

    assert failure(await club.send("PUT", "/silences/ada", {}, bo)) == (403, "not_leader")
    await mod.do("mute", user=club.leader.id)
    await club.send("PUT", "/silences/ada", {"reason": "A word round the mute"})
    assert await notices(site, ada) == [("silence", "")]
    for place, id in rooms.items():
        assert await ada.error(f"{place}_chat", text="rude", **{place: id}) == "silenced"
    await club.send("DELETE", "/silences/ada")
    await ada.ok("club_chat", club=club.id, text="sorry")


@pytest.mark.slow
async def test_a_moderator_cannot_take_over_an_account_that_sees_real_names(site, mod):
    club, plain = await Club.found(site), await Club.found(site, "founder")
    (pupil,), (parent,) = await club.enroll("name,real name\nada7,Ada Lovelace"), await club.admit("parent")
    for player in club.leader, pupil:
        assert await mod.refused("reset_password", user=player.id) == (403, "class_account")
    for player in plain.leader, parent:
        await mod.do("reset_password", user=player.id)
    await site.sql(
        "INSERT INTO commands (command, target, argument) VALUES ('reset_password', 'teacher', 'a new one')"
    )
    await site.time.advance(1000)
    assert (await sign_in(site, "teacher", "a new one")).status_code == 200


async def test_sql_does_all_that_the_page_does_and_each_act_is_audited_once(site, mod):
    page = (ROOT / "docs/operating.md").read_text(encoding="utf-8")
    recipe = dict(re.findall(r"### (.+)\n\n```sql\n([^`]+)```", page))["Act with a reason"]
    match, event = await site.match(Match.BLACK_WINS, rated=True), await Event.create(site)
    ada = next(player for player in match.seats if player.name == "ada")
    running = (await ada.ok("seek", opponent={"kind": "self"}))["seek"]
    for name in "bo", "mia":
        await report(site, ada, "name", name=name)
    await site.sql(f"""{recipe}
        INSERT INTO commands (command, target, argument, reason, report_id) VALUES
            ('warn', 'bo', NULL, 'Manners', 1), ('dismiss', '2', NULL, NULL, NULL),
            ('silence', 'bo', '{event.id}', NULL, NULL), ('unsilence', 'bo', '{event.id}', NULL, NULL),
            ('void', '{match.id}', NULL, 'Thrown', NULL), ('abort', '{running}', NULL, 'Stuck', NULL),
            ('reset_password', 'bo', 'a new secret', NULL, NULL), ('rename', 'bo', 'Beau', NULL, NULL),
            ('ban', 'Beau', NULL, 'Enough', NULL), ('unban', 'Beau', NULL, NULL, NULL),
            ('dismiss', '2', NULL, NULL, NULL), ('dismiss', 'x', NULL, NULL, NULL),
            ('reset_password', 'ada', 'short', NULL, NULL), ('silence', 'ada', 'nowhere', NULL, NULL)""")
    await site.time.advance(2000)
    commands = await site.sql("SELECT outcome, argument FROM commands ORDER BY id")
    assert [row["outcome"][:6] for row in commands] == ["done"] * 11 + ["failed"] * 4
    assert "secret" not in str(commands)
    assert (await sign_in(site, "Beau", "a new secret")).status_code == 200
    assert await site.sql("SELECT * FROM ratings") == await site.sql("SELECT * FROM open_reports") == []

    # The first makes the timed mute one for good. The others that are said twice change nothing again.
    for change in "muted = true", "muted = false", "banned = true", "banned = false", "name = 'Ada'":
        for _ in range(2):
            await site.sql(f"UPDATE users SET {change} WHERE name = 'ada'")
    await site.sql(f"""
        INSERT INTO maintenance VALUES ('repair');
        UPDATE games SET voided = true WHERE id = '{running}';
        DELETE FROM maintenance""")
    assert await mod.audit("act", "user", "reason") == [
        ("mute", "ada", "Insults in the chat"),
        ("warn", "bo", "Manners"),
        ("dismiss", "mia", ""),
        *((act, "bo", "") for act in ("silence", "unsilence")),
        ("void", None, "Thrown"),
        ("abort", None, "Stuck"),
        *((act, "bo", "") for act in ("reset_password", "rename")),
        ("ban", "Beau", "Enough"),
        ("unban", "Beau", ""),
        *((act, "ada", "") for act in ("mute", "unmute", "ban", "unban", "rename")),
        ("void", None, ""),
    ]
    assert set(await mod.audit("via", "actor_id")) == {("sql", None)}
    assert {bool(actor) for (actor,) in await mod.audit("actor")} == {not site.database.is_sqlite}
    assert [bool(until) for act, until in await mod.audit("act", "until") if act == "mute"] == [True, False]
    kinds = [kind for kind, _ in await notices(site, ada)]
    assert kinds == ["mute", "void", "mute", "unmute", "ban", "unban", "rename"]
    for statement in "DELETE FROM audit", "UPDATE audit SET reason = ''":
        with pytest.raises(Conflict, match="The audit never changes"):
            await site.sql(statement)
