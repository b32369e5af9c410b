"""A fixed number of workers, shared by every game. When they are all busy, each thinks less.

Analysis gets only the time that games leave over, and several analyses share that time in slices.
"""

import asyncio
import logging
from collections import deque
from dataclasses import dataclass, replace
from math import inf
from typing import cast

from wuzi.engine.terms import Analysis, SearchRequest
from wuzi.runners.messages import Analyze, Question
from wuzi.runners.runner import Runner, WorkerLost

logger = logging.getLogger(__name__)

# With questions waiting, a search gets its share of this many seconds.
LONGEST_WAIT = 0.5
_SHORTEST_SEARCH = 0.005
_ANALYSIS_SLICE = 0.4
# This stays well within a worker's time limit, however slow the machine is.
_LONGEST_ANALYSIS = 10
_POLL = 0.02
_ATTEMPTS = 3
_LONGEST_RESTART_DELAY = 30


@dataclass(eq=False)
class _Job:
    question: Question | Analyze
    answer: asyncio.Future[object]
    asked_at: float
    attempts: int = 0


class Pool:
    """Starts its workers in the background. One that is silent for `time_limit` seconds is replaced."""

    def __init__(self, size: int, *, time_limit: float = 30) -> None:
        self.size = size
        self._time_limit = time_limit
        self._moves = deque[_Job]()
        self._analyses = deque[_Job]()
        self._has_jobs = asyncio.Event()
        self.ready: set[Runner] = set()
        self._supervisors = [asyncio.create_task(self._supervise_worker()) for _ in range(size)]

    @property
    def waiting(self) -> tuple[int, int]:
        """How many moves, and how many analyses, no worker has taken yet."""
        return len(self._moves), len(self._analyses)

    async def ask(self, question: Question) -> object:
        """The player's answer, or `WorkerLost` if the question kills every worker that tries it."""
        return await self._submit(question)

    async def analyze(self, request: SearchRequest) -> Analysis:
        """Search for all of the request's nodes, resuming whenever other work interrupts the search."""
        deepest = None
        while True:
            found, was_hurried = cast(tuple[Analysis, bool], await self._submit(Analyze(request)))
            deepest = found if deepest is None or found.depth >= deepest.depth else deepest
            if not was_hurried or (found.nodes >= request.nodes and deepest.depth):
                return deepest
            request = replace(request, nodes=max(1, request.nodes - found.nodes))

    async def _submit(self, question: Question | Analyze) -> object:
        loop, waiting = asyncio.get_running_loop(), self._queue_for(question)
        job = _Job(question, loop.create_future(), loop.time())
        waiting.append(job)
        self._has_jobs.set()
        try:
            return await job.answer
        finally:
            if job in waiting:
                waiting.remove(job)

    def _queue_for(self, question: Question | Analyze) -> deque[_Job]:
        return self._analyses if isinstance(question, Analyze) else self._moves

    async def close(self) -> None:
        for supervisor in self._supervisors:
            supervisor.cancel()
        await asyncio.wait(self._supervisors)

    async def _supervise_worker(self) -> None:
        delay = 0.0
        while True:
            runner = None
            try:
                runner = Runner()
                await runner.ready()
                delay = 0
                self.ready.add(runner)
                while True:
                    await self._run(runner, await self._next_job(runner))
            except (WorkerLost, OSError) as cause:
                logger.warning("An engine worker is being replaced: %s.", cause)
            finally:
                if runner:
                    self.ready.discard(runner)
                    await runner.close()
            await asyncio.sleep(delay)
            delay = min(_LONGEST_RESTART_DELAY, 2 * delay + 0.5)

    async def _next_job(self, runner: Runner) -> _Job:
        while not (waiting := self._moves or self._analyses):
            self._has_jobs.clear()
            waits = [asyncio.create_task(event.wait()) for event in (self._has_jobs, runner.ended)]
            try:
                await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for wait in waits:
                    wait.cancel()
            if runner.ended.is_set():
                raise WorkerLost("it died while idle")
        return waiting.popleft()

    async def _run(self, runner: Runner, job: _Job) -> None:
        now, question = asyncio.get_running_loop().time, job.question
        began = now()
        if isinstance(question, Question):
            time_left = question.turn.time_left - (began - job.asked_at)
            question = replace(question, turn=replace(question.turn, time_left=time_left))
        asking = asyncio.create_task(runner.ask(question, self._time_limit))
        try:
            while not asking.done():
                await asyncio.wait(
                    [asking], timeout=min(_POLL, max(_SHORTEST_SEARCH, self._time_slice(question)))
                )
                is_overdue = now() - began >= self._time_slice(question)
                if not asking.done() and (is_overdue or job.answer.cancelled()):
                    runner.hurry()
                    await asyncio.wait([asking])
            answer = asking.result()
        except WorkerLost as lost:
            self._try_again(job, lost)
            raise
        finally:
            asking.cancel()
        if not job.answer.done():
            job.answer.set_result(answer)

    def _time_slice(self, question: Question | Analyze) -> float:
        """The seconds that a search may go on for, given who is waiting."""
        if isinstance(question, Analyze):
            return 0 if self._moves else _ANALYSIS_SLICE if self._analyses else _LONGEST_ANALYSIS
        if not self._moves:
            return inf
        return max(_SHORTEST_SEARCH, LONGEST_WAIT * self.size / (self.size + len(self._moves)))

    def _try_again(self, job: _Job, lost: WorkerLost) -> None:
        job.attempts += 1
        if job.answer.done():
            return
        if job.attempts == _ATTEMPTS:
            job.answer.set_exception(lost)
        else:
            self._queue_for(job.question).appendleft(job)
            self._has_jobs.set()
