"""Pairing a Swiss round away from the event loop."""

import asyncio
from collections.abc import Sequence
from functools import partial

from wuzi.pairing import swiss
from wuzi.protocol.errors import Rejection
from wuzi.runners.task_pool import NoWorker, OutOfMemory, OutOfTime, TaskPool
from wuzi.store.tournaments.standings import history
from wuzi.store.tournaments.values import Pairing, Tournament

# The matching holds Python's global lock, for a few milliseconds with this many players. More need a process.
_FEW = 80
# Many times what the largest field takes.
_SECONDS, _MEMORY = 120, 4 * 2**30


class _Unmetered:
    """Directors' requests are limited before they come here."""

    def check(self) -> None: ...

    def charge(self, seconds: float) -> None: ...


class SwissPairer:
    """It has a worker of its own, so that no upload of files can hold up a round."""

    def __init__(self) -> None:
        self._pool = TaskPool(seconds=_SECONDS, memory=_MEMORY)

    async def pair(self, tournament: Tournament, players: Sequence[int], rounds_after: int) -> list[Pairing]:
        """Raises `Unpairable`."""
        rounds = await asyncio.to_thread(history, tournament)
        call = partial(swiss.pair, players, rounds, rounds_after=rounds_after)
        try:
            if len(players) <= _FEW:
                found = await asyncio.to_thread(call)
            else:
                found = await self._pool.run(call, tournament.head.director.id, _Unmetered(), is_large=True)
        except (NoWorker, OutOfMemory, OutOfTime):
            raise Rejection(
                "server_busy", "The round could not be paired just now.", retry_after=10
            ) from None
        return [Pairing((pairing.first, pairing.second)) for pairing in found]

    async def close(self) -> None:
        await self._pool.close()
