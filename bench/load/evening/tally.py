"""What got done, how long it took, and what went wrong."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import StrEnum
from math import ceil, inf


class Act(StrEnum):
    MOVE = "A move, until the opponent sees it"
    RESULT = "A game's last act, until its result"
    SEEK = "A seek, until its answer"
    PAIRING = "A seek that fits, until its game"
    SEEK_SHOWN = "One that does not, until it is shown"
    CANCEL = "Canceling that"
    ROUND = "A round, until all have their game"
    STANDINGS = "Its last result, until it is shown"
    NEXT_PUZZLE = "The next puzzle"
    ATTEMPT = "An attempt or a hint"
    REVIEW = "A review"
    HISTORY = "A profile, leaderboard or replay"
    ARRIVAL = "Arriving, until the lobby is shown"
    ACTIVITY = "The home page's activity"
    INBOX = "The inbox"
    PING = "A browser's ping"
    TIMER = "The load generator's own lateness"


# Seconds after which an act has failed.
PATIENCE = 60


class Tally:
    """It counts the acts that were due in the seconds given to `open`, however late they end."""

    def __init__(self) -> None:
        self.waits: dict[Act, list[float]] = {act: [] for act in Act}
        self.pushes = Counter[bytes]()
        self.errors = Counter[str]()
        self._from = self._until = inf
        self._halves = set[tuple[Act, bool]]()
        self._unfinished = 0

    def open(self, seconds: float) -> None:
        self._from = time.perf_counter()
        self._until = self._from + seconds

    async def finish(self) -> None:
        await asyncio.sleep(1)  # for acts that are due, and whose timers are late
        while self._unfinished and not self.errors:  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    @asynccontextmanager
    async def timed(self, act: Act, due: float | None = None) -> AsyncIterator[None]:
        due = due or time.perf_counter()
        counts = self._from <= due < self._until
        self._unfinished += counts
        try:
            async with asyncio.timeout(PATIENCE):
                yield
        except TimeoutError:
            raise RuntimeError(f"{act}: not done in {PATIENCE} s") from None
        finally:
            self._unfinished -= counts
        self.note(act, due)

    def note(self, act: Act, due: float) -> None:
        if self._from <= due < self._until:
            self.waits[act].append(time.perf_counter() - due)
            self._halves.add((act, due > (self._from + self._until) / 2))

    def note_push(self, type: bytes) -> None:
        if self._from <= time.perf_counter() < self._until:
            self.pushes[type] += 1

    def stalled(self) -> list[Act]:
        """Those that were not done in both halves of the time."""
        return [act for act in Act if not {(act, False), (act, True)} <= self._halves]

    def percentile(self, act: Act, share: float) -> float:
        waits = sorted(self.waits[act])
        return waits[ceil(share * len(waits)) - 1]
