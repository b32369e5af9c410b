"""Which nodes are running, and noticing outages so that they are charged to nobody.

An outage is a restart, a sleeping laptop, a lost database, or the death of a game's keeper.
"""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from typing import TypeVar

from wuzi.services.node.bus import Bus, node_topic
from wuzi.services.node.time_source import Job, TimeSource
from wuzi.store.db.database import Unavailable
from wuzi.store.heartbeats import Beat, HeartbeatStore
from wuzi.store.outages import Downtime

logger = logging.getLogger(__name__)

T = TypeVar("T")

INTERVAL = 1000
GAP = 3 * INTERVAL
# Seconds after which a database that has not taken a heartbeat counts as frozen.
DATABASE_TIMEOUT = 5
# A node looks so many times for those that start with it, so many seconds apart.
_LOOKS, _BETWEEN_LOOKS = 60, 0.05


class Heartbeat:
    def __init__(self, store: HeartbeatStore, bus: Bus, time: TimeSource) -> None:
        self.node = bus.node
        self._store = store
        self._bus = bus
        self._time = time
        self._alive_at = self._steady_since = time.now()
        self._failed_at: int | None = None
        self._is_away = self._is_reported = False
        self._beats: dict[str, Beat] = {}
        # Each dead node that still has a row, and when this node took it for dead.
        self.dead: dict[str, int] = {}
        # No other node can record an outage until `GAP` after the time at which this was last confirmed.
        self._downtime, self._downtime_at = Downtime(), 0
        self._noting = asyncio.Lock()

    async def join(self, nodes: int = 1) -> None:
        """This must come before any game is opened: its timer may fire at once, and ask about the outage.

        When several `nodes` start together, each waits for the others, or the first would adopt every game.
        """
        for _ in range(_LOOKS):
            await self._write()
            if not self.dead or 1 + len(self.peers) >= nodes:
                break
            await asyncio.sleep(_BETWEEN_LOOKS)
        if not self._bus.is_shared:  # any other row is this server's own, from before a restart
            self.dead = dict.fromkeys(self._beats, self._time.now())

    def start(self, resume_games: Job) -> None:
        self._time.every(INTERVAL, lambda: self._beat(resume_games))

    async def leave(self) -> None:
        """Let another node take over at once."""
        with suppress(Unavailable):
            await self._write_in_time(
                Beat(self._time.now() if self.healthy else self._alive_at, stopped=True)
            )

    async def remove_dead_node(self, node: str) -> None:
        if node in self._beats:
            await self._store.remove(node, self._beats[node])

    @property
    def peers(self) -> set[str]:
        """The other nodes that are running, as far as anybody knows."""
        return {
            node for node in self._beats if node not in self.dead
        } | self._bus.heard_lately() - self.dead.keys()

    @property
    def is_alone(self) -> bool:
        """Whether this is the only node, so that a game in memory is never behind its log."""
        return not (self._beats or self._bus.is_shared)

    @property
    def is_cut_off(self) -> bool:
        """Whether some node is running whose messages do not arrive."""
        return not self.peers <= self._bus.heard_lately()

    @property
    def is_leader(self) -> bool:
        """One node does the background jobs. For a moment two may, so each job must be safe to do twice."""
        return all(self.node < peer for peer in self.peers)

    @property
    def leader_topic(self) -> str:
        return node_topic(min({self.node, *self.peers}))

    @property
    def healthy(self) -> bool:
        return self._failed_at is None and self._time.now() - self._alive_at <= GAP

    def check(self) -> None:
        """Refuse at once while the database is known to be away, rather than have thousands queue for it."""
        if self._is_away:
            raise Unavailable("the last heartbeat failed")

    def report_failure(self) -> None:
        """A move could not be stored. On a full disk that can happen while heartbeats still fit."""
        self._failed_at = self._time.now()

    def outage_since(self, last_event_at: int, keeper: str | None) -> int | None:
        """When the present outage began for a game with that last event, or None if there is none."""
        kept_until = self._beats[keeper].at if keeper in self._beats else self._alive_at
        since = max(last_event_at, min(self._alive_at, kept_until))
        noticed_at = max(self._failed_at or 0, self.dead.get(keeper or "", 0))
        return since if last_event_at < noticed_at or self._time.now() - since > GAP else None

    async def downtime(self) -> Downtime:
        """The outages of the whole site up to now. One that has only just ended is recorded first."""
        if self._time.now() - self._downtime_at > GAP:
            async with self._noting:
                if (now := self._time.now()) - self._downtime_at > GAP:
                    self._downtime = await self._in_time(self._store.note_outage(now, GAP))
                    self._downtime_at = now
        return self._downtime

    async def downtime_since(self, at: int) -> Downtime:
        """As `downtime`, with only the outages that ended after a time."""
        until, total = await self.downtime()
        return Downtime(until, 0 if until <= at else max(0, total - await self._store.downtime_by(at)))

    async def _beat(self, resume_games: Job) -> None:
        try:
            if not self.healthy:
                # Games get their refund before the heartbeat moves on, or a crash here would lose it.
                failed_at = self._failed_at
                await self._write_in_time(Beat(self._alive_at, stopped=False))
                # Each game's clock runs from its own refund, so its moves must not wait for the others'.
                self._is_away = False
                await resume_games()
                self._steady_since = self._time.now()
                if self._failed_at != failed_at:
                    return
            self._failed_at = None
            await self._write()
        except Unavailable as error:
            self.report_failure()
            if not self._is_reported:
                logger.error("The database is away, and games are paused: %s", error)
            self._is_away = self._is_reported = True
        else:
            if self._is_reported:
                logger.warning("The database is back.")
            self._is_away = self._is_reported = False

    async def _write(self) -> None:
        await self.downtime()  # first, since a new heartbeat hides the gap before it
        now = self._time.now()
        beats = await self._write_in_time(Beat(now, stopped=False))
        # After an outage every heartbeat is old, so the others get time to come back too.
        can_detect_deaths = now - self._steady_since >= GAP
        self.dead = {
            node: self.dead.get(node, now)
            for node, beat in beats.items()
            if beat.stopped
            or (can_detect_deaths and now - beat.at > GAP)
            or (node in self.dead and beat == self._beats[node])
        }
        self._alive_at, self._beats, self._downtime_at = now, beats, max(now, self._downtime_at)

    async def _write_in_time(self, beat: Beat) -> dict[str, Beat]:
        return await self._in_time(self._store.beat(self.node, beat))

    async def _in_time(self, write: Awaitable[T]) -> T:
        watchdog = asyncio.get_running_loop().call_later(DATABASE_TIMEOUT, self._store.abort_queries)
        try:
            return await write
        finally:
            watchdog.cancel()
