"""What features attach to, on two nodes."""

import asyncio

from tests.support.follower import CREATE_SEEN, Follower
from tests.support.organizer import BOARD, organize
from tests.support.player import PATIENCE


async def test_a_policy_holds_on_the_other_node_and_the_node_that_ends_the_game_handles_it_at_once(cluster):
    leader, other = sorted(cluster.nodes, key=lambda node: not node.services.heartbeat.is_leader)
    await leader.sql(CREATE_SEEN)
    handled = asyncio.Queue()
    for node in cluster.nodes:

        async def at(stage, notice, node=node):
            if stage == "after":
                handled.put_nowait((node, notice.game.id, notice.game.origin))

        await node.services.notices.follow("follower", Follower(node.database, at=at))
    ada, bo = await leader.user("ada"), await other.user("bo")
    await cluster.until_online(bo)
    match = await organize(leader, ada, bo, may_abort=False, may_undo=False, first_move_wait=90_000)
    await match.play("h8")
    view = (await bo.ok("watch", game=match.id))["game"]
    assert (view["can_abort"], view["countdowns"][0]["remaining"]) == (False, 90_000)
    assert await bo.error("abort", game=match.id) == "too_late_to_abort"
    await match.play("a1")
    assert await bo.error("offer", game=match.id, kind="undo") == "nothing_to_undo"

    await bo.ok("resign", game=match.id)
    assert await asyncio.wait_for(handled.get(), PATIENCE) == (other, match.id, BOARD)  # with no poll
    await cluster.advance(2000)
    assert await other.sql("SELECT game FROM seen") == [{"game": match.id}]
