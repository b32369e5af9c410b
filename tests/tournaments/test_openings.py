"""Prescribed stones."""

import pytest

from tests.support.tournament import Event
from wuzi.players import GreedyPlayer, Turn
from wuzi.rules import Opening, replay
from wuzi_client import Client


@pytest.mark.slow
async def test_named_stones_are_played_out_and_rated_under_every_opening_rule(site):
    event = await Event.create(site, "ada bo")
    d4 = next(
        each["moves"] for each in (await site.get("/catalog/tournaments"))["openings"] if each["name"] == "D4"
    )
    async with (
        Client(site.url, event["ada"].session["token"]) as ada,
        Client(site.url, event["bo"].session["token"]) as bo,
    ):
        for opening in (await site.get("/catalog"))["openings"]:
            # These two send Black's second stone far from the center.
            far = {Opening.PRO: "h8 h9 k8", Opening.LONG_PRO: "h8 h9 l8"}.get(opening["id"])
            settings = {"rule": "renju", "opening": opening["id"], "rated": True}
            id = (
                await ada.rest.create_tournament("Open", rounds=1, settings=settings, openings=[far or "d4"])
            ).id
            for client in ada, bo:
                await client.rest.join_tournament(id)
            (board,) = (await ada.rest.start_round(id)).boards
            games = sorted(
                [await ada.watch(board.game), await bo.watch(board.game)], key=lambda game: game.seats
            )
            view = games[0].view
            assert (view.moves, view.running) == (far.split() if far else d4, None), opening
            assert [countdown.kind for countdown in view.countdowns] == ["first_move"]
            while len((state := replay(await ada.rest.events(board.game))).plies) < 8:
                await games[state.to_move].submit(
                    GreedyPlayer(1).act(Turn.of(state, state.to_move, state.updated_at))
                )
            assert not state.steps
            await games[0].resign()
            await site.time.advance(0)
            assert (await ada.rest.tournament_round(id, 1)).items[0].scores == (0, 1)
            assert (await ada.rest.game(board.game)).players[1].rating_change > 0


async def test_the_rounds_take_the_openings_in_turn_and_no_undo_lifts_them(site):
    event = await Event.create(
        site, "ada bo cy di", rounds=3, undo=True, openings=["I7", "H8，i9、j10 k11"], settings={"size": 19}
    )
    found = []
    for round in 1, 2, 3:
        boards = await event.start()
        games = [await event.game(board) for board in boards]
        opening = (await site.get(f"{event.path}/rounds/{round}"))["opening"]
        assert [game["moves"] for game in games] == [opening["moves"]] * 2
        assert games[0]["can_undo"] == [False, False]
        found.append((opening["name"], opening["moves"][0]))
        await event.play_round()
    assert found == [("I7", "j10"), (None, "h8"), ("I7", "j10")]


@pytest.mark.slow
async def test_it_is_the_one_to_act_after_the_stones_who_is_awaited(site):
    settings = {"rule": "renju", "opening": "rif"}
    event = await Event.create(site, "ada bo", rounds=1, wait=10, openings=["D4"], settings=settings)
    (board,) = await event.start()
    await event.restart()
    game = await event.game(board)
    assert (game["next"]["seat"], game["next"]["actions"]) == (1, ["choose_color"])
    await site.time.advance(12_000)
    assert await event.scores() == {"ada": 1, "bo": 0}
