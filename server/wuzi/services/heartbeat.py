"""Noticing outages, so that they are charged to nobody: a restart, a sleeping laptop, a lost database."""

import logging

from wuzi.services.time_source import Job, TimeSource
from wuzi.store.database import Unavailable
from wuzi.store.heartbeats import HeartbeatStore

logger = logging.getLogger(__name__)

INTERVAL = 1000
GAP = 3 * INTERVAL


class Heartbeat:
    def __init__(self, store: HeartbeatStore, time: TimeSource) -> None:
        self._store = store
        self._time = time
        self._started_at = time.now()
        self._alive_at = 0
        self._failing = False

    async def load(self) -> None:
        """This must come before any game is opened: its timer may fire at once, and ask about the outage."""
        self._alive_at = await self._store.last() or 0

    async def start(self, resume_games: Job) -> None:
        async def beat() -> None:
            # Games get their refund before the heartbeat moves on, or a crash here would lose it.
            if self.outage_since(0) is not None:
                await resume_games()
            now = self._time.now()
            await self._store.beat(now)
            self._alive_at = now

        async def beat_and_report() -> None:
            try:
                await beat()
            except Unavailable as error:
                if not self._failing:
                    logger.error("The database is away, and games are paused: %s", error)
                self._failing = True
            else:
                if self._failing:
                    logger.warning("The database is back.")
                self._failing = False

        await beat()
        self._time.every(INTERVAL, beat_and_report)

    def outage_since(self, last_event_at: int) -> int | None:
        """When the present outage began for a game with that last event, or None if there is none."""
        since = max(self._alive_at, last_event_at)
        return since if since < self._started_at or self._time.now() - since > GAP else None

    @property
    def healthy(self) -> bool:
        return not self._failing and self.outage_since(0) is None
