import asyncio
import os
import re
import signal
import sys
from functools import partial

import pytest

from wuzi.records import Node, Record
from wuzi.records.packing import pack
from wuzi.runners import task_pool
from wuzi.runners.task_pool import NoWorker, OutOfMemory, OutOfTime, TaskPool

ENDLESS = partial(exec, "while True: pass", {})


class Meter:
    def __init__(self):
        self.charges = []

    def check(self):
        pass

    def charge(self, seconds):
        self.charges.append(seconds)


@pytest.fixture
async def pool():
    pool = TaskPool(seconds=0.6, memory=256 * 2**20)
    yield pool
    await pool.close()


async def test_a_task_returns_or_raises_in_another_process_and_owners_take_turns(pool):
    assert await pool.run(os.getpid, "ada", Meter()) != os.getpid()
    with pytest.raises(ValueError, match="five"):
        await pool.run(partial(int, "five"), "ada", Meter())

    finished = []

    async def ask(owner):
        finished.append(await pool.run(partial(str, owner), owner, Meter()))

    await asyncio.gather(*map(ask, ["ada", "ada", "ada", "bo", "cy"]))
    assert finished == ["ada", "bo", "cy", "ada", "ada"]


async def test_a_task_tells_of_its_progress_but_not_of_every_step(pool):
    shares, record = [], Record(nodes=(Node(),) + (Node(parent=0, comment="x" * 40_000),) * 200)
    packed = await pool.run(partial(pack, record), "ada", Meter(), is_large=True, progress=shares.append)
    assert (len(packed.pages) > 200, 20 < len(shares) < 100) == (True, True)
    assert shares == sorted(shares)


async def test_a_budget_that_ends_in_an_import_leaves_the_module_usable():
    pool = TaskPool(seconds=0.02, memory=512 * 2**20)
    try:
        with pytest.raises(OutOfTime):
            await pool.run(partial(exec, "import numpy\nwhile True: pass", {}), "ada", Meter(), is_large=True)
        has_numpy = partial(eval, "'numpy' in __import__('sys').modules", {})
        assert await pool.run(has_numpy, "ada", Meter(), is_large=True)
    finally:
        await pool.close()


@pytest.mark.slow
async def test_an_endless_task_is_charged_and_stopped_and_small_ones_overtake_it(pool):
    meter, worker = Meter(), await pool.run(os.getpid, "ada", Meter())
    endless = asyncio.create_task(pool.run(ENDLESS, "ada", meter))
    await asyncio.sleep(0)
    assert await pool.run(os.getpid, "ada", Meter()) == worker
    assert not endless.done()
    with pytest.raises(OutOfTime):
        await endless
    quick, long = meter.charges
    assert (quick >= task_pool.QUICK, long >= 0.6) == (True, True)


@pytest.mark.slow
async def test_a_worker_that_is_out_of_memory_dead_or_stuck_is_replaced(pool, monkeypatch):
    run = partial(pool.run, owner="ada", meter=Meter(), is_large=True)
    workers = [await run(os.getpid)]
    os.kill(workers[0], signal.SIGKILL)
    await pool._long._runner.ended.wait()
    workers.append(await run(os.getpid))
    for call in partial(bytearray, 2**30), partial(os._exit, 1):
        with pytest.raises(OutOfMemory):
            await run(call)
        workers.append(await run(os.getpid))
    monkeypatch.setattr(task_pool, "_GRACE", 0)
    with pytest.raises(OutOfTime):
        await run(partial(sum, range(10**15)))  # compiled code, which nothing interrupts
    monkeypatch.undo()
    workers.append(await run(os.getpid))
    assert len(set(workers)) == 5


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a process's own peak")
async def test_an_error_at_the_memory_cap_is_a_lack_of_memory_and_a_later_one_is_itself():
    fill = "held = []\ntry:\n  while True: held.append(b'x' * 2**20)\nexcept MemoryError:\n  held.clear()\n"
    pool = TaskPool(seconds=30, memory=256 * 2**20)
    run = partial(pool.run, owner="ada", meter=Meter(), is_large=True)
    try:
        with pytest.raises(OutOfMemory):
            await run(partial(exec, fill + "raise AttributeError", {}))
        await run(partial(exec, fill, {}))
        with pytest.raises(ValueError, match="five"):
            await run(partial(int, "five"))
    finally:
        await pool.close()


@pytest.mark.slow
async def test_a_canceled_task_leaves_no_answer_for_the_next_and_a_long_wait_is_refused(pool, monkeypatch):
    await pool.run(int, "ada", Meter(), is_large=True)
    endless = asyncio.create_task(pool.run(ENDLESS, "ada", Meter(), is_large=True))
    await asyncio.sleep(0)
    with monkeypatch.context() as patch:
        patch.setattr(task_pool, "_LONGEST_WAIT", 0.05)
        with pytest.raises(NoWorker):
            await pool.run(int, "bo", Meter(), is_large=True)
    endless.cancel()
    assert await pool.run(partial(int, "5"), "bo", Meter(), is_large=True) == 5


async def test_a_worker_that_cannot_start_is_reported(pool, monkeypatch, caplog):
    monkeypatch.setattr(sys, "executable", "/no/such/python")
    with pytest.raises(NoWorker):
        await pool.run(int, "ada", Meter())
    assert re.search("did not start.*No such file", caplog.text)
