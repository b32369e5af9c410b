"""Reading an inbox, and the challenges and games that fill one."""

from tests.support.moderator import call
from tests.support.player import Match
from tests.support.slow import to

SLOW = {"clock": {"days": 5}}


async def inbox(site, player):
    response = await call(site, player, "GET", "/me/inbox")
    assert response.status_code == 200, response.text
    return response.json()


async def kinds(site, player):
    return [item["kind"] for item in (await inbox(site, player))["items"]]


async def told(site, player):
    """The kinds in an inbox whose change must have been pushed since the last call."""
    await site.time.advance(0)
    assert await player.pushed("inbox_changed")
    return await kinds(site, player)


async def challenge(player, opponent, settings=SLOW):
    """The challenger will open."""
    return (await player.ok("seek", opponent=to(opponent), seat=0, settings=settings))["seek"]


async def begin(player, opponent, settings=SLOW):
    await opponent.ok("accept", seek=await challenge(player, opponent, settings))
    return Match((await opponent.pushed("game_started"))[-1]["game"], player, opponent)
