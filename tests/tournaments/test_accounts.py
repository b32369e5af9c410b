"""What happens to a tournament when something happens to one of its users."""

import pytest

from tests.support.site import PASSWORD
from tests.support.tournament import Event, on_both_databases, users


async def everything(event):
    return str([await event.view(), await event.log(), await event.boards(1)])


@on_both_databases
@pytest.mark.slow
async def test_a_deleted_player_loses_the_game_and_leaves_no_name_or_words(site):
    lovelace = await site.user("lovelace")
    event = await Event.create(site, "bo cy di", rounds=3, helpers=["lovelace"])
    await event.join(lovelace)
    await event.do("POST", "/messages", {"text": "my words"}, lovelace)
    await lovelace.ok("tournament_chat", tournament=event.id, text="my words")
    await event.do("POST", "/start", {}, lovelace)
    assert (await site.post("/me/delete", {"password": PASSWORD}, headers=lovelace.headers)).is_success
    await site.time.advance(0)
    shown = await everything(event)
    assert not any(word in shown for word in ("lovelace", "my words"))
    await event["bo"].ok("watch_tournament", tournament=event.id)
    assert (await event["bo"].until("tournament_chat_lines"))["lines"] == []
    assert (await event.statuses())[f"Deleted-{lovelace.id}"] == "withdrawn"
    assert sum((await event.scores()).values()) == 1
    await event.play_round()
    assert len(await event.start()) == 2


@pytest.mark.slow
async def test_a_helper_takes_over_from_a_deleted_director_and_without_one_the_event_ends(site):
    director, (helper,) = await site.user("boss"), await users(site, "helper")
    helped = await Event.create(site, "di ed", director=director, helpers=["helper"], rounds=1)
    await helped.start()
    alone = await Event.create(site, director=director)
    not_begun = await Event.create(site, director=director, helpers=["helper"])
    automatic = await Event.create(site, "ada bo cy", director=director, rounds=2, pause=0)
    await automatic.start()
    await site.post("/me/delete", {"password": PASSWORD}, headers=director.headers)
    assert ((await helped.view())["director"]["name"], (await helped.view())["helpers"]) == ("helper", [])
    await helped.do("PATCH", "", {"helpers": ["ada"]}, helper)
    assert [(await event.view())["status"] for event in (alone, not_begun)] == ["finished"] * 2
    await automatic.play_round()
    assert (await automatic.view())["round"] == 2


@pytest.mark.slow
async def test_a_banned_player_loses_the_game_and_is_not_paired_again(site):
    event = await Event.create(site, "ada bo cy di", rounds=3)
    await event.start()
    await site.sql("UPDATE users SET banned = true WHERE name = 'ada'")
    await site.time.advance(1000)
    assert ((await event.boards())[0]["scores"], (await event.statuses())["ada"]) == ([0, 1], "withdrawn")
    assert await event.refused("POST", "/players", {"names": ["ada"]}) == "user_not_found"
    await event.play_round()
    assert all("ada" not in board["players"] for board in await event.start())


@pytest.mark.slow
async def test_a_new_name_shows_everywhere_and_reaches_watchers(site):
    event, fan = await Event.create(site, "bo", rounds=1), await site.guest()
    await users(site, "byron")
    await event.do("POST", "/players", {"names": ["byron"]})
    await event.start()
    await fan.ok("watch_tournament", tournament=event.id)
    await site.sql("INSERT INTO commands (command, target, argument) VALUES ('rename', 'byron', 'Lovelace')")
    await site.time.advance(2000)
    assert "byron" not in await everything(event)
    (change,) = await fan.pushed("tournament_changed")
    assert (change["entrants"][0]["name"], change["boards"][0]["players"]) == ("Lovelace", ["bo", "Lovelace"])


@pytest.mark.slow
async def test_a_guest_who_registers_keeps_their_place_and_their_game(site):
    event, guest = await Event.create(site, "bo", rounds=1), await site.guest()
    await event.join(guest)
    await event.start()
    event.players["ada"] = await site.connect((await site.register("ada", headers=guest.headers)).json())
    await event.play_round()
    assert await event.scores() == {"ada": 1, "bo": 0}
    assert len((await site.get("/users/ada/tournaments"))["items"]) == 1


@pytest.mark.slow
async def test_a_guest_who_takes_their_games_to_an_account_leaves_the_tournament(site):
    event, guest = await Event.create(site, "bo cy", rounds=3), await site.guest()
    await site.register("ada")
    await event.join(guest)
    await event.do("PUT", "/pairing", {"round": 1, "boards": [{"players": [guest.name, "bo"]}]})
    await event.start()
    body = {"name": "ada", "password": PASSWORD, "take_guest_games": True}
    ada = await site.connect((await site.post("/login", body, headers=guest.headers)).json())
    await site.time.advance(0)
    assert ((await event.statuses())[guest.name], (await event.scores())["bo"]) == ("withdrawn", 1)
    await event.join(ada)
    assert any("ada" in board["players"] for board in await event.start())


@pytest.mark.slow
async def test_a_block_keeps_a_director_off_and_does_not_change_a_pairing(site):
    event, (cy,) = await Event.create(site, "ada bo", rounds=1), await users(site, "cy")
    await site.http.put("/api/v1/me/blocks/bo", headers=event["ada"].headers)
    await site.http.put(f"/api/v1/me/blocks/{event.director.name}", headers=cy.headers)
    assert await event.refused("POST", "/players", {"names": ["cy"]}) == "blocked"
    for field in "invited", "helpers":
        assert await event.refused("PATCH", "", {field: ["cy"]}) == "blocked"
    (board,) = await event.start()
    await event["ada"].ok("watch_chat", game=board["game"])
    await event["bo"].ok("chat", game=board["game"], text="hello")
    assert await event["ada"].pushed("chat") == []


@pytest.mark.slow
async def test_clean_up_spares_a_guest_who_has_entered(site):
    event, guest = await Event.create(site, starts_at=site.time.now() + 300 * 86_400_000), await site.guest()
    await event.join(guest)
    for _ in range(2):
        await site.guest()
    await site.restart(after=200 * 86_400_000)
    site.time.jump(60_000)
    await site.time.advance(0)
    assert await site.sql("SELECT count(*) AS guests FROM users WHERE guest") == [{"guests": 2}]
    assert await event.scores() == {guest.name: 0}
