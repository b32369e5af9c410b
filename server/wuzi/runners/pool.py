"""A fixed number of workers, shared by every game. When they are all busy, each thinks less.

Studies get only the time that games leave over, and share it in turns.
"""

import asyncio
import logging
from collections import deque
from dataclasses import dataclass, replace
from math import inf
from typing import cast

from wuzi.engine.terms import Analysis, Probe
from wuzi.runners.messages import Question, Study
from wuzi.runners.runner import Runner, WorkerLost

logger = logging.getLogger(__name__)

# With questions waiting, a search gets its share of this many seconds.
LONGEST_WAIT = 0.5
_SHORTEST_SEARCH = 0.005
_STUDY_TURN = 0.4
_LONGEST_STUDY = 10  # well within the patience, on however slow a machine
_POLL = 0.02
_ATTEMPTS = 3
_LONGEST_RESTART_DELAY = 30


@dataclass(eq=False)
class _Errand:
    question: Question | Study
    answer: asyncio.Future[object]
    asked_at: float
    attempts: int = 0


class Pool:
    """Starts its workers in the background. `patience` is the seconds after which one counts as hung."""

    def __init__(self, size: int, *, patience: float = 30) -> None:
        self.size = size
        self._patience = patience
        self._errands = deque[_Errand]()
        self._studies = deque[_Errand]()
        self._has_errands = asyncio.Event()
        self.ready: set[Runner] = set()
        self._tenders = [asyncio.create_task(self._keep_a_worker()) for _ in range(size)]

    @property
    def waiting(self) -> tuple[int, int]:
        """How many moves, and how many studies, no worker has taken yet."""
        return len(self._errands), len(self._studies)

    async def ask(self, question: Question) -> object:
        """The player's answer, or `WorkerLost` if the question kills every worker that tries it."""
        return await self._queue(question)

    async def study(self, probe: Probe) -> Analysis:
        """Search for all of the probe's nodes, in as many pieces as the games force."""
        deepest = None
        while True:
            found, was_hurried = cast(tuple[Analysis, bool], await self._queue(Study(probe)))
            deepest = found if deepest is None or found.depth >= deepest.depth else deepest
            if not was_hurried or (found.nodes >= probe.nodes and deepest.depth):
                return deepest
            probe = replace(probe, nodes=max(1, probe.nodes - found.nodes))

    async def _queue(self, question: Question | Study) -> object:
        loop, waiting = asyncio.get_running_loop(), self._line_for(question)
        errand = _Errand(question, loop.create_future(), loop.time())
        waiting.append(errand)
        self._has_errands.set()
        try:
            return await errand.answer
        finally:
            if errand in waiting:
                waiting.remove(errand)

    def _line_for(self, question: Question | Study) -> deque[_Errand]:
        return self._studies if isinstance(question, Study) else self._errands

    async def close(self) -> None:
        for tender in self._tenders:
            tender.cancel()
        await asyncio.wait(self._tenders)

    async def _keep_a_worker(self) -> None:
        delay = 0.0
        while True:
            runner = None
            try:
                runner = Runner()
                await runner.ready()
                delay = 0
                self.ready.add(runner)
                while True:
                    await self._run(runner, await self._next_errand(runner))
            except (WorkerLost, OSError) as cause:
                logger.warning("An engine worker is being replaced: %s.", cause)
            finally:
                if runner:
                    self.ready.discard(runner)
                    await runner.close()
            await asyncio.sleep(delay)
            delay = min(_LONGEST_RESTART_DELAY, 2 * delay + 0.5)

    async def _next_errand(self, runner: Runner) -> _Errand:
        while not (waiting := self._errands or self._studies):
            self._has_errands.clear()
            waits = [asyncio.create_task(event.wait()) for event in (self._has_errands, runner.ended)]
            try:
                await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for wait in waits:
                    wait.cancel()
            if runner.ended.is_set():
                raise WorkerLost("it died while idle")
        return waiting.popleft()

    async def _run(self, runner: Runner, errand: _Errand) -> None:
        now, question = asyncio.get_running_loop().time, errand.question
        began = now()
        if isinstance(question, Question):
            time_left = question.turn.time_left - (began - errand.asked_at)
            question = replace(question, turn=replace(question.turn, time_left=time_left))
        asking = asyncio.create_task(runner.ask(question, self._patience))
        try:
            while not asking.done():
                await asyncio.wait([asking], timeout=min(_POLL, max(_SHORTEST_SEARCH, self._share(question))))
                is_overdue = now() - began >= self._share(question)
                if not asking.done() and (is_overdue or errand.answer.cancelled()):
                    runner.hurry()
                    await asyncio.wait([asking])
            answer = asking.result()
        except WorkerLost as lost:
            self._try_again(errand, lost)
            raise
        finally:
            asking.cancel()
        if not errand.answer.done():
            errand.answer.set_result(answer)

    def _share(self, question: Question | Study) -> float:
        """The seconds that a search may go on for, given who is waiting."""
        if isinstance(question, Study):
            return 0 if self._errands else _STUDY_TURN if self._studies else _LONGEST_STUDY
        if not self._errands:
            return inf
        return max(_SHORTEST_SEARCH, LONGEST_WAIT * self.size / (self.size + len(self._errands)))

    def _try_again(self, errand: _Errand, lost: WorkerLost) -> None:
        errand.attempts += 1
        if errand.answer.done():
            return
        if errand.attempts == _ATTEMPTS:
            errand.answer.set_exception(lost)
        else:
            self._line_for(errand.question).appendleft(errand)
            self._has_errands.set()
