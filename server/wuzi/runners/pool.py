"""A fixed number of workers, shared by every game. When they are all busy, each thinks less.

Puzzles get the time that games leave over, and analyses what is left then, which they share in slices.
One that has waited long gets a short turn out of order, but only a puzzle ever goes ahead of a move.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf
from typing import TypeVar, cast

from wuzi.engine.terms import Analysis, SearchRequest
from wuzi.runners.messages import Analyze, Question, Solve, SolveOutcome
from wuzi.runners.runner import Runner, WorkerLost

logger = logging.getLogger(__name__)

T = TypeVar("T")

# With questions waiting, a search gets its share of this many seconds.
LONGEST_WAIT = 0.5
_SHORTEST_SEARCH = 0.005
_ANALYSIS_SLICE = 0.4
# This stays well within a worker's time limit, however slow the machine is.
_LONGEST_RUN = 10
# A solver starts again after each interruption. It is given up when its runs have taken this long together.
_LONGEST_SOLVING = 60
# A job that has waited this long goes ahead of more urgent ones. Such turns are this far apart.
_PATIENCE = 1.0
# The length of that turn. A solver's doubles each time that it is not enough, up to the longest.
_FIRST_TURN, _LONGEST_TURN = 0.1, 0.8
_POLL = 0.02
_ATTEMPTS = 3
_LONGEST_RESTART_DELAY = 30


@dataclass(eq=False)
class _Job:
    question: Question | Analyze | Solve
    queue: "deque[_Job]"
    answer: asyncio.Future[object]
    asked_at: float
    attempts: int = 0
    seconds_run: float = 0
    # For how many seconds nothing interrupts it, when it goes ahead of more urgent jobs.
    turn: float = _FIRST_TURN
    is_ahead: bool = False


class Pool:
    """Starts its workers in the background. One that is silent for `time_limit` seconds is replaced."""

    def __init__(self, size: int, *, time_limit: float = 30) -> None:
        self.size = size
        self._time_limit = time_limit
        self._moves = deque[_Job]()
        self._puzzles = deque[_Job]()
        self._analyses = deque[_Job]()
        self._last_went_ahead = -inf
        self._has_jobs = asyncio.Event()
        self.ready: set[Runner] = set()
        self._supervisors = [asyncio.create_task(self._supervise_worker()) for _ in range(size)]

    @property
    def waiting(self) -> tuple[int, int]:
        """How many moves, and how many other jobs, no worker has taken yet."""
        return len(self._moves), len(self._puzzles) + len(self._analyses)

    async def ask(self, question: Question) -> object:
        """The player's answer, or `WorkerLost` if the question kills every worker that tries it."""
        return await self._submit(question, self._moves)

    async def analyze(self, request: SearchRequest) -> Analysis:
        """Search for all of the request's nodes, resuming whenever other work interrupts the search."""
        deepest = None
        while True:
            answer = await self._submit(Analyze(request), self._analyses)
            found, was_hurried = cast(tuple[Analysis, bool], answer)
            deepest = found if deepest is None or found.depth >= deepest.depth else deepest
            if not was_hurried or (found.nodes >= request.nodes and deepest.depth):
                return deepest
            request = replace(request, nodes=max(1, request.nodes - found.nodes))

    async def solve(self, call: Callable[[], T], *, background: bool = False) -> T:
        """What `call`, which uses the exact solver, returns or raises. It is pickled.

        When it is interrupted it is called again, so it must change nothing. If it never gets to its end,
        this raises `TimeoutError`. In the `background` it waits with the analyses.
        """
        answer = await self._submit(Solve(call), self._analyses if background else self._puzzles)
        outcome = cast(SolveOutcome, answer)
        if outcome.kind == "raised":
            raise cast(Exception, outcome.value)
        return cast(T, outcome.value)

    async def _submit(self, question: Question | Analyze | Solve, waiting: deque[_Job]) -> object:
        loop = asyncio.get_running_loop()
        job = _Job(question, waiting, loop.create_future(), loop.time())
        waiting.append(job)
        self._has_jobs.set()
        try:
            return await job.answer
        finally:
            if job in waiting:
                waiting.remove(job)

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
        while not (queues := [queue for queue in (self._moves, self._puzzles, self._analyses) if queue]):
            self._has_jobs.clear()
            waits = [asyncio.create_task(event.wait()) for event in (self._has_jobs, runner.ended)]
            try:
                await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for wait in waits:
                    wait.cancel()
            if runner.ended.is_set():
                raise WorkerLost("it died while idle")
        now, job = asyncio.get_running_loop().time(), queues[0][0]
        passed_over = [queue[0] for queue in queues[1:] if self._may_go_ahead(queue)]
        oldest = min(passed_over, key=lambda other: other.asked_at, default=None)
        if oldest and now - max(oldest.asked_at, self._last_went_ahead) >= _PATIENCE:
            job, self._last_went_ahead = oldest, now
        job.is_ahead = job is oldest
        return job.queue.popleft()

    def _may_go_ahead(self, queue: deque[_Job]) -> bool:
        return queue is self._puzzles or not self._moves

    async def _run(self, runner: Runner, job: _Job) -> None:
        now, question = asyncio.get_running_loop().time, job.question
        began = now()
        if isinstance(question, Question):
            time_left = question.turn.time_left - (began - job.asked_at)
            question = replace(question, turn=replace(question.turn, time_left=time_left))
        asking = asyncio.create_task(runner.ask(question, self._time_limit))
        try:
            while not asking.done():
                await asyncio.wait([asking], timeout=min(_POLL, max(_SHORTEST_SEARCH, self._time_slice(job))))
                is_overdue = now() - began >= self._time_slice(job)
                if not asking.done() and (is_overdue or job.answer.cancelled()):
                    runner.hurry()
                    await asyncio.wait([asking])
            answer = asking.result()
        except WorkerLost as lost:
            self._try_again(job, lost)
            raise
        finally:
            asking.cancel()
            if job.is_ahead:
                self._last_went_ahead = now()
        if job.answer.done():
            return
        if isinstance(answer, SolveOutcome) and answer.kind == "interrupted":
            self._take_up_later(job, now() - began)
        else:
            job.answer.set_result(answer)

    def _take_up_later(self, job: _Job, seconds_run: float) -> None:
        """A job that was cut off early keeps its place. One that had its turn goes to the back."""
        job.seconds_run += seconds_run
        if job.seconds_run >= _LONGEST_SOLVING:
            job.answer.set_exception(TimeoutError("The solver was interrupted until its time ran out."))
        elif seconds_run < job.turn:
            job.queue.appendleft(job)
        else:
            job.turn = min(_LONGEST_TURN, 2 * job.turn)
            job.asked_at = asyncio.get_running_loop().time()
            job.queue.append(job)
        self._has_jobs.set()

    def _time_slice(self, job: _Job) -> float:
        """The seconds that a search may go on for, given who is waiting."""
        if job.queue is self._moves:
            share = LONGEST_WAIT * self.size / (self.size + len(self._moves))
            return max(_SHORTEST_SEARCH, share) if self._moves else inf
        if self._moves or (self._puzzles and job.queue is self._analyses):
            return job.turn if job.is_ahead and self._may_go_ahead(job.queue) else 0
        return max(job.turn, _ANALYSIS_SLICE) if job.queue else _LONGEST_RUN

    def _try_again(self, job: _Job, lost: WorkerLost) -> None:
        job.attempts += 1
        if job.answer.done():
            return
        if job.attempts == _ATTEMPTS:
            job.answer.set_exception(lost)
        else:
            job.queue.appendleft(job)
            self._has_jobs.set()
