"""Plays a plan's games, several at a time."""

import asyncio
from collections.abc import Callable, Iterator

from wuzi.arena.plan import Fixture, Plan
from wuzi.arena.referee import Referee
from wuzi.arena.seats import Bench
from wuzi.arena.standings import Standings
from wuzi.rules import Game
from wuzi.runners.player_process import PlayerFailure


class CannotStart(Exception):
    """Its arguments say, for each player that does not load, why not."""


class Spectator:
    """Is told what happens. `say` may be called from any thread."""

    def say(self, line: str) -> None:
        print(line, flush=True)

    def moved(self, game: Game) -> None:
        pass

    def finished(self) -> None:
        pass


class Contest:
    """Games are counted and passed to `keep` in the plan's order, so the number of jobs changes nothing."""

    def __init__(
        self, plan: Plan, spectator: Spectator, keep: Callable[[Referee], None] = lambda played: None
    ) -> None:
        self._plan, self._spectator, self._keep = plan, spectator, keep
        self.standings = Standings(plan.names)
        self._bench = Bench(plan, spectator.say)
        self._early: dict[int, Referee] = {}
        self._jobs: list[asyncio.Task[None]] = []

    async def run(self) -> None:
        """If it is cancelled, every game that has finished still counts."""
        try:
            await self._load_everyone()
            fixtures, jobs = self._plan.fixtures(), min(self._plan.jobs, self._plan.total)
            async with asyncio.TaskGroup() as group:
                self._jobs = [group.create_task(self._work(fixtures)) for _ in range(jobs)]
        except asyncio.CancelledError:
            for number in sorted(self._early):
                self._count(number)
            raise
        finally:
            await self._bench.close()

    async def _load_everyone(self) -> None:
        settings, room = self._plan.settings, asyncio.Semaphore(max(2, self._plan.jobs))

        async def load(entrant: int) -> str | None:
            async with room:
                contestant = self._bench.take(entrant)
                try:
                    await contestant.new_game(settings.rule, settings.size, self._plan.seed)
                except PlayerFailure as failure:
                    return str(failure)
                await self._bench.give_back(entrant, contestant)
                return None

        failures = await asyncio.gather(*map(load, range(len(self._plan.players))))
        if any(failures):
            raise CannotStart(*dict.fromkeys(filter(None, failures)))

    async def _work(self, fixtures: Iterator[Fixture]) -> None:
        for fixture in fixtures:
            contestants = [self._bench.take(entrant) for entrant in fixture.entrants]
            referee = Referee(self._plan, fixture, self._spectator.say)
            await referee.play(contestants, self._spectator.moved)
            self._early[fixture.number] = referee
            self._spectator.finished()
            while self.standings.games + 1 in self._early:
                self._count(self.standings.games + 1)
                if self._plan.sprt and self._plan.sprt.verdict(self.standings.pairs) is not None:
                    self._early.clear()
                    for job in self._jobs:
                        job.cancel()
                    return
            for entrant, contestant in zip(fixture.entrants, contestants, strict=True):
                await self._bench.give_back(entrant, contestant)

    def _count(self, number: int) -> None:
        played = self._early.pop(number)
        self.standings.add(played)
        self._keep(played)
