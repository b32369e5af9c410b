"""Acting on this node's sockets and games when a user was changed, by SQL, on a page or on another node."""

import asyncio
from dataclasses import dataclass, field

from wuzi.services.accounts.accounts import Accounts
from wuzi.services.admin.removal import UserRemoval
from wuzi.services.moderation.user_notices import UserNotices
from wuzi.services.node.bus import Bus
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.hub import Hub, user_topic
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import GameCache
from wuzi.store.operator import OperatorStore

_POLL = 1000
# Long enough for every node that is running to have seen a change.
_KEPT = 60_000


@dataclass(frozen=True, slots=True)
class UsersChanged:
    """For other nodes, so that they need not wait for their next poll."""


@dataclass(kw_only=True)
class UserChanges:
    store: OperatorStore
    accounts: Accounts
    notices: UserNotices
    removal: UserRemoval
    games: GameCache
    hub: Hub
    bus: Bus
    heartbeat: Heartbeat
    time: TimeSource
    _seen_at: dict[int, int] = field(default_factory=dict, init=False)
    _one_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)

    def __post_init__(self) -> None:
        self.bus.listen(UsersChanged, lambda _message, _node: self._wake())

    async def start(self) -> None:
        await self._poll()
        self.time.every(_POLL, self._poll)

    def spread(self) -> None:
        self.bus.send(UsersChanged())
        self._wake()

    def _wake(self) -> None:
        self.time.spawn(self._poll)

    async def _poll(self) -> None:
        async with self._one_at_a_time:
            changes, now, seen_at = await self.store.user_changes(), self.time.now(), self._seen_at
            changed = {user_id for id, user_id in changes.items() if id not in seen_at}
            # Homework changes a whole club at once, and for most who are not here there is nothing to do.
            guests_and_banned = await self.store.changed_guests_and_banned() if changed else set()
            for user_id in changed:
                if user_id in guests_and_banned or self.hub.has_clients(user_topic(user_id)):
                    await self._apply(user_id)
            self._seen_at = {id: seen_at.get(id, now) for id in changes}
            old = [id for id, at in self._seen_at.items() if at < now - _KEPT]
            if old and self.heartbeat.is_leader:
                await self.store.remove_changes(old)

    async def _apply(self, user_id: int) -> None:
        await self.notices.push(user_id)  # first, since a ban closes the sockets
        account = await self.accounts.refresh_sockets(user_id)
        if account and account.user.guest:
            await self.games.reseat(user_id)
        if account and account.banned:
            await self.removal.withdraw(account.user)
