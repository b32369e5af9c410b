"""One node runs a game's clocks while a player is on the other."""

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
