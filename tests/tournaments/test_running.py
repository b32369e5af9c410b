from collections import Counter

import pytest

from tests.support.player import Match
from tests.support.tournament import Event, on_both_databases, users


@on_both_databases
async def test_a_swiss_from_its_making_to_its_winner(site):
    event = await Event.create(site, "ada bo cy di ed", format="swiss", rounds=3, starts_at=None, pause=None)
    assert (await event.view())["status"] == "open"

    first, *_, bye = await event.start()
    assert (bye["players"], bye["game"], bye["scores"]) == (["ed", None], None, [1, 0])
    assert (await event["ed"].until("tournament_call"))["reason"] == "bye"
    game = await event["ada"].started_game()
    assert [player["name"] for player in game["players"]] == first["players"]
    assert game["tournament"] == {"id": event.id, "round": 1, "board": 1}
    assert (game["can_abort"], game["policy"]["may_undo"]) == (False, False)
    await (await event.match(first)).play(Match.BLACK_WINS)
    await site.time.advance(0)
    assert (await event.boards(1))[0]["scores"] == [1, 0]

    for _ in range(2):
        await event.play_round()
        await event.start()
    await event.play_round()

    view = await event.view()
    assert (view["status"], view["round"]) == ("finished", 3)
    assert [view["standings"][0][key] for key in ("rank", "name", "score")] == [1, "ada", 3]
    assert sum(row["score"] for row in view["standings"]) == 9
    pairs = Counter([frozenset(board["players"]) for n in (1, 2, 3) for board in await event.boards(n)])
    assert set(pairs.values()) == {1}
    (placing,) = (await site.get("/users/ada/tournaments"))["items"]
    assert (placing["tournament"]["id"], placing["rank"], placing["score"]) == (event.id, 1, 3)


async def test_a_double_round_robin_runs_by_itself_and_reverses_the_seats(site):
    starts_at = site.time.now() + 3000
    event = await Event.create(
        site, "ada bo cy", format="round_robin", cycles=2, starts_at=starts_at, pause=0
    )
    await site.time.advance(2000)
    assert (await event.view())["status"] == "open"
    await site.time.advance(1000)
    boards = [board for _ in range(6) for board in await event.play_round()]
    assert (await event.view())["status"] == "finished"
    seatings = sorted(tuple(board["players"]) for board in boards if board["game"])
    assert seatings == [(a, b) for a in event.players for b in event.players if a != b]
    assert await event.scores() == {"ada": 4, "bo": 2, "cy": 0}
    assert (await event.calls("ada"))[-1] == "finished"


@pytest.mark.slow
async def test_the_pause_is_counted_down_and_a_director_can_hold_it(site):
    event = await Event.create(site, "ada bo cy di", rounds=3, pause=5)
    await event.start()
    await event.play_round()
    (call,) = await event["ada"].pushed("tournament_call")
    assert (call["reason"], call["tournament"]["next_round_at"] - call["at"]) == ("round_soon", 5000)
    await event.do("POST", "/pause", {})
    await site.time.advance(7000)
    assert ((await event.view())["round"], await event.calls("ada")) == (1, ["round_put_off"])
    await event.do("POST", "/resume", {})
    await site.time.advance(9000)
    assert (await event.view())["round"] == 1
    await site.time.advance(1000)
    assert (await event.view())["round"] == 2


async def test_a_draw_scores_a_half_and_rated_games_change_ratings(site):
    event = await Event.create(site, "ada bo cy di", rounds=1, settings={"rated": True})
    drawn, won = await event.start()
    for name in drawn["players"]:
        await event[name].ok("offer", game=drawn["game"], kind="draw")
    await event.win(won, won["players"][1])
    assert [board["scores"] for board in await event.boards()] == [[0.5, 0.5], [0, 1]]
    assert [player["rating_change"] for player in (await event.game(won))["players"]] == [-162, 162]


@pytest.mark.parametrize("undo", [False, True])
async def test_no_abort_no_rematch_and_undo_only_if_allowed(site, undo):
    event = await Event.create(site, "ada bo", rounds=1, undo=undo)
    match = await event.match(*await event.start())
    assert await match.black.error("abort", game=match.id) == "too_late_to_abort"
    await match.play("h8 i9")
    assert (await match.white.request("offer", game=match.id, kind="undo"))["type"] == (
        "ok" if undo else "error"
    )
    await match.white.ok("resign", game=match.id)
    assert await match.white.error("offer", game=match.id, kind="rematch") == "no_rematch"


async def test_a_round_withdraws_its_players_seeks(site):
    event = await Event.create(site, "ada bo", rounds=1)
    seek = await event["ada"].ok("seek")
    await event.start()
    assert (await event["ada"].until("seek_closed"))["seek"] == seek["seek"]


@pytest.mark.slow
async def test_late_entry_withdrawal_and_return_in_a_swiss(site):
    event = await Event.create(site, "ada bo cy di ed fay", rounds=4)
    boards = await event.start()
    gus, hal = await users(site, "gus", "hal")
    await event.join(gus)
    await event.do("POST", "/withdraw", {}, event["ada"])
    assert (await event.game(boards[0]))["result"] is None
    await event.play_round()
    assert ((await event.scores())["ada"], (await event.statuses())["ada"]) == (1, "withdrawn")

    assert seated(await event.start()) == set(event.players) - {"ada"}
    await event.play_round()
    await event.join(event["ada"])
    assert seated(await event.start()) == set(event.players)
    await event.do("PATCH", "", {"late_entry": False})
    assert await event.refused("POST", "/join", {}, hal) == "entry_closed"
    await event.do("POST", "/players", {"names": ["hal"]})
    event.players["hal"] = hal
    await event.play_round()
    assert seated(await event.start()) == set(event.players)
    await users(site, "ivy")
    assert await event.refused("POST", "/players", {"names": ["ivy"]}) == "entry_closed"


def seated(boards):
    return {name for board in boards for name in board["players"] if name}


@pytest.mark.slow
async def test_a_round_robin_keeps_its_table_when_players_come_and_go(site):
    event = await Event.create(site, "ada bo cy di ed", format="round_robin")
    fay, gus = await users(site, "fay", "gus")
    await event.start()
    await event.join(fay)
    assert await event.refused("POST", "/join", {}, gus) == "entry_closed"
    await event.do("POST", "/withdraw", {}, event["bo"])
    await event.play_round()
    (walkover,) = [board for board in await event.start() if "bo" in board["players"]]
    assert (walkover["game"], walkover["outcome"]) == (None, "forfeit")
    assert walkover["scores"] == [name != "bo" for name in walkover["players"]]
    await event.join(event["bo"])
    for _ in range(3):
        await event.play_round()
        await event.start()
    await event.play_round()
    pairs = [frozenset(board["players"]) for n in range(1, 6) for board in await event.boards(n)]
    assert (len(pairs), len(set(pairs)), (await event.view())["status"]) == (15, 15, "finished")


async def test_a_round_that_cannot_be_paired_changes_nothing_until_a_director_forces_it(site):
    event = await Event.create(site, "ada bo cy di", rounds=3)
    first, second = await event.start()
    assert await event.refused("POST", "/start", {}) == "round_running"
    await event.play_round()
    for name in second["players"]:
        await event.do("POST", "/withdraw", {}, event[name])
    assert await event.refused("POST", "/start", {}) == "cannot_pair"
    again = {"round": 2, "boards": [{"players": first["players"][::-1]}]}
    assert await event.refused("PUT", "/pairing", again) == "repeated_pairing"
    await event.do("PUT", "/pairing", again | {"force": True})
    assert [board["players"] for board in await event.start()] == [first["players"][::-1]]


@pytest.mark.slow
async def test_a_start_that_finds_too_few_players_waits_for_more(site):
    event = await Event.create(site, "ada", rounds=1, starts_at=site.time.now() + 1000)
    await site.time.advance(3000)
    assert ((await event.view())["obstacle"], await event.kinds()) == (
        "too_few_players",
        ["created", "stalled"],
    )
    await event.join(*await users(site, "bo"))
    await site.time.advance(10_000)
    assert (await event.view())["round"] == 1


@pytest.mark.slow
async def test_a_tournament_that_everybody_has_left_ends_by_itself(site):
    event = await Event.create(site, "ada bo cy", rounds=3, pause=1)
    await event.start()
    for name in "bo", "cy":
        await event.do("POST", "/withdraw", {}, event[name])
    await event.play_round()
    await site.time.advance(2000)
    assert (await event.view())["obstacle"] == "too_few_players"
    site.time.jump(10 * 60_000)
    await site.time.advance(1000)
    assert (await event.view())["status"] == "finished"


@pytest.mark.slow
async def test_a_restart_loses_nothing_and_gives_players_time_to_come_back(site):
    event = await Event.create(site, "ada bo cy di", rounds=3, pause=5, settings={"clock": None}, wait=10)
    first, _ = await event.start()
    await (await event.match(first)).play("h8 i9")
    before = await event.view()
    await event.restart(after=60_000)
    await site.time.advance(1000)
    assert await event.view() == before
    await event.play_round()

    await event.restart(after=60_000)
    await site.time.advance(2000)
    assert ((await event.view())["round"], await event.calls("ada")) == (1, ["round_soon"])
    await site.time.advance(10_000)
    assert (await event.view())["round"] == 2
    assert sum((await event.scores()).values()) == 2
