"""The guard on analysis, and evidence of engine use, across two nodes."""

import pytest

from tests.support.evidence import MOVES, store_reviews
from tests.support.tournament import users

pytestmark = pytest.mark.slow


@pytest.fixture
def settings():
    return {"computer": True}


async def test_a_game_on_another_node_is_guarded_and_measured_with_or_without_redis(cluster):
    leader, other = sorted(cluster.nodes, key=lambda node: not node.services.heartbeat.is_leader)
    await store_reviews(leader.database, leader.time.now())
    (ada, bo), (mo,) = await users(leader, "ada", "bo"), await users(other, "mo")
    await other.sql("UPDATE users SET role = 'moderator' WHERE name = 'mo'")
    moves = MOVES[None]
    match = await cluster.pair(ada, bo, " ".join(moves[:10]), rated=True)

    def diagram(count):
        return {"size": 19, "setup": {"white": moves[:count:2], "black": moves[1:count:2]}}

    await cluster.advance(250)
    assert await mo.error("analyze", position=diagram(10)) == "rated_game_running"
    cluster.redis.kill()
    await cluster.until_polling(True)
    await match.play(" ".join(moves[10:]))
    await cluster.advance(250)
    assert await mo.error("analyze", position=diagram(20)) == "rated_game_running"
    await mo.ok("analyze", position=diagram(10))
    await ada.ok("resign", game=match.id)
    await mo.ok("analyze", position=diagram(20))
    await mo.ok("stop_analysis")

    asked = await other.post("/users/ada/evidence", headers=mo.headers)
    assert asked.json()["report"]["status"] == "working"
    await cluster.advance(3000)
    shown = [
        (await node.http.get("/api/v1/users/ada/evidence", headers=mo.headers)).json()
        for node in cluster.nodes
    ]
    assert shown[0] == shown[1]
    assert (
        shown[0]["report"]["status"],
        shown[0]["report"]["games"][0]["readings"]["loss"]["moves"] > 0,
    ) == ("done", True)
    leader.time.jump(60_000)
    await leader.time.advance(0)
    assert await other.sql("SELECT * FROM guarded_positions") == []
