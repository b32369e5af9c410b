"""A user who asks for one live game at a time gets one, whichever nodes the requests reach."""

import pytest

from tests.cluster.test_races import race

LINK = {"opponent": {"kind": "link"}}


@pytest.fixture
def settings():
    return {"rate_limits": False}


async def test_games_that_would_start_together_on_two_nodes_leave_one(cluster):
    ada, bo, cy = await cluster.a.user("ada"), await cluster.a.user("bo"), await cluster.b.user("cy")
    tab = await cluster.b.connect(ada.session)
    for player in ada, bo, cy:
        await cluster.until_online(player)

    async def link_of(player, **fields):
        return (await player.ok("seek", **LINK, **fields))["seek"]

    async def two_friends_accept():
        first, second = await link_of(ada, alongside=[]), await link_of(ada, alongside=[])
        return bo.request("accept", seek=first), cy.request("accept", seek=second)

    async def she_accepts_as_a_friend_does():
        theirs, hers = await link_of(bo), await link_of(ada, alongside=[])
        return ada.request("accept", seek=theirs, alongside=[]), cy.request("accept", seek=hers)

    async def two_tabs_accept():
        first, second = await link_of(bo), await link_of(cy)
        return ada.request("accept", seek=first, alongside=[]), tab.request(
            "accept", seek=second, alongside=[]
        )

    async def one_tab_invites_as_another_accepts():
        return ada.request("accept", seek=await link_of(bo), alongside=[]), tab.request(
            "seek", **LINK, alongside=[]
        )

    for attempts in (
        two_friends_accept,
        she_accepts_as_a_friend_does,
        two_tabs_accept,
        one_tab_invites_as_another_accepts,
    ):
        for turn in range(4):
            replies = await race(*await attempts(), turn=turn)
            assert {reply.get("code") for reply in replies} <= {None, "seek_not_found", "already_playing"}
            lobby = (await ada.ok("watch_lobby"))["lobby"]
            assert (len(lobby["games"]), lobby["seeks"]) == (1, []), attempts.__name__
            await ada.ok("abort", game=lobby["games"][0]["id"])


async def test_another_node_says_why_a_challenge_was_withdrawn_and_remembers_it(cluster):
    ada, bo, cy = await cluster.a.user("ada"), await cluster.a.user("bo"), await cluster.b.user("cy")
    seek = (await ada.ok("seek", opponent={"kind": "user", "name": "cy"}, alongside=[]))["seek"]
    await cluster.pair(ada, bo)
    ending = {"seek": seek, "reason": "canceled", "cause": "playing", "game": None}
    assert await cy.until("seek_closed") == {"type": "seek_closed"} | ending
    assert (await cy.ok("watch_lobby"))["lobby"]["closed_seeks"] == [ending]
