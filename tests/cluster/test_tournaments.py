"""One tournament, seen and directed from two nodes."""

import asyncio

from tests.support.slow import DAY
from tests.support.tournament import Event, problems, users
from wuzi.services.play.deadlines import SWEEP_EVERY


async def test_a_tournament_is_the_same_on_both_nodes_and_no_race_starts_a_round_twice(cluster):
    leader, other = sorted(cluster.nodes, key=lambda node: not node.services.heartbeat.is_leader)
    here = await Event.create(leader, "ada bo", rounds=3, pause=2, wait=10, openings=["D4"])
    there = Event(other, here.director, here.id)
    await asyncio.gather(*map(there.join, await users(other, "cy", "di")))
    here.players = there.players = here.players | there.players
    await cluster.until_online(here["di"])
    fan = await other.guest()
    for type in "watch_tournament", "watch_wall":
        await fan.ok(type, tournament=here.id)

    answers = await asyncio.gather(*(event.send("POST", "/start", {"round": 1}) for event in (here, there)))
    assert sorted(answer.status_code for answer in answers) == [200, 409]
    boards = (await fan.until("tournament_changed"))["boards"]
    for player in here.players.values():
        assert len((await player.until("game_started"))["game"]["moves"]) == 3

    await here["ada"].ok("tournament_chat", tournament=here.id, text="hello")
    assert (await fan.until("tournament_chat"))["line"]["text"] == "hello"
    await here[boards[0]["players"][1]].ok("move", game=boards[0]["game"], version=3, point="a1")
    await cluster.advance(2500)
    assert (await fan.pushed("wall"))[-1]["boards"][0]["moves"][-1] == "a1"

    await asyncio.gather(here.set_result(1, 1, 1, 0), there.set_result(1, 2, 0, 1))
    assert (await here["di"].until("tournament_call"))["reason"] == "round_soon"
    await cluster.advance(3000)
    assert await here.view() == await there.view()
    assert ((await there.view())["round"], sum((await there.scores()).values())) == (2, 2)

    await cluster.advance(11_000)
    assert [board["outcome"] for board in await there.boards(2)] == ["forfeit", "forfeit"]
    assert (await here.kinds()).count("no_show") == 2
    assert await problems(other) == []


async def test_a_slow_round_robin_starts_once_and_ends_once_on_two_nodes(cluster):
    a, b = cluster.nodes
    event = await Event.create(a, "ada bo", format="round_robin", cycles=2, settings={"clock": {"days": 1}})
    elsewhere, bo = Event(b, event.director, event.id), await b.connect(event["bo"].session)
    await cluster.until_online(bo)
    answers = await asyncio.gather(*(each.send("POST", "/start", {}) for each in (event, elsewhere)))
    assert sorted(answer.status_code for answer in answers) == [200, 409]
    assert (await bo.until("tournament_call"))["reason"] == "started"
    await elsewhere.set_result(1, 1, 1, 0)
    await a.skip(DAY, b)
    await cluster.advance(3 * SWEEP_EVERY)
    assert await elsewhere.kinds() == ["created", "started", "result_set", "no_show", "finished"]
    assert await elsewhere.scores() == {"ada": 2, "bo": 0}
    assert await problems(a) == []
