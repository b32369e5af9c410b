"""Clears away deleted chapters. Deleting one only takes it out of its study, however large it is."""

import asyncio

from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.time_source import TimeSource
from wuzi.store.studies.changes import StudyStore

# Milliseconds. This finds what an account's deletion or a crash has left.
_EVERY = 60_000


class Sweeper:
    def __init__(self, store: StudyStore, heartbeat: Heartbeat, time: TimeSource) -> None:
        self._store = store
        self._heartbeat = heartbeat
        self._time = time
        self._turn = asyncio.Lock()

    def start(self) -> None:
        self._time.every(_EVERY, self._sweep_if_leader)

    def nudge(self) -> None:
        self._time.spawn(self._sweep)

    async def _sweep_if_leader(self) -> None:
        if self._heartbeat.is_leader:
            await self._sweep()

    async def _sweep(self) -> None:
        async with self._turn:
            await self._store.sweep()
