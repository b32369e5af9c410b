"""A moderator on one node, and the person concerned on the other."""

import pytest
from websockets import ConnectionClosed

from tests.support.moderator import Moderator, report, say


@pytest.mark.slow
async def test_acts_reach_the_other_node_at_once_and_with_redis_away_within_a_poll(cluster):
    mod, ada, bo = await Moderator.appoint(cluster.a), await cluster.a.user("ada"), await cluster.b.user("bo")
    match = await cluster.pair(ada, bo)
    await report(cluster.a, ada, "line", place="game", line=await say(bo, match.id, "rude"))
    (found,) = await Moderator(cluster.b, mod.player).queue()
    await mod.do("mute", user=bo.id, report=found["id"], reason="Rude")
    assert (await bo.until("notices"))["items"][0]["reason"] == "Rude"  # though no time has passed
    assert await bo.error("chat", game=match.id, text="again") == "muted"
    await mod.do("remove_line", report=found["id"], reason="Gone")
    assert (await bo.until("line_removed"))["line"] == found["line"]

    cluster.redis.kill()
    await cluster.until_polling(True)
    await mod.do("ban", user=bo.id, reason="Again")
    await cluster.advance(1000)
    while (items := (await bo.until("notices"))["items"])[-1]["kind"] != "ban":
        pass
    assert [notice["reason"] for notice in items] == ["Rude", "Gone", "Again"]
    with pytest.raises(ConnectionClosed):
        await bo.until("nothing")
    assert await mod.audit("act") == [("mute",), ("remove_line",), ("ban",)]
