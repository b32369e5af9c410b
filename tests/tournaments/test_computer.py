"""The computer in an empty seat, and the engine's help being off."""

import pytest

from tests.support.tournament import Event


@pytest.fixture
def settings():
    return {"computer": True}


@pytest.mark.slow
async def test_the_odd_player_meets_the_computer_in_a_casual_game_that_counts_on_the_board(site):
    event = await Event.create(
        site, "ada bo cy", rounds=3, computer=True, computer_level=1, settings={"rated": True}
    )
    _, board = await event.start()
    assert (board["players"], board["computer"], board["scores"]) == (["cy", "Computer-1"], 1, None)
    cy, game = event["cy"], await event["cy"].started_game()
    assert (game["settings"]["rated"], game["can_abort"], game["can_change_sides"]) == (False, False, False)
    assert await cy.error("hint", game=game["id"]) == "no_hints"
    await cy.ok("move", game=game["id"], version=0, point="h8")
    await cy.until_event(lambda frame: frame["event"]["kind"] == "moved" and frame["event"]["seat"] == 1)
    await cy.ok("resign", game=game["id"])
    await site.time.advance(0)
    await event.play_round()
    assert await event.scores() == {"ada": 1, "bo": 0, "cy": 0}
    (row,) = [row for row in (await site.get(f"{event.path}/crosstable"))["items"] if row["name"] == "cy"]
    assert (row["cells"][0]["computer_level"], row["cells"][0]["score"]) == (1, 0)
    assert "cy" not in (await event.start())[-1]["players"]


@pytest.mark.slow
async def test_the_level_fits_the_rating_and_a_no_show_forfeits_to_it_too(site):
    levels = []
    for rating in 900, 2300:
        event = await Event.create(site, rounds=1, computer=True, wait=10)
        for number in range(3):
            await event.join(await site.rated_user(f"p{rating}x{number}", rating))
        levels.append((await event.game((await event.start())[-1]))["players"][1]["computer_level"])
    assert levels[0] < levels[1]
    await site.time.advance(10_000)
    board = (await event.boards())[-1]
    assert (board["outcome"], board["scores"]) == ("forfeit", [0, 1])
    assert (await event.statuses())[board["players"][0]] == "paused"
    await site.sql(
        "INSERT INTO maintenance (reason) VALUES ('test'); DELETE FROM ratings; DELETE FROM maintenance"
    )


@pytest.mark.slow
async def test_no_engine_helps_while_a_casual_tournament_game_runs(site):
    event, friend = await Event.create(site, "ada bo", rounds=1), await site.guest()
    ada = event["ada"]
    practice = (await ada.ok("seek", settings={"clock": None}, opponent={"kind": "self"}))["seek"]
    (board,) = await event.start()
    assert await ada.error("analyze", position={"setup": {"moves": ["h8"]}}) == "rated_game_running"
    assert await ada.error("review", position={"setup": {"moves": ["h8"]}}) == "rated_game_running"
    assert await ada.error("hint", game=practice) == "rated_game_running"
    assert await ada.error("seek", opponent={"kind": "computer", "level": 8}) == "rated_game_running"
    moves = "h8 a1 i9 a3 j8 a5 k9 a7 c3"
    await (await event.match(board)).play(moves)
    assert await friend.error("analyze", position={"setup": {"moves": moves.split()}}) == "rated_game_running"
    await event.win(board, "ada")
    await ada.ok("analyze", position={"setup": {"moves": ["h8"]}})
    await ada.ok("stop_analysis")
