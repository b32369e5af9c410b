"""A fixed number of workers, shared by every game. When they are all busy, each thinks less."""

import asyncio
import logging
from collections import deque
from dataclasses import dataclass, replace

from wuzi.runners.messages import Question
from wuzi.runners.runner import Runner, WorkerLost

logger = logging.getLogger(__name__)

# With questions waiting, a search gets its share of this many seconds.
LONGEST_WAIT = 0.5
_SHORTEST_SEARCH = 0.005
_POLL = 0.02
_ATTEMPTS = 3
_LONGEST_RESTART_DELAY = 30


@dataclass(eq=False)
class _Errand:
    question: Question
    answer: asyncio.Future[object]
    asked_at: float
    attempts: int = 0


class Pool:
    """Starts its workers in the background. `patience` is the seconds after which one counts as hung."""

    def __init__(self, size: int, *, patience: float = 30) -> None:
        self._size = size
        self._patience = patience
        self._errands = deque[_Errand]()
        self._has_errands = asyncio.Event()
        self.ready: set[Runner] = set()
        self._tenders = [asyncio.create_task(self._keep_a_worker()) for _ in range(size)]

    async def ask(self, question: Question) -> object:
        """The player's answer, or `WorkerLost` if the question kills every worker that tries it."""
        loop = asyncio.get_running_loop()
        errand = _Errand(question, loop.create_future(), loop.time())
        self._errands.append(errand)
        self._has_errands.set()
        try:
            return await errand.answer
        finally:
            if errand in self._errands:
                self._errands.remove(errand)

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
        while not self._errands:
            self._has_errands.clear()
            waits = [asyncio.create_task(event.wait()) for event in (self._has_errands, runner.ended)]
            try:
                await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for wait in waits:
                    wait.cancel()
            if runner.ended.is_set():
                raise WorkerLost("it died while idle")
        return self._errands.popleft()

    async def _run(self, runner: Runner, errand: _Errand) -> None:
        now, question = asyncio.get_running_loop().time, errand.question
        began = now()
        turn = replace(question.turn, time_left=question.turn.time_left - (began - errand.asked_at))
        asking = asyncio.create_task(runner.ask(replace(question, turn=turn), self._patience))
        try:
            while not asking.done():
                share = max(_SHORTEST_SEARCH, LONGEST_WAIT * self._size / (self._size + len(self._errands)))
                await asyncio.wait([asking], timeout=min(_POLL, share))
                is_overdue = bool(self._errands) and now() - began >= share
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

    def _try_again(self, errand: _Errand, lost: WorkerLost) -> None:
        errand.attempts += 1
        if errand.answer.done():
            return
        if errand.attempts == _ATTEMPTS:
            errand.answer.set_exception(lost)
        else:
            self._errands.appendleft(errand)
            self._has_errands.set()
