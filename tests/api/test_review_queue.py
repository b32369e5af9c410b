import asyncio
from itertools import groupby

import pytest

from wuzi.rules import Color


@pytest.fixture
def settings():
    return {"computer": True, "computer_workers": 1}


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


class HeldPool:
    """The real pool, whose searches wait for `go`. It notes the first white stone of each."""

    def __init__(self, pool):
        self._pool, self.size = pool, pool.size
        self.go = asyncio.Event()
        self.searched = []

    async def analyze(self, request):
        self.searched.append(str(next(iter(request.position.board.stones(Color.WHITE)))))
        await self.go.wait()
        return await self._pool.analyze(request)


def won_game(white):
    return {"setup": {"black": ["f8", "g8", "h8"], "white": [white], "moves": ["i8", "pass"]}}


async def places(player):
    return [frame["place"] for frame in await player.pushed("review_progress")]


async def test_reviews_are_made_in_order_of_arrival_and_show_their_place(site):
    pool = site.services.reviews.pool = HeldPool(site.services.reviews.pool)
    first, leaver, third, fourth, sharer = players = [await site.guest() for _ in range(5)]
    for player, white in zip(players, ["a1", "a2", "a3", "a4", "a4"], strict=True):
        await player.ok("review", position=won_game(white))
    assert [await places(player) for player in players] == [[None], [1], [2], [3], [3]]

    await third.ok("review", position=won_game("a3"))
    assert await places(third) == [2], "asking again keeps the place"
    await leaver.ok("stop_review")
    await leaver.ok("ping")
    assert [await places(player) for player in players] == [[], [], [1], [2], [2]]

    pool.go.set()
    for player in first, third, fourth, sharer:
        await player.until("review")
    assert [white for white, _ in groupby(pool.searched)] == ["a1", "a3", "a4"]
    assert [place for place, _ in groupby(await places(fourth))] == [1, None]


async def test_a_full_queue_refuses_one_more_review_but_no_analysis(site, monkeypatch):
    monkeypatch.setattr("wuzi.services.study.jobs._JOBS_PER_WORKER", 2)
    site.services.reviews.pool = HeldPool(site.services.reviews.pool)
    for white in "a1", "a2":
        await (await site.guest()).ok("review", position=won_game(white))
    late = await site.guest()
    assert await late.error("review", position=won_game("a3")) == "analysis_busy"
    await late.ok("analyze", position=won_game("a3"))
