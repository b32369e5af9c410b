"""Plays a plan's games, several at a time."""

import asyncio
from collections.abc import Callable, Iterator

from wuzi.arena.contestants import Contestants
from wuzi.arena.logs import Logs
from wuzi.arena.plan import Plan, ScheduledGame
from wuzi.arena.referee import Referee
from wuzi.arena.standings import Standings
from wuzi.rules import SEATS, Game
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
    """Games are counted and passed to `on_game` in the plan's order, whatever the number of jobs.

    What players print goes to the `logs`, or else to the observer.
    """

    def __init__(
        self,
        plan: Plan,
        observer: Observer,
        on_game: Callable[[Referee], None] = lambda played: None,
        logs: Logs | None = None,
    ) -> None:
        self._plan, self._observer, self._on_game, self._logs = plan, observer, on_game, logs
        self.standings = Standings(plan.names)
        self._contestants = Contestants(plan, logs.printed if logs else self._say_printed)
        # Why each player that did not load failed to.
        self._broken: dict[int, str] = {}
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

        async def load(entrant: int) -> None:
            async with slots:
                contestant = self._contestants.take(entrant)
                try:
                    await contestant.new_game(settings.rule, settings.size, self._plan.seed)
                except PlayerFailure as failure:
                    self._broken[entrant] = failure.cause
                else:
                    await self._contestants.give_back(entrant, contestant)

        await asyncio.gather(*map(load, range(len(self._plan.players))))
        broken = sorted(self._broken.items())
        if broken and not self._plan.broken_loses:
            players = self._plan.players
            raise CannotStart(*dict.fromkeys(f"{players[entrant]}: {cause}" for entrant, cause in broken))
        for entrant, cause in broken:
            self._observer.say(f"{self._plan.names[entrant]} does not load, and loses every game: {cause}")

    async def _work(self, schedule: Iterator[ScheduledGame]) -> None:
        for scheduled in schedule:
            referee, entrants = Referee(self._plan, scheduled, self._observer.say), scheduled.entrants
            taken = {}
            if broken := [seat for seat in SEATS if entrants[seat] in self._broken]:
                referee.award({seat: f"it does not load: {self._broken[entrants[seat]]}" for seat in broken})
            else:
                taken = {entrant: self._contestants.take(entrant, scheduled.number) for entrant in entrants}
                await referee.play(list(taken.values()), self._observer.moved)
            self._uncounted[scheduled.number] = referee
            self._observer.finished()
            while self.standings.games + 1 in self._uncounted:
                self._count(self.standings.games + 1)
                if self._plan.sprt and self._plan.sprt.verdict(self.standings.pairs) is not None:
                    self._uncounted.clear()
                    for job in self._jobs:
                        job.cancel()
                    return
            for entrant, contestant in taken.items():
                await self._contestants.give_back(entrant, contestant)

    def _count(self, number: int) -> None:
        played = self._uncounted.pop(number)
        self.standings.add(played)
        self._on_game(played)
        if self._logs:
            self._logs.add(played)

    def _say_printed(self, entrant: int, _game: int | None, line: str) -> None:
        self._observer.say(f"{self._plan.names[entrant]}| {line}")
