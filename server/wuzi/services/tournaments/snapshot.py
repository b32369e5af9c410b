"""One state of a tournament, with what is worked out from it: once, however many ask."""

import asyncio
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TypeVar

from wuzi.protocol.tournaments import TournamentSummary, TournamentView
from wuzi.services.tournaments.views import Computers, summary_view, tournament_view
from wuzi.store.tournaments.standings import Place, places
from wuzi.store.tournaments.values import Tournament

T = TypeVar("T")

# With up to this many players and boards, the standings take a few milliseconds.
_SMALL = 300


def is_small(tournament: Tournament) -> bool:
    return len(tournament.entrants) + sum(map(len, tournament.rounds)) <= _SMALL


class Snapshot:
    def __init__(self, tournament: Tournament, computers: Computers) -> None:
        self.tournament = tournament
        self.computers = computers
        self._turn = asyncio.Lock()
        self._viewing = asyncio.Lock()
        self._view: TournamentView | None = None
        self._json = b""

    @property
    def summary(self) -> TournamentSummary:
        return summary_view(self.tournament.head)

    async def places(self) -> Sequence[Place]:
        return await self.work_out(lambda: self._places)

    async def view(self) -> TournamentView:
        """Made on the event loop, bit by bit. Beside a busy thread, each of the loop's system calls waits."""
        async with self._viewing:
            if self._view is None:
                self._view = await tournament_view(self.tournament, await self.places(), self.computers)
        return self._view

    async def json(self) -> bytes:
        self._json = self._json or (await self.view()).frame()
        return self._json

    async def work_out(self, work: Callable[[], T]) -> T:
        """In a thread, if the tournament is large enough to hold up games."""
        if is_small(self.tournament):
            return work()
        async with self._turn:
            return await asyncio.to_thread(work)

    @cached_property
    def _places(self) -> Sequence[Place]:
        return places(self.tournament)
