"""What becomes of seeks by themselves: they expire, and a node makes up for news of them that it missed."""

from dataclasses import dataclass, field

from wuzi.services.lobby.feed import SeekAdded, SeekFeed
from wuzi.services.lobby.seeks import Seeks
from wuzi.services.lobby.waiting import fresh_from, is_settled
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import TimeSource
from wuzi.store.seeks import SeekStore
from wuzi.system.pacing import paced

SEEK_LIFETIME = 24 * 60 * 60 * 1000
# How long a challenge outlasts its owner's connection. A phone drops that when it switches to another app.
CHALLENGE_GRACE = 5 * 60 * 1000
# The most seeks that one query reads, and that one sweep closes because their users have gone.
_READ_AT_ONCE, _LAPSED_AT_ONCE = 500, 500


@dataclass(kw_only=True)
class SeekSweep:
    seeks: Seeks
    store: SeekStore
    feed: SeekFeed
    presence: Presence
    heartbeat: Heartbeat
    time: TimeSource
    # Since when the owner of each challenge has been gone. A restart counts afresh.
    _gone_since: dict[str, int] = field(default_factory=dict, init=False)
    # The seeks that were shown here, and not in the database, at the last sweep.
    _missing: set[str] = field(default_factory=set, init=False)

    async def run(self) -> None:
        now = self.time.now()
        await self._catch_up(now)
        await self._expire(now)
        await self.seeks.decline_unwanted([it for it in self.feed.shown.by_id.values() if it.opponent])

    async def _catch_up(self, now: int) -> None:
        """A seek that this node is changing at the moment is left to the request that changes it."""
        shown = self.feed.shown
        before = set(shown.by_id)
        self.feed.closed_lately.clear()
        stored = await self.store.unsettled_ids(fresh_from(now))
        missing, missed_before = before - stored, self._missing
        self._missing = missing
        # While the other nodes are heard, the news of why a seek closed may still be on its way.
        expects_news = bool(self.heartbeat.peers) and not self.heartbeat.is_cut_off
        async for seek_id in paced(missing):
            if (seek := shown.by_id.get(seek_id)) is None or self.seeks.is_changing(seek):
                continue
            if is_settled(seek.expires_at, now):
                shown.remove(seek_id)
            elif seek_id in missed_before or not expects_news:
                self.feed.found_gone(seek)
        unknown = [it for it in stored - before if it not in shown.by_id]
        found = []
        for start in range(0, len(unknown), _READ_AT_ONCE):
            seeks = await self.store.many(unknown[start : start + _READ_AT_ONCE])
            seekers = await self.seeks.read_seekers({seek.user.id for seek in seeks})
            found += [SeekAdded(seek, seekers[seek.user.id]) for seek in seeks]
        async for added in paced(sorted(found, key=lambda it: (it.seek.created_at, it.seek.id))):
            if added.seek.id not in self.feed.closed_lately and not self.seeks.is_changing(added.seek):
                self.feed.show(added)
        shown.is_complete = True

    async def _expire(self, now: int) -> None:
        shown = self.feed.shown
        gone = filter(self.presence.is_gone, self.presence.offline_among(shown.by_user))
        left = [seek for seek in shown.of_users(gone) if not seek.expires_at]
        self._gone_since = {seek.id: self._gone_since.get(seek.id, now) for seek in left}
        if not self.heartbeat.is_leader:
            return
        for seek in await self.store.expired(now, made_before=now - SEEK_LIFETIME):
            await self.seeks.expire(seek, "old")
        lapsed = [it for it in left if it.kind != "user" or now >= self._gone_since[it.id] + CHALLENGE_GRACE]
        for seek in lapsed[:_LAPSED_AT_ONCE]:
            if self.presence.is_gone(seek.user.id):
                await self.seeks.expire(seek, "away")
