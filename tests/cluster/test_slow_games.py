"""Slow games on two nodes, which have no keeper and are swept by whichever node leads."""

import asyncio

from tests.support.player import Match
from tests.support.slow import DAY, HOUR, listed, slow_game, to
from tests.support.tournament import problems
from wuzi.services.play.deadlines import SWEEP_EVERY


async def test_games_go_on_across_nodes_and_restarts_to_a_win_and_a_timeout_that_count_once(cluster):
    a, b = cluster.nodes
    ada, bo = await a.user("ada"), await b.user("bo")
    seek = (await ada.ok("seek", settings={"clock": {"days": 3}, "rated": True}, opponent=to(bo)))["seek"]
    await a.leave(ada)
    await bo.ok("accept", seek=seek)
    ada = await a.connect(ada.session)
    won = Match(await bo.started_game(), ada, bo)
    await won.black.ok("move", game=won.id, version=0, point="h8")
    assert (await won.white.until("turn_changed"))["to_move"] == 1
    await won.play("a1 i8 a2")
    lost = await slow_game(ada, bo, "h8 a1 i8", rated=True)
    due = (await lost.view())["deadline"]

    # One node's absence is no outage. That of both is, and is refunded once though both notice it.
    await a.stop()
    await b.skip(DAY)
    await b.stop()
    a.time.jump(DAY)
    for node in a, b:
        await node.restart(after=4 * DAY, stopped=True, redis_url=cluster.redis.url)
    due += 4 * DAY
    moved = {"ada": await b.connect(ada.session), "bo": await a.connect(bo.session)}
    for match in won, lost:
        match.black, match.white = match.seats = [moved[player.name] for player in match.seats]
    views = await asyncio.gather(*(node.get(f"/games/{lost.id}") for node in (a, b)))
    assert [view["deadline"] for view in views] == [due, due]
    assert await listed(lost.white, lost.id) == (1, due)

    await a.skip(due - a.time.now() - HOUR, b)
    await won.play("j8 a3 k8 a4 l8")
    await a.skip(HOUR, b)
    # Both nodes judge it at once, and then the sweep comes too.
    opened = [await node.services.games.open(lost.id) for node in (a, b)]
    await asyncio.gather(*(live.tick() for live in opened))
    await cluster.advance(1000)
    swept = await slow_game(*lost.seats, "h8 a1", days=1, rated=True)
    await a.skip(DAY, b)
    await cluster.advance(2 * SWEEP_EVERY)
    for player in swept.seats:
        await player.until_event(lambda it: it["game"] == swept.id and it["event"]["kind"] == "ended")

    results = [(await b.get(f"/games/{match.id}"))["result"] for match in (won, lost, swept)]
    assert [(it["winner"], it["reason"]) for it in results] == [(0, "five"), (0, "timeout"), (1, "timeout")]
    for name in moved:
        profile = await a.get(f"/users/{name}")
        assert (profile["slow_ratings"]["freestyle"]["games"], profile["ratings"]) == (3, {})
    assert await problems(a) == []
