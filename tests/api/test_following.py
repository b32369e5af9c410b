"""Following players, finding them, and choosing whose challenges to accept."""

import pytest
from sqlalchemy import text

from tests.support.club import Club
from tests.support.moderator import call
from tests.support.player import Match
from tests.support.site import PASSWORD, failure
from tests.support.slow import HOUR, slow_game, to
from tests.support.tournament import on_both_databases, users
from wuzi.store.following import changes
from wuzi.store.following.players import starting_with
from wuzi_client import Rest

pytestmark = pytest.mark.parametrize("settings", [{"rate_limits": False}])


async def follow(site, player, *others):
    for other in others:
        assert (await call(site, player, "PUT", f"/me/following/{other.name}")).status_code == 204


async def followed(site, player):
    items = (await call(site, player, "GET", "/me/following")).json()["items"]
    return [(it["user"]["name"], it["game"] or it["online"]) for it in items]


async def found(site, player, prefix):
    response = await site.http.get("/api/v1/users", params={"prefix": prefix}, headers=player.headers)
    return [it["user"]["name"] for it in response.json()["items"]]


@on_both_databases
async def test_the_list_shows_who_is_online_or_playing_until_a_block_a_ban_or_a_deletion(site, monkeypatch):
    (ada, away, bo, cy), di = await users(site, "ada", "away", "bo", "cy"), await site.user("di")
    await follow(site, ada, di, cy, bo, away, bo)
    await follow(site, bo, ada, cy)
    await site.leave(away)
    await slow_game(ada, di)
    game = (await Match.between(bo, cy)).id
    assert await followed(site, ada) == [("bo", game), ("cy", game), ("di", True), ("away", False)]

    monkeypatch.setattr(changes, "MAX_FOLLOWED", 2)
    await follow(site, bo, cy)
    assert failure(await call(site, bo, "PUT", "/me/following/di")) == (409, "too_many_followed")
    for name, code in ("ADA", "invalid_request"), ("Computer-1", "invalid_request"), ("zz", "user_not_found"):
        assert failure(await call(site, ada, "PUT", f"/me/following/{name}"))[1] == code

    await call(site, bo, "PUT", "/me/blocks/ada")
    for player, other in (ada, "bo"), (bo, "ada"):
        assert failure(await call(site, player, "PUT", f"/me/following/{other}")) == (403, "cannot_follow")
        assert await found(site, player, other) == []
        status = (await call(site, player, "GET", f"/users/{other}/status")).json()
        assert (status["online"], status["game"]) == (False, None)
    await call(site, bo, "DELETE", "/me/blocks/ada")
    assert await followed(site, bo) == [("cy", game)]

    await site.sql("UPDATE users SET banned = true WHERE name = 'away'")
    assert await ada.error("seek", opponent=to(away)) == "no_challenges"
    await follow(site, di, ada)
    await call(site, di, "POST", "/me/delete", {"password": PASSWORD})
    assert await followed(site, ada) == [("cy", game)]
    assert await site.sql(f"SELECT * FROM follows WHERE {di.id} IN (user_id, followed_id)") == []
    await site.sql("UPDATE users SET banned = false")
    await call(site, ada, "DELETE", "/me/following/cy")
    await site.restart()
    assert await followed(site, ada) == [("away", False)]


@on_both_databases
async def test_names_are_found_by_their_start_along_an_index(site):
    ada, guest = await site.user("ada"), await site.guest()
    names = ["a_b", "a-b", "axb", "张三", "张三丰", "张𠮷", "弡一", *(f"pat{n:02}" for n in range(21))]
    rows = ", ".join(f"('{name}', '{name}', false, '2026-01-01 00:00:00')" for name in names)
    await site.sql(f"INSERT INTO users (name, name_key, guest, created_at) VALUES {rows}")
    for prefix, expected in {
        " Ａ": ["a-b", "a_b", "ada", "axb"],
        "a_": ["a_b"],
        "张": ["张三", "张三丰", "张𠮷"],
        guest.name.lower(): [guest.name],
        **{each: [] for each in ("%", "'", "\0", " ", "guest-", "computer")},
    }.items():
        assert await found(site, ada, prefix) == expected, prefix
    assert failure(await call(site, ada, "GET", f"/users?prefix={'a' * 65}")) == (422, "invalid_request")
    async with Rest(site.url, ada.session["token"]) as rest:
        await rest.follow("pat19")
        many = await rest.find_players("pat")
        assert (len(many.items), many.more) == (20, True)
        assert [many.items[-1]] == await rest.followed_players() == [await rest.player_status("pat19")]

    on_sqlite = site.database.is_sqlite
    query = starting_with("pat", on_sqlite=on_sqlite, club_id=None).params(viewer=ada.id).limit(21)
    async with site.database.write() as connection:
        if not on_sqlite:  # the table is too small for an index to be worth it
            await connection.execute(text("SET LOCAL enable_sort = off"))
        sql = query.compile(dialect=connection.dialect, compile_kwargs={"literal_binds": True})
        plan = str((await connection.execute(text(f"EXPLAIN {'QUERY PLAN' * on_sqlite} {sql}"))).all())
    assert "users_name_key_idx" in plan
    assert "Sort" not in plan
    assert "TEMP B-TREE" not in plan


@on_both_databases
async def test_the_setting_refuses_challenges_and_late_rematches_but_not_links(site):
    match = await site.match(Match.BLACK_WINS)
    (ada, bo), cy = match.seats, await site.user("cy")
    await follow(site, ada, cy)
    await follow(site, bo, ada)  # following somebody gives no right to challenge them
    waiting = [(await it.ok("seek", opponent=to(ada), settings={"clock": None}))["seek"] for it in (bo, cy)]
    own = (await ada.ok("seek", opponent=to(bo), settings={"clock": None}))["seek"]
    await ada.pushed("seek_closed")

    async def closed():
        return [(it["seek"], it["reason"]) for it in await ada.pushed("seek_closed")]

    async with Rest(site.url, ada.session["token"]) as rest:
        assert (await rest.challenge_settings()).accept_from == "everyone"
        await rest.accept_challenges_from("followed")
        assert await closed() == [(waiting[0], "declined")]
        assert await bo.error("seek", opponent=to(ada)) == "followed_only"
        status = (await call(site, bo, "GET", f"/users/{ada.name}/status")).json()
        assert status["challenge_refusal"] == "followed_only"
        assert (await cy.ok("seek", opponent=to(ada), settings={"clock": None}))["seek"] == waiting[1]
        await rest.unfollow("cy")
        assert await closed() == [(waiting[1], "declined")]
        await rest.follow("cy")
        await rest.accept_challenges_from("nobody")
        assert (await rest.challenge_settings()).accept_from == "nobody"
    assert await cy.error("seek", opponent=to(ada)) == "no_challenges"
    wrong = await call(site, ada, "PUT", "/me/challenge-settings", {"accept_from": "friends"})
    assert failure(wrong) == (422, "invalid_request")

    await bo.ok("offer", game=match.id, kind="rematch")
    await ada.ok("answer", game=match.id, kind="rematch", accept=False)
    await site.skip(HOUR + 1000)
    assert await bo.error("offer", game=match.id, kind="rematch") == "no_challenges"
    await bo.ok("accept", seek=own)
    await cy.ok("accept", seek=(await ada.ok("seek", opponent={"kind": "link"}))["seek"])


@on_both_databases
async def test_a_pupil_who_is_kept_to_the_class_follows_and_is_followed_only_within_it(site):
    club = await Club.found(site)
    pupil, mate = await club.enroll("name\ntom\ntina")
    outsider = await site.user("ted")
    await club.do("PATCH", "", {"pupils_kept": False})
    await follow(site, pupil, outsider, mate)
    await follow(site, outsider, pupil, club.leader)
    await club.do("PATCH", "", {"pupils_kept": True})
    await follow(site, club.leader, pupil)

    assert await followed(site, pupil) == [("tina", True)]
    assert await followed(site, outsider) == [("teacher", True)]
    assert await found(site, pupil, "t") == ["teacher", "tina", "tom"]
    assert await found(site, outsider, "t") == ["teacher", "ted"]
    assert (await call(site, outsider, "GET", "/users/tom/status")).json()["online"] is False
    for player, other in (outsider, "tina"), (mate, "ted"):
        assert failure(await call(site, player, "PUT", f"/me/following/{other}")) == (403, "cannot_follow")


@on_both_databases
async def test_a_guest_who_signs_in_brings_their_following_but_not_past_a_block(site):
    ada, (bo, cy, di) = await site.user("ada"), await users(site, "bo", "cy", "di")
    guest = await site.guest()
    await follow(site, guest, ada, bo, cy)
    await follow(site, bo, guest)
    await follow(site, ada, di)
    await call(site, cy, "PUT", "/me/blocks/ada")
    await call(site, guest, "PUT", "/me/blocks/di")
    await call(site, guest, "POST", "/login", {"name": "ada", "password": PASSWORD, "take_guest_games": True})
    rows = await site.sql("SELECT user_id, followed_id FROM follows ORDER BY user_id")
    assert [tuple(row.values()) for row in rows] == [(ada.id, bo.id), (bo.id, ada.id)]
