"""Removing old data, every hour."""

from dataclasses import dataclass

from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import TimeSource
from wuzi.store.cleanup import CleanupStore

_MINUTE = 60_000
_HOUR = 60 * _MINUTE
_DAY = 24 * _HOUR


@dataclass(kw_only=True)
class Cleanup:
    store: CleanupStore
    presence: Presence
    heartbeat: Heartbeat
    time: TimeSource
    guest_days: int
    chat_days: int

    def start(self) -> None:
        self.time.call_at(self.time.now() + _MINUTE, self._run)  # a club's laptop may never run for an hour
        self.time.every(_HOUR, self._run)

    async def _run(self) -> None:
        if self.heartbeat.is_leader:
            now, online = self.time.now(), {user.id for user in self.presence.online_users()}
            await self.store.idle_guests(now - self.guest_days * _DAY, online)
            await self.store.old_chat(now - self.chat_days * _DAY)
            await self.store.expired_tokens(now)
