"""Round robins with days a move, whose games all start at once."""

from collections import Counter

import pytest

from tests.support.slow import DAY, HOUR
from tests.support.tournament import Event, on_both_databases, users
from wuzi.services.play.deadlines import SWEEP_EVERY
from wuzi.services.tournaments.game_sweep import GameSweep
from wuzi.services.tournaments.progress import SWEEP_AFTER
from wuzi.store.tournaments.lists import TournamentLists

SLOW = {"format": "round_robin", "settings": {"clock": {"days": 3}}}


async def all_boards(event):
    view = await event.view()
    return [board for board in view["earlier_boards"] + view["boards"] if board["game"]]


async def between(event, *names):
    return next(board for board in await all_boards(event) if set(board["players"]) == set(names))


async def begin(event, board):
    """Each makes one move."""
    for version, (name, point) in enumerate(zip(board["players"], ["h8", "a1"], strict=True)):
        await event[name].ok("move", game=board["game"], version=version, point=point)


async def inbox(site, player):
    return (await site.http.get("/api/v1/me/inbox", headers=player.headers)).json()["items"]


async def running(site):
    return {row["id"] for row in await site.sql("SELECT id FROM games WHERE ended_at IS NULL")}


@pytest.mark.slow
@on_both_databases
async def test_all_games_start_with_nobody_there_wait_for_free_and_the_last_one_ends_it(site):
    rated = {"settings": SLOW["settings"] | {"rated": True}, "starts_at": site.time.now() + HOUR}
    event = await Event.create(site, "ada bo cy", cycles=2, **SLOW | rated)
    for player in event.players.values():
        await site.leave(player)
    await site.skip(HOUR - 1000)
    await site.time.advance(2000)
    view, boards = await event.view(), await all_boards(event)
    assert (view["round"], view["rounds"], view["playing"], view["takes_entries"]) == (6, 6, 6, False)
    assert len({tuple(board["players"]) for board in boards}) == 6
    wall = await site.get(f"{event.path}/wall")
    assert [it["game"] for it in wall["earlier_boards"] + wall["boards"]] == [it["game"] for it in boards]

    await event.restart(back=[])
    await site.time.advance(2 * SWEEP_AFTER)
    lists = TournamentLists(site.database)
    assert (site.services.games.in_memory, await lists.running_games()) == ([], [])
    assert await lists.needing_work(site.time.now() + 1000 * DAY) == {}

    # Results come in any order. The first round's game is never begun, and its opener plays on elsewhere.
    await event.restart()
    missed, *others = boards
    opener = event[missed["players"][0]]
    (item,) = await inbox(site, opener)
    assert (item["kind"], item["tournament"]["id"]) == ("first_moves", event.id)
    for board in reversed(others):
        await begin(event, board)
        await event.win(board, min(board["players"]))
    assert ((await event.view())["playing"], sum((await event.scores()).values())) == (1, 5)
    await site.skip(3 * DAY - HOUR)
    assert [it["game"]["id"] for it in await inbox(site, opener) if it["due"]] == [missed["game"]]
    await site.skip(HOUR)
    await site.time.advance(2 * SWEEP_EVERY)
    first = (await all_boards(event))[0]
    assert (first["game"], first["outcome"], first["scores"]) == (missed["game"], "forfeit", [0, 1])
    assert set((await event.statuses()).values()) == {"active"}
    assert await event.kinds() == ["created", "started", "no_show", "finished"]
    ada = await site.get("/users/ada")
    assert (ada["ratings"], ada["slow_ratings"]["freestyle"]["wins"]) == ({}, 4)


async def test_players_are_called_once_keep_their_seeks_and_forfeit_only_unbegun_games_by_leaving(site):
    event = await Event.create(site, "ada bo cy di", **SLOW)
    ada, (late,) = event["ada"], await users(site, "late")
    seek = (await ada.ok("seek", settings={"clock": {"initial": 300}}))["seek"]
    await event.start()
    assert await event.calls("ada") == ["started"]
    await late.ok("accept", seek=seek)
    assert await event.refused("POST", "/join", {}, late) == "entry_closed"
    assert await event.refused("POST", "/start", {}) == "round_running"
    assert await event.refused("POST", "/pause", {}) == "tournament_started"

    await late.ok("watch_tournament", tournament=event.id)
    begun = await between(event, "ada", "bo")
    await begin(event, begun)
    assert (await event.do("POST", "/withdraw", {}, ada))["playing"] == 4
    await site.time.advance(0)
    assert await event.scores() == {"ada": 0, "bo": 0, "cy": 1, "di": 1}
    (change,) = [it for it in await late.pushed("tournament_changed") if it["tournament"]["playing"] == 4]
    assert [it["outcome"] for it in change["earlier_boards"] + change["boards"]] == ["forfeit"] * 2
    await event.do("DELETE", "/players/bo")
    assert await running(site) == {seek, begun["game"], (await between(event, "cy", "di"))["game"]}


async def test_a_director_stops_games_of_any_round_also_across_a_crash(site, monkeypatch):
    event = await Event.create(site, "ada bo cy di", **SLOW)
    await event.start()
    first, *others = await all_boards(event)
    await event.set_result(1, 1, 0.5, 0.5)
    assert await running(site) == {board["game"] for board in others}

    async def crash(*_):
        pass

    with monkeypatch.context() as patch:
        patch.setattr(GameSweep, "call_off_closed", crash)
        await event.do("POST", "/end", {})
        await event.restart(back=[])
    assert len(await running(site)) == 5
    await site.time.advance(2 * SWEEP_AFTER)
    assert await running(site) == set()
    assert Counter(board["outcome"] for board in await all_boards(event)) == {"played": 1, "void": 5}
    assert (await event.scores())[first["players"][0]] == 0.5


async def test_what_cannot_be_slow_is_refused_and_nobody_is_entered_unasked(site):
    event = await Event.create(site, "ada bo", format="round_robin")
    for change, words in (
        ({"format": "swiss"}, "A Swiss cannot be slow"),
        ({"computer": True}, "not by the computer"),
        ({"over_the_board": True}, "played online"),
    ):
        assert words in (await event.send("PATCH", "", SLOW | change)).json()["error"]["message"]
    await event.do("PATCH", "", SLOW)
    await users(site, "cy")
    await event.do("POST", "/players", {"names": ["cy"]})
    assert (await event.view())["invited"] == ["ada", "bo", "cy"]

    for _ in range(10):
        await (await Event.create(site, director=event.director, **SLOW)).join(event["ada"])
    assert (await event.send("POST", "/join", {}, event["ada"])).json()["error"]["code"] == "too_many_games"


@pytest.mark.parametrize(("form", "most"), [({}, 5), ({"cycles": 2}, 3), ({"rounds": 6}, 3)])
async def test_the_field_fits_the_cap_on_slow_games(site, form, most):
    await site.restart(limits={"slow_games": 4})
    assert (await site.get("/catalog/tournaments"))["slow_players"] == [5, 3]
    event = await Event.create(site, " ".join(f"player{n}" for n in range(most)), **SLOW | form)
    assert await event.refused("POST", "/join", {}, *await users(site, "late")) == "tournament_full"
