import asyncio
from types import SimpleNamespace

import pytest

from wuzi.store.db.places import Places


async def test_a_caller_waits_for_as_long_as_others_are_served(monkeypatch):
    now = 0
    clock = SimpleNamespace(monotonic=lambda: now)
    monkeypatch.setattr("wuzi.store.db.places.time", clock)
    monkeypatch.setattr("wuzi.store.db.places.SECONDS_TO_WAIT", 0.001)
    places = Places(1)
    await places.take()
    second, third, last = (asyncio.create_task(places.take()) for _ in range(3))
    await asyncio.sleep(0)

    now += 60
    places.give_back(was_served=True)
    await second
    assert not (await asyncio.wait([third, last], timeout=0.02))[0]

    now += 60
    places.give_back(was_served=False)  # as when its connection could not be opened
    await third
    with pytest.raises(TimeoutError):
        await last
