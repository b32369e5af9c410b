"""A director has no power over the rating of anybody who has not agreed to play, or over their own."""

from tests.support.tournament import Event, problems, users
from wuzi.records import read

RATED = {"rated": True}


async def test_a_rated_tournament_only_invites_those_who_have_not_agreed(site):
    event = await Event.create(site, "ada bo", rounds=1, settings=RATED)
    (cy,) = await users(site, "cy")
    await event.do("POST", "/players", {"names": ["cy", event.director.name]})
    assert ((await event.view())["invited"], (await event.statuses()).keys()) == (
        ["cy"],
        {"ada", "bo", event.director.name},
    )
    assert (await cy.until("tournament_call"))["reason"] == "invited"
    await event.join(cy)
    assert (await event.statuses())["cy"] == "active"


async def test_a_director_cannot_undo_a_withdrawal_from_a_rated_tournament(site):
    event = await Event.create(site, "ada bo cy di", rounds=3, settings=RATED)
    await event.start()
    await event.play_round()
    await event.do("POST", "/withdraw", {}, event["ada"])
    await event.do("DELETE", "/players/bo")
    await event.do("POST", "/players", {"names": ["ada", "bo"]})
    assert await event.statuses() == {"ada": "withdrawn", "bo": "active", "cy": "active", "di": "active"}
    assert await problems(site) == []


async def test_making_a_tournament_rated_asks_its_players_again(site):
    event = await Event.create(site, "ada bo", rounds=1)
    await event.do("PATCH", "", {"settings": RATED, "guests": False})
    assert (await event.view())["invited"] == ["ada", "bo"]
    assert await event.refused("POST", "/start", {}) == "too_few_players"


async def test_a_director_cannot_call_off_their_own_rated_game_and_another_stopped_game_is_exported(site):
    event = await Event.create(site, "ada bo cy", rounds=1, settings=RATED)
    await event.join(event.director)
    other, own = sorted(await event.start(), key=lambda board: event.director.name in board["players"])
    result = {"scores": [1, 0]}
    assert await event.refused("PUT", f"/rounds/1/boards/{own['board']}", result) == "own_game_running"
    assert await event.refused("POST", "/end", {}) == "own_game_running"

    await (await event.match(other)).play("h8 i9 j10")
    await event.set_result(1, other["board"], 1, 0)
    games = read((await event.send("GET", "/record")).content)
    assert sorted(len(game.nodes) - 1 for game in games) == [0, 3]


async def test_a_helper_can_step_down_and_cannot_drop_another(site):
    ada, _ = await users(site, "ada", "bo")
    event = await Event.create(site, helpers=["ada", "bo"])
    assert await event.refused("PATCH", "", {"helpers": []}, ada) == "not_director"
    await event.do("PATCH", "", {"helpers": ["bo"]}, ada)
    assert await event.refused("POST", "/pause", {}, ada) == "not_director"


async def test_a_start_that_was_missed_is_left_to_the_director(site):
    event = await Event.create(site, "ada", rounds=1, starts_at=site.time.now() + 60_000)
    await site.time.advance(61_000)
    assert (await event.view())["obstacle"] == "too_few_players"
    await event.restart(after=11 * 60_000)
    await site.time.advance(2000)
    await event.join(*await users(site, "bo"))
    await site.time.advance(30_000)
    view = await event.view()
    assert (view["status"], view["starts_at"], view["next_round_at"]) == ("open", None, None)
