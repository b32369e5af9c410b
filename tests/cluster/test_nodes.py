import asyncio
from unittest.mock import create_autospec

import pytest
from websockets import ConnectionClosed

from tests.support.player import Match
from tests.support.stalls import until
from wuzi.store.heartbeats import HeartbeatStore

BLITZ = {"initial": 20, "increment": 0}


def moved(point):
    return lambda frame: frame["event"].get("point") == point


def ended(frame):
    return frame["event"]["kind"] == "ended"


async def test_players_on_different_nodes_pair_play_chat_watch_and_play_again(cluster):
    ada, bo, fan = await cluster.a.user("ada"), await cluster.b.user("bo"), await cluster.b.guest()
    await fan.ok("watch_lobby")
    seek = await ada.ok("seek", settings={"size": 9})
    assert (await fan.until("seek_opened"))["seek"]["id"] == seek["seek"]
    await cluster.until_online(bo)
    for player in bo, ada:
        await player.ok("seek", settings={"rated": True})
    match = Match((await bo.until("game_started"))["game"], ada, bo)
    await ada.until("game_started")
    await match.play("h8 a1")
    assert [game["id"] for game in (await cluster.b.get("/activity"))["games"]] == [match.id]
    await fan.ok("watch", game=match.id)
    await bo.ok("watch_chat", game=match.id)
    await ada.ok("chat", game=match.id, text="加油")
    assert (await bo.until("chat"))["line"]["text"] == "加油"

    await match.play("i8 a2 j8 a3 k8 a4 l8")
    for client in ada, bo, fan:
        assert (await client.until_event(ended))["rating_changes"] == [162, -162]
    gone = await cluster.b.guest()
    for watcher in fan, gone:
        assert (await watcher.ok("watch_rematch", game=match.id))["rematch"] is None
    await gone.ok("unwatch", game=match.id)
    await bo.ok("offer", game=match.id, kind="rematch")
    await ada.ok("offer", game=match.id, kind="rematch")
    rematch = (await ada.until("game_started"))["game"]
    assert rematch["players"][0]["name"] == match.white.name
    assert (await fan.until("rematch_started"))["rematch"] == rematch["id"]
    assert await gone.pushed("rematch_started") == []
    assert (await gone.ok("watch_rematch", game=match.id))["rematch"] == rematch["id"]
    assert await gone.error("watch_rematch", game="nothing") == "game_not_found"


async def test_presence_sign_out_and_limits_span_nodes(cluster):
    ada, bo = await cluster.a.user("ada"), await cluster.b.user("bo")
    match = await cluster.pair(ada, bo, "h8 a1")
    await cluster.advance(7000)
    assert (await match.view())["countdowns"] == []

    assert (await cluster.a.post("/logout", headers=bo.headers)).status_code == 204
    await cluster.advance(1000)
    with pytest.raises(ConnectionClosed):
        await bo.until("nothing")
    while not (await cluster.a.get(f"/games/{match.id}"))["countdowns"]:
        await cluster.advance(1000)

    guess = {"name": "ada", "password": "wrong"}
    statuses = [(await cluster.nodes[number % 2].post("/login", guess)).status_code for number in range(13)]
    assert (statuses[:10], statuses[12]) == ([401] * 10, 429)


async def test_a_silent_nodes_clock_is_refunded_and_adopted_and_it_defers_when_it_wakes(cluster):
    ada, bo = await cluster.a.user("ada"), await cluster.b.user("bo")
    match = await cluster.pair(ada, bo, "h8 a1", clock=BLITZ)
    await cluster.advance(2000)
    await cluster.advance(6000, [cluster.b])
    (row,) = await cluster.b.sql("SELECT keeper FROM live_games")
    assert row["keeper"] == cluster.b.services.heartbeat.node
    events = (await cluster.b.get(f"/games/{match.id}/events"))["items"]
    (resumed,) = [event for event in events if event["kind"] == "resumed"]
    charged = resumed["at"] - events[0]["at"] - resumed["refund"]
    assert 1000 <= charged <= 2000  # the two seconds before the silence, back to the last heartbeat

    cluster.a.time.jump(6000)
    await cluster.advance(3000)
    assert [live.is_kept for node in cluster.nodes for live in node.services.games.in_memory] == [False, True]
    await cluster.advance(22_000)
    assert (await ada.until_event(ended))["event"]["result"] == {"winner": 1, "reason": "timeout"}


async def test_nodes_that_start_together_share_the_clocks_however_early_one_is(cluster, monkeypatch):
    a, b = cluster.nodes
    ada = await a.user("ada")
    for _ in range(24):
        await ada.ok("seek", settings={"clock": BLITZ}, opponent={"kind": "self"})
    for node in cluster.nodes:
        await node.stop()
    settings = {"stopped": True, "redis_url": cluster.redis.url, "workers": 2}
    beat = create_autospec(HeartbeatStore.beat, side_effect=HeartbeatStore.beat)
    monkeypatch.setattr(HeartbeatStore, "beat", beat)
    early = asyncio.create_task(a.restart(**settings))
    await until(lambda: early.done() or beat.await_count >= 3)
    await b.restart(**settings)
    await early
    keepers = await a.sql("SELECT DISTINCT keeper FROM live_games")
    assert {row["keeper"] for row in keepers} == {node.services.heartbeat.node for node in cluster.nodes}


@pytest.mark.parametrize("settings", [{"computer": True, "computer_workers": 1}])
async def test_a_stopping_node_hands_over_the_computers_seat_at_once(cluster):
    ada = await cluster.a.user("ada")
    await ada.ok("seek", opponent={"kind": "computer", "level": 1}, seat=0)
    game = await ada.started_game()
    await cluster.a.stop()
    cluster.nodes.remove(cluster.a)
    ada = await cluster.b.connect(ada.session)
    await ada.ok("watch", game=game["id"])
    await ada.ok("move", game=game["id"], version=0, point="h8")
    await cluster.advance(2000)
    assert len((await cluster.b.get(f"/games/{game['id']}"))["moves"]) == 2


async def test_without_redis_games_start_go_on_and_nobody_is_taken_for_gone(cluster):
    ada, bo = await cluster.a.user("ada"), await cluster.b.user("bo")
    cluster.redis.kill()
    await cluster.until_polling(True)
    seek = await ada.ok("seek", opponent={"kind": "user", "name": "bo"}, seat=0)
    await cluster.advance(1000)
    assert (await bo.until("seek_opened"))["seek"]["id"] == seek["seek"]
    await bo.ok("accept", seek=seek["seek"])
    await cluster.advance(1000)
    match = Match((await ada.until("game_started"))["game"], ada, bo)
    assert (await ada.until("seek_closed"))["seek"] == seek["seek"]

    await ada.ok("move", game=match.id, version=0, point="h8")
    await bo.ok("move", game=match.id, version=1, point="a1")  # before its node has heard of version 1
    await cluster.advance(250)
    await ada.until_event(moved("a1"))
    await cluster.advance(8000)
    assert (await match.view())["countdowns"] == []

    cluster.redis.start()
    await cluster.until_polling(False)
    await ada.ok("move", game=match.id, version=2, point="i8")
    await bo.until_event(moved("i8"))
