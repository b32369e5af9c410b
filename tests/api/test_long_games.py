"""Undos can make a log thousands of events long. Asking about one must not tire the server."""

import pytest

from tests.support.site import failure
from wuzi.config import Allowance, LimitSettings
from wuzi.store.event_log import EventLog

SLOW_TRICKLE = Allowance(burst=12, seconds=3600)


async def long_game(site, player):
    """A finished game of 602 events."""
    await player.ok("seek", settings={"clock": None}, opponent={"kind": "self"})
    game = (await player.started_game())["id"]
    for version in range(0, 400, 2):
        await player.send("move", game=game, version=version, point="h8")
        await player.send("offer", game=game, kind="undo", seat=0)
        await player.ok("answer", game=game, kind="undo", accept=True, seat=1)
        site.time.jump(100)
    await player.ok("resign", game=game)
    return game


@pytest.mark.slow
async def test_a_finished_log_is_read_once_and_never_for_a_strangers_move(site, monkeypatch):
    game = await long_game(site, await site.guest())
    before = await site.get(f"/games/{game}")
    await site.restart(limits=LimitSettings(requests=SLOW_TRICKLE))
    read, reads = EventLog.read, []
    monkeypatch.setattr(EventLog, "read", lambda *args, **more: reads.append(args) or read(*args, **more))

    stranger = await site.guest()
    assert (await stranger.error("move", game=game, version=0, point="a1"), reads) == ("not_a_player", [])
    assert (await stranger.ok("watch", game=game))["game"] == before
    assert (await site.get(f"/games/{game}"), before["seq"], len(reads)) == (before, 602, 1)
    assert len((await site.get(f"/games/{game}/events"))["items"]) == 602
    # Each of those two requests counted as seven.
    assert failure(await site.http.get(f"/api/v1/games/{game}")) == (429, "rate_limited")


async def test_refused_moves_count_toward_the_limit_and_legal_ones_go_through_it(site):
    await site.restart(limits=LimitSettings(messages=SLOW_TRICKLE))
    match = await site.match("h8 i9")
    codes = [await match.black.error("move", game=match.id, version=2, point="h8") for _ in range(12)]
    assert (codes[0], codes[-1]) == ("occupied", "rate_limited")
    await match.black.ok("move", game=match.id, version=2, point="j10")
