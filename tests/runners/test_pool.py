import asyncio
import os
import signal
import subprocess
import sys
from functools import partial
from math import inf

import pytest

from tests.support.player import PATIENCE
from tests.support.positions import position, turn_in
from wuzi.engine.terms import SearchRequest
from wuzi.rules import Color, Point, Refusal
from wuzi.runners import pool as pool_module
from wuzi.runners.messages import Question
from wuzi.runners.pool import Pool
from wuzi.runners.runner import Runner, WorkerLost

QUICK = Question("level:3", "play", turn_in(position("a1 b1 c1 d1", "h8")))
FIVE = Point.parse("e1")
SLOW = Question("level:8", "play", turn_in(position("m13 i11", "j12", Color.WHITE)))
# It is source text, because a worker cannot import the tests.
SOLVE_FOR_EVER = """
from wuzi.puzzles.judge import warm_up
while True:
    warm_up()
"""


@pytest.fixture
async def pool():
    pool = Pool(1)
    yield pool
    await pool.close()


@pytest.fixture
def hurried(monkeypatch):
    calls, hurry = [], Runner.hurry
    monkeypatch.setattr(Runner, "hurry", lambda runner: (calls.append(runner), hurry(runner)))
    return calls


async def warm(pool):
    assert await pool.ask(QUICK) == FIVE
    (runner,) = pool.ready
    return runner


async def test_workers_run_at_low_priority_and_end_with_the_pool():
    pool = Pool(1)
    runner = await warm(pool)
    assert os.getpriority(os.PRIO_PROCESS, runner.pid) > os.getpriority(os.PRIO_PROCESS, 0)
    await pool.close()
    with pytest.raises(ProcessLookupError):
        os.kill(runner.pid, 0)


def test_a_worker_that_is_still_compiling_has_low_priority_and_ends_with_its_input(tmp_path):
    (tmp_path / "numba.py").write_text("import os, signal; os.write(2, b'loading\\n'); signal.pause()")
    command = [sys.executable, "-m", "wuzi.runners.worker"]
    with subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as worker:
        try:
            assert worker.stderr.readline() == b"loading\n"
            assert os.getpriority(os.PRIO_PROCESS, worker.pid) > os.getpriority(os.PRIO_PROCESS, 0)
            worker.stdin.close()
            assert worker.wait(PATIENCE) == 0
        finally:
            worker.kill()


@pytest.mark.slow
async def test_a_worker_that_dies_while_thinking_or_idle_is_replaced_and_the_answer_comes(pool):
    first = await warm(pool)
    os.kill(first.pid, signal.SIGSTOP)  # so that it dies holding the question
    asking = asyncio.create_task(pool.ask(QUICK))
    for _ in range(20):
        await asyncio.sleep(0)
    os.kill(first.pid, signal.SIGKILL)
    assert await asking == FIVE

    second = await warm(pool)
    os.kill(second.pid, signal.SIGKILL)
    await second.ended.wait()
    assert len({first, second, await warm(pool)}) == 3


@pytest.mark.slow
async def test_a_worker_that_hangs_is_killed_and_the_answer_comes():
    pool = Pool(1, time_limit=2)
    hung = await warm(pool)
    os.kill(hung.pid, signal.SIGSTOP)
    assert await warm(pool) is not hung
    assert hung.ended.is_set()
    await pool.close()


@pytest.mark.slow
async def test_a_question_that_kills_every_worker_fails_alone(pool):
    with pytest.raises(WorkerLost):
        await pool.ask(Question("nobody", "play", QUICK.turn))
    await warm(pool)


async def test_with_a_queue_every_search_but_the_last_is_cut_short(pool, hurried):
    await warm(pool)
    *answers, last = await asyncio.gather(*(pool.ask(SLOW) for _ in range(6)), pool.ask(QUICK))
    assert set(answers) <= set(SLOW.turn.legal_points)
    assert (len(hurried), last) == (6, FIVE)


async def test_a_question_that_is_withdrawn_stops_its_search_and_confuses_no_other(pool, hurried):
    await warm(pool)
    asking = asyncio.create_task(pool.ask(SLOW))
    for _ in range(20):
        await asyncio.sleep(0)
    asking.cancel()
    await warm(pool)
    assert len(hurried) == 1


async def test_an_analysis_gives_way_to_a_move_and_to_other_analyses_and_then_goes_on(pool, hurried):
    await warm(pool)
    open_game = position("m13 i11", "j12", Color.WHITE)
    endless = asyncio.create_task(pool.analyze(SearchRequest(open_game, 10**12)))
    await asyncio.sleep(0)
    assert (await pool.analyze(SearchRequest(open_game, 1000))).lines
    assert await pool.ask(QUICK) == FIVE
    assert hurried
    assert not endless.done()
    endless.cancel()
    assert await pool.ask(QUICK) == FIVE


async def test_solving_gives_way_to_moves_and_other_solving_and_its_errors_reach_the_caller(pool, hurried):
    runner = await warm(pool)
    endless = asyncio.create_task(pool.solve(partial(exec, SOLVE_FOR_EVER, {})))
    await asyncio.sleep(0)
    assert await pool.solve(partial(int, "5")) == 5
    assert await pool.ask(QUICK) == FIVE
    with pytest.raises(ValueError, match="five"):
        await pool.solve(partial(int, "five"))
    with pytest.raises(Refusal, match="not a point") as refused:
        await pool.solve(partial(Point.parse, "five"))
    assert refused.value.code == "invalid_point"
    assert hurried
    assert not endless.done()
    endless.cancel()
    assert await warm(pool) is runner


async def test_jobs_go_by_urgency_unless_one_has_waited_too_long(pool, monkeypatch):
    async def order_with(patience):
        monkeypatch.setattr(pool_module, "_PATIENCE", patience)
        finished = []

        async def finish(name, job):
            await job
            finished.append(name)

        await asyncio.gather(
            finish("background", pool.solve(int, background=True)),
            finish("puzzle", pool.solve(int)),
            finish("move", pool.ask(QUICK)),
        )
        return finished

    assert await order_with(inf) == ["move", "puzzle", "background"]
    assert await order_with(0) == ["puzzle", "move", "background"]


async def test_solving_that_never_gets_to_its_end_is_given_up(pool, monkeypatch):
    monkeypatch.setattr(pool_module, "_LONGEST_RUN", 0.01)
    monkeypatch.setattr(pool_module, "_LONGEST_SOLVING", 0.05)
    runner = await warm(pool)
    with pytest.raises(TimeoutError):
        await pool.solve(partial(exec, SOLVE_FOR_EVER, {}), background=True)
    assert await warm(pool) is runner
