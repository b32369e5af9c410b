import pytest

from tests.support.tournament import Event

RATED = {"rated": True}
SWAP = {"rated": True, "opening": "swap2"}


@pytest.mark.parametrize(("games", "seat"), [(RATED, 0), (RATED, 1), (SWAP, 1), ({"clock": None}, 1)])
@pytest.mark.slow
async def test_who_does_not_come_forfeits_and_no_rating_changes(site, games, seat):
    event = await Event.create(site, "ada bo", rounds=1, wait=10, settings=games)
    absent = ("ada", "bo")[seat]
    await site.leave(event[absent])
    (board,) = await event.start()
    assert board["players"] == ["ada", "bo"]
    if seat:
        await event["ada"].ok("move", game=board["game"], version=0, point="h8")
    await site.time.advance(9000)
    assert (await event.boards())[0]["scores"] is None
    await site.time.advance(7000)
    (board,) = await event.boards()
    assert (board["outcome"], board["scores"]) == ("forfeit", [seat, 1 - seat])
    game = await event.game(board)
    assert game["result"] == {"winner": None, "reason": "aborted"}
    assert [player["rating_change"] for player in game["players"]] == [None, None]
    assert [line["players"] for line in await event.log() if line["kind"] == "no_show"] == [[absent]]


async def test_under_a_swap_rule_a_player_who_is_connected_and_never_answers_forfeits(site):
    event = await Event.create(site, "ada bo", rounds=1, wait=10, settings=SWAP)
    (board,) = await event.start()
    for version, point in enumerate(["h8", "h9", "i9"]):
        await event["ada"].ok("move", game=board["game"], version=version, point=point)
        await site.time.advance(9000)
    assert (await event.game(board))["countdowns"] == [{"kind": "first_move", "seat": 1, "remaining": 1000}]
    await site.time.advance(1000)
    (board,) = await event.boards()
    assert (board["outcome"], board["scores"]) == ("forfeit", [1, 0])


async def test_a_no_show_is_paused_until_they_say_that_they_are_back(site):
    event = await Event.create(site, "ada bo cy di ed fay", rounds=4, wait=10)
    idle, *others = await event.start()
    for board in others:
        await event.win(board, board["players"][0])
    await site.time.advance(10_000)
    missing = idle["players"][0]
    assert [name for name, status in (await event.statuses()).items() if status == "paused"] == [missing]
    assert await event.calls(missing) == ["no_show"]
    assert all(missing not in board["players"] for board in await event.start())
    await event.join(event[missing])
    await event.play_round()
    assert any(missing in board["players"] for board in await event.start())


@pytest.mark.slow
async def test_if_neither_comes_neither_scores(site):
    event = await Event.create(site, "ada bo", rounds=1, wait=15)
    for player in event.players.values():
        await site.leave(player)
    await event.start()
    await site.time.advance(20_000)
    assert await event.scores() == {"ada": 0, "bo": 0}
    assert await event.statuses() == {"ada": "paused", "bo": "paused"}


@pytest.mark.slow
async def test_nobody_loses_by_leaving_an_opponent_who_never_came(site):
    event = await Event.create(site, "ada bo", rounds=1, wait=45, settings=SWAP | {"clock": {"initial": 120}})
    await site.leave(event["bo"])
    (board,) = await event.start()
    for version, point in enumerate(["h8", "h9", "i9"]):
        await event["ada"].ok("move", game=board["game"], version=version, point=point)
    await site.leave(event["ada"])
    await site.time.advance(55_000)
    assert await event.scores() == {"ada": 1, "bo": 0}


@pytest.mark.slow
async def test_a_player_who_vanishes_in_the_middle_loses_even_without_a_clock(site):
    event = await Event.create(site, "ada bo", rounds=1, settings={"clock": None})
    (board,) = await event.start()
    await (await event.match(board)).play("h8 i9")
    await site.leave(event["ada"])
    await site.time.advance(70_000)
    assert (await event.game(board))["result"] == {"winner": 1, "reason": "left"}
    assert (await event.boards())[0]["outcome"] == "played"


@pytest.mark.slow
async def test_the_wait_for_a_player_goes_on_after_a_restart(site):
    event = await Event.create(site, "ada bo", rounds=1, wait=10, settings={"clock": None})
    await event.start()
    await event.restart(after=30_000, back=["bo"])
    await site.time.advance(15_000)
    assert (await event.view())["status"] == "running"
    await site.time.advance(60_000)
    assert await event.scores() == {"bo": 1, "ada": 0}
