import pytest

from tests.support.inbox import challenge, kinds
from tests.support.tournament import users


@pytest.mark.slow
async def test_an_inbox_hears_of_the_other_node_at_once_and_with_redis_away_a_little_later(cluster):
    (ada,), (bo,) = await users(cluster.a, "ada"), await users(cluster.b, "bo")
    seek = await challenge(ada, bo)
    await bo.until("inbox_changed")
    assert await kinds(cluster.b, bo) == ["challenge"]
    await bo.ok("accept", seek=seek)
    game = (await ada.until("game_started"))["game"]

    cluster.redis.kill()
    await cluster.until_polling(True)
    await ada.ok("move", game=seek, version=game["version"], point="h8")
    await bo.pushed("inbox_changed")
    await cluster.advance(35_000)
    await bo.until("inbox_changed")
    assert (await kinds(cluster.b, ada), await kinds(cluster.a, bo)) == ([], ["turn"])
