"""A guest who signs in takes their games along, and a change of name reaches those who see it."""

import asyncio

import pytest
from websockets import ConnectionClosed

from tests.support.player import Match, bearer
from tests.support.site import PASSWORD, failure
from wuzi.store.maintenance.check import DatabaseCheck

TIMED = {"clock": {"initial": 600, "increment": 0}}


async def sign_in(site, guest, name="ada", password=PASSWORD, take=True):
    body = {"name": name, "password": password, "take_guest_games": take}
    return await site.post("/login", body, headers=guest.headers)


async def win(winner, loser):
    match = await Match.between(winner, loser, "h8 i9")
    await loser.ok("resign", game=match.id)
    return match


async def games_of(site, name):
    return {game["id"] for game in (await site.get("/games", player=name))["items"]}


async def record_of(site, name):
    by_color = (await site.get(f"/users/{name}"))["results"].get("freestyle", {})
    return [sum(results[column] for results in by_color.values()) for column in ("wins", "losses")]


async def problems(site):
    return [problem async for problem in DatabaseCheck(site.database).problems()]


async def changes(player):
    return [(push["former"]["name"], push["user"]["name"]) for push in await player.pushed("user_changed")]


async def test_games_results_chat_and_blocks_join_the_accounts_own(site):
    ada, bo, cy, guest = *[await site.user(name) for name in ("ada", "bo", "cy")], await site.guest()
    matches = [await win(ada, bo), await win(guest, bo), await win(guest, bo), await win(bo, guest)]
    await guest.ok("chat", game=matches[1].id, text="gg")
    await guest.ok("seek", opponent={"kind": "self"})
    alone = (await guest.started_game())["id"]
    await guest.ok("abort", game=alone)
    await site.http.put("/api/v1/me/blocks/bo", headers=guest.headers)
    await site.http.put(f"/api/v1/me/blocks/{guest.name}", headers=cy.headers)
    await site.http.put(f"/api/v1/me/blocks/{guest.name}", headers=ada.headers)

    assert (await sign_in(site, guest)).json()["user"]["id"] == ada.id

    assert await games_of(site, "ada") == {alone, *(match.id for match in matches)}
    assert await games_of(site, guest.name) == set()
    assert [await record_of(site, name) for name in ("ada", "bo", guest.name)] == [[3, 1], [1, 3], [0, 0]]
    assert [line["name"] for line in (await bo.ok("watch_chat", game=matches[1].id))["lines"]] == ["ada"]
    blocked = [(await site.http.get("/api/v1/me/blocks", headers=one.headers)).json() for one in (ada, cy)]
    assert [set(found["names"]) - {guest.name} for found in blocked] == [{"bo"}, {"ada"}]
    assert await changes(bo) == [(guest.name, "ada")]
    assert (await site.http.get("/api/v1/me", headers=guest.headers)).json()["user"] is None
    with pytest.raises(ConnectionClosed):
        await guest.ok("ping")
    assert await problems(site) == []
    assert await site.sql("SELECT * FROM maintenance") == []


@pytest.mark.parametrize("settings", [{"computer": True, "computer_workers": 1}])
async def test_a_game_against_the_computer_goes_on_and_adds_to_the_record(site):
    ada, guest = await site.user("ada"), await site.guest()
    games = []
    for _ in range(2):
        await guest.ok("seek", opponent={"kind": "computer", "level": 1}, seat=0)
        games.append((await guest.started_game())["id"])
        await guest.ok("move", game=games[-1], version=0, point="h8")
        await guest.until_event(lambda frame: frame["game"] == games[-1] and frame["version"] == 2)
    await guest.ok("resign", game=games[0])
    await sign_in(site, guest)
    await ada.ok("resign", game=games[1])
    assert (await site.get("/users/ada"))["against_computer"] == {"1": {"wins": 0, "draws": 0, "losses": 2}}
    assert await problems(site) == []


async def test_a_running_game_goes_on_under_the_account_and_across_a_restart(site):
    await site.register("ada")
    bo, guest = await site.user("bo"), await site.guest()
    match = await Match.between(guest, bo, "h8 i9", **TIMED)
    await guest.ok("seek", settings={"size": 9})
    ada = await site.connect((await sign_in(site, guest)).json())
    match.black, match.white = match.seats = [ada if seat is guest else bo for seat in match.seats]

    assert (await bo.ok("watch_lobby"))["lobby"]["seeks"] == []
    await site.time.advance(120_000)  # far longer than a player may be away
    await match.play("j10 k11")
    await site.restart()
    await (await site.connect(bo.session)).ok("resign", game=match.id)
    assert await record_of(site, "ada") == [1, 0]
    assert await problems(site) == []


async def test_games_against_the_account_itself_stay_with_the_guest(site):
    ada, bo, guest = await site.user("ada"), await site.user("bo"), await site.guest()
    own, other = await win(guest, ada), await win(guest, bo)
    await guest.ok("chat", game=own.id, text="gg")
    running = await Match.between(guest, ada)
    await sign_in(site, guest)

    assert await games_of(site, guest.name) == {own.id, running.id}
    assert await games_of(site, "ada") == {own.id, other.id, running.id}
    assert (await site.get(f"/games/{running.id}"))["result"]["reason"] == "aborted"
    assert [await record_of(site, name) for name in ("ada", guest.name)] == [[1, 1], [1, 0]]
    assert [line["name"] for line in (await ada.ok("watch_chat", game=own.id))["lines"]] == [guest.name]
    assert await problems(site) == []


async def test_nothing_moves_unasked_with_a_wrong_password_or_from_a_registered_user(site):
    await site.register("ada")
    bo, guest = await site.user("bo"), await site.guest()
    await win(guest, bo)
    assert (await sign_in(site, guest, take=False)).status_code == 200
    assert failure(await sign_in(site, guest, password="a guess")) == (401, "wrong_credentials")
    assert (await sign_in(site, bo)).status_code == 200
    assert await games_of(site, "ada") == set()
    for player in guest, bo:
        await player.ok("ping")


async def test_a_guest_who_signs_in_to_two_accounts_at_once_gives_their_games_to_one(site):
    names = "ada", "cy"
    for name in names:
        await site.register(name)
    guest = await site.guest()
    await win(guest, await site.user("bo"))
    await asyncio.gather(*(sign_in(site, guest, name) for name in names))
    assert sorted([await record_of(site, name) for name in names]) == [[0, 0], [1, 0]]
    assert await problems(site) == []


async def test_a_new_name_reaches_opponents_spectators_and_the_lobby_and_nobody_else(site):
    bo, guest, fan, browsing, idle = await site.user("bo"), *[await site.guest() for _ in range(4)]
    match = await Match.between(guest, bo, "h8 i9")
    await fan.ok("watch", game=match.id)
    await browsing.ok("watch_lobby")
    await guest.ok("seek", settings={"size": 9})

    session = (await site.register("ada", headers=guest.headers)).json()
    await site.sql("INSERT INTO commands (command, target, argument) VALUES ('rename', 'ada', 'Lovelace')")
    await site.time.advance(2000)
    for player in guest, bo, fan, browsing:
        assert await changes(player) == [(guest.name, "ada"), ("ada", "Lovelace")]
    assert await changes(idle) == []

    await site.sql("UPDATE users SET name = 'LOVELACE' WHERE name = 'Lovelace'")
    await site.time.advance(1000)
    assert await changes(guest) == [("Lovelace", "LOVELACE")]

    await site.post("/me/delete", {"password": PASSWORD}, headers=bearer(session))
    assert await changes(bo) == [("LOVELACE", f"Deleted-{guest.id}")]


async def test_taking_games_along_is_refused_past_the_limit_on_unfinished_games(site):
    await site.restart(limits={"games": 3})
    await site.user("ada")
    first, second = await site.guest(), await site.guest()
    for guest in first, first, second, second:
        await guest.ok("seek", opponent={"kind": "self"}, settings={"clock": None})
    assert (await sign_in(site, first)).status_code == 200
    assert (await sign_in(site, second)).json()["error"]["code"] == "too_many_games"
    game, _ = (await second.ok("watch_lobby"))["lobby"]["games"]
    await second.ok("abort", game=game["id"])
    assert (await sign_in(site, second)).status_code == 200
