import asyncio

import pytest

from tests.support.moderator import call
from tests.support.slow import to


@pytest.mark.slow
async def test_a_follower_sees_a_game_on_another_node_and_no_follow_slips_past_a_block(cluster):
    ada, bo, cy = await cluster.a.user("ada"), await cluster.b.user("bo"), await cluster.b.user("cy")
    await call(cluster.a, ada, "PUT", "/me/following/bo")
    game = await cluster.pair(cy, bo)
    (status,) = (await call(cluster.a, ada, "GET", "/me/following")).json()["items"]
    assert (status["online"], status["game"]) == (True, game.id)

    await call(cluster.b, bo, "PUT", "/me/challenge-settings", {"accept_from": "followed"})
    assert await ada.error("seek", opponent=to(bo)) == "followed_only"
    for _ in range(10):
        await asyncio.gather(
            call(cluster.a, ada, "PUT", "/me/following/bo"), call(cluster.b, bo, "PUT", "/me/blocks/ada")
        )
        assert await cluster.a.sql("SELECT * FROM follows") == []
        await call(cluster.b, bo, "DELETE", "/me/blocks/ada")
