import asyncio
from dataclasses import replace

import pytest

from wuzi_client import Client, Position

OPEN = {"setup": {"moves": ["m13", "j12", "i11"]}}
USUAL_REPORTS, LONGER_REPORTS = 7, 8


@pytest.fixture
def settings():
    return {"computer": True, "computer_workers": 1}


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


class BriefPool:
    """The real pool, with a thousandth of the nodes. The searches of thinking on wait for `go`."""

    def __init__(self, pool):
        self._pool, self.size, self.go = pool, pool.size, asyncio.Event()

    async def analyze(self, request):
        if request.nodes > 10_000_000:
            await self.go.wait()
        return await self._pool.analyze(replace(request, nodes=request.nodes // 1000))


@pytest.fixture
def pool(site):
    analysis = site.services.analysis
    analysis.pool = BriefPool(analysis.pool)
    return analysis.pool


async def reports(user, count):
    return [await user.until("analysis") for _ in range(count)]


@pytest.mark.slow
async def test_people_think_longer_one_after_another_and_usual_analyses_go_on(site, pool):
    *thinkers, late = [await site.guest() for _ in range(7)]
    for place, thinker in enumerate(thinkers):
        await thinker.ok("analyze", position=OPEN, longer=True)
        *_, last = await reports(thinker, USUAL_REPORTS + 1)
        assert (last["place"], last["final"], len(last["lines"])) == (place or None, False, 3)
    assert await late.error("analyze", position=OPEN, longer=True) == "analysis_busy"
    await late.ok("analyze", position=OPEN)
    assert (await reports(late, USUAL_REPORTS))[-1]["final"]

    first, second, third, *_ = thinkers
    await site.leave(first)
    assert [(await each.until("analysis"))["place"] for each in (second, third)] == [None, 1]
    pool.go.set()
    found = await reports(second, LONGER_REPORTS)
    assert [report["final"] for report in found] == [False] * (LONGER_REPORTS - 1) + [True]
    depths = [report["depth"] for report in found]
    assert depths == sorted(depths)

    for bad in {"lines": 11}, {"within": 4}:
        assert await late.error("analyze", position=OPEN, **bad) == "invalid_request"


async def test_the_sdk_asks_for_level_moves_in_a_square_and_for_longer(site, pool):
    pool.go.set()
    position = Position.model_validate({"setup": {"moves": ["h8", "h9"]}})
    async with Client(site.url) as client:
        found = [each async for each in client.analyze(position, 10, level=True, within=5, longer=True)]
    assert len(found) == USUAL_REPORTS + 1 + LONGER_REPORTS
    lines = found[-1].lines
    assert [max(abs(along - 7) for along in line.moves[0]) <= 2 for line in lines] == [True] * 10
    distances = [round(abs(line.outlook.black_chance - 0.5), 3) for line in lines]
    assert distances == sorted(distances)
