"""One node runs a game's clocks while a player is on the other."""

import pytest

from tests.support.stalls import locked, until


async def game_across_nodes(cluster, initial):
    """Node A runs the clocks, and the player to move is on B."""
    ada, bo = await cluster.a.user("ada"), await cluster.b.user("bo")
    match = await cluster.pair(ada, bo, "h8 i9", clock={"initial": initial})
    if match.white is bo:
        await match.play("a1")
    cluster.b.link_to(bo).last_ping_rtt = 0
    return match, ada, bo


async def test_the_flag_waits_for_a_move_that_is_held_up_on_another_node(cluster):
    match, _, bo = await game_across_nodes(cluster, 8)
    await cluster.advance(2000)
    version = (await match.view())["version"]
    with locked(cluster.a.database_url, "LOCK chat_lines"):
        await bo.send("chat", game=match.id, text="hm")
        sent = await bo.send("move", game=match.id, version=version, point="j10")
        await until(lambda: len(cluster.b.link_to(bo).arrivals) == 2)
        unanswered = cluster.a.services.games.get(match.id)._unanswered
        for _ in range(40):
            await cluster.advance(250)
            # Redis runs on real time.
            await until(lambda: unanswered._reports)
    assert (await bo.reply_to(sent))["type"] == "ok"
    await cluster.b.time.advance(0)
    game = await match.view()
    assert (game["moves"][-1], sorted(game["clocks"]), game["result"]) == ("j10", [6000, 8000], None)


async def test_leaving_a_games_screen_on_another_node_starts_the_countdown(cluster):
    match, ada, bo = await game_across_nodes(cluster, 120)
    await bo.ok("attend", game=None)
    await until(lambda: not cluster.a.services.presence.is_online(bo.id, match.id))
    await cluster.advance(5000)
    await ada.until_event(lambda frame: frame["event"]["kind"] == "left")
    await bo.ok("attend", game=match.id)
    await ada.until_event(lambda frame: frame["event"]["kind"] == "returned")
    assert (await match.view())["countdowns"] == []


@pytest.mark.slow
async def test_a_player_who_leaves_has_the_whole_countdown_though_the_keeper_saw_their_move_late(cluster):
    match, _, bo = await game_across_nodes(cluster, 600)
    await cluster.a.time.advance(600)
    version = (await bo.ok("move", game=match.id, version=(await match.view())["version"], point="j10"))[
        "version"
    ]
    await until(lambda: cluster.a.services.games.get(match.id).game.version == version)
    await cluster.advance(70_000)
    await bo.ok("attend", game=None)
    await until(lambda: not cluster.a.services.presence.is_online(bo.id, match.id))
    await cluster.advance(7000)
    game = await match.view()
    assert game["result"] is None
    assert game["countdowns"][0]["remaining"] > 55_000


@pytest.mark.slow
async def test_the_clock_of_a_player_whose_node_vanishes_waits_for_them(cluster):
    match, ada, bo = await game_across_nodes(cluster, 20)
    await bo.ok("move", game=match.id, version=(await match.view())["version"], point="j10")
    await cluster.advance(1000)
    gone, survivor = cluster.a.services.heartbeat._bus, cluster.b.services.heartbeat._bus
    await gone.close()
    await until(lambda: gone.node not in survivor.heard_lately())
    await cluster.advance(30_000, [cluster.b])
    game = await cluster.b.get(f"/games/{match.id}")
    assert (game["result"], game["awaited"]) == (None, [match.seats.index(ada)])
