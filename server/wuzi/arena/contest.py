"""Plays a plan's games, several at a time."""

import asyncio
from collections.abc import Callable, Iterator

from wuzi.arena.contestants import Contestants
from wuzi.arena.plan import Plan, ScheduledGame
from wuzi.arena.referee import Referee
from wuzi.arena.standings import Standings
from wuzi.rules import Game
from wuzi.runners.player_process import PlayerFailure


class CannotStart(Exception):
    """Its arguments say, for each player that does not load, why not."""


class Observer:
    """Is told what happens in a contest. `say` may be called from any thread."""

    def say(self, line: str) -> None:
        print(line, flush=True)

    def moved(self, game: Game) -> None:
        pass

    def finished(self) -> None:
        pass


class Contest:
    """Games are counted and passed to `on_game` in the plan's order, whatever the number of jobs."""

    def __init__(
        self, plan: Plan, observer: Observer, on_game: Callable[[Referee], None] = lambda played: None
    ) -> None:
        self._plan, self._observer, self._on_game = plan, observer, on_game
        self.standings = Standings(plan.names)
        self._contestants = Contestants(plan, observer.say)
        self._uncounted: dict[int, Referee] = {}
        self._jobs: list[asyncio.Task[None]] = []

    async def run(self) -> None:
        """If it is cancelled, every game that has finished still counts."""
        try:
            await self._load_everyone()
            schedule, jobs = self._plan.schedule(), min(self._plan.jobs, self._plan.total)
            async with asyncio.TaskGroup() as group:
                self._jobs = [group.create_task(self._work(schedule)) for _ in range(jobs)]
        except asyncio.CancelledError:
            for number in sorted(self._uncounted):
                self._count(number)
            raise
        finally:
            await self._contestants.close()

    async def _load_everyone(self) -> None:
        settings, slots = self._plan.settings, asyncio.Semaphore(max(2, self._plan.jobs))

        async def load(entrant: int) -> str | None:
            async with slots:
                contestant = self._contestants.take(entrant)
                try:
                    await contestant.new_game(settings.rule, settings.size, self._plan.seed)
                except PlayerFailure as failure:
                    return str(failure)
                await self._contestants.give_back(entrant, contestant)
                return None

        failures = await asyncio.gather(*map(load, range(len(self._plan.players))))
        if any(failures):
            raise CannotStart(*dict.fromkeys(filter(None, failures)))

    async def _work(self, schedule: Iterator[ScheduledGame]) -> None:
        for scheduled in schedule:
            contestants = [self._contestants.take(entrant) for entrant in scheduled.entrants]
            referee = Referee(self._plan, scheduled, self._observer.say)
            await referee.play(contestants, self._observer.moved)
            self._uncounted[scheduled.number] = referee
            self._observer.finished()
            while self.standings.games + 1 in self._uncounted:
                self._count(self.standings.games + 1)
                if self._plan.sprt and self._plan.sprt.verdict(self.standings.pairs) is not None:
                    self._uncounted.clear()
                    for job in self._jobs:
                        job.cancel()
                    return
            for entrant, contestant in zip(scheduled.entrants, contestants, strict=True):
                await self._contestants.give_back(entrant, contestant)

    def _count(self, number: int) -> None:
        played = self._uncounted.pop(number)
        self.standings.add(played)
        self._on_game(played)
