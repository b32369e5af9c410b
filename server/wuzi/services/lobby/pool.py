"""Public seeks: pairing them with each other, or with the computer when nobody comes."""

import asyncio
from dataclasses import dataclass, field, replace

from wuzi.players.levels import level_near
from wuzi.protocol.requests import SeekRequest
from wuzi.services.computer.opponents import ComputerOpponents
from wuzi.services.lobby.pairing import best_pair
from wuzi.services.lobby.seeks import Seeks
from wuzi.services.lobby.waiting import is_settled
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import TimeSource
from wuzi.store.blocks import BlockStore
from wuzi.store.db.rows import User
from wuzi.store.membership import MembershipStore
from wuzi.store.seeks import Seek, SeekStore

FALLBACK_WAIT = 20_000
_SWEEP = 1000


@dataclass(kw_only=True)
class SeekPool:
    seeks: Seeks
    store: SeekStore
    blocks: BlockStore
    membership: MembershipStore
    computers: ComputerOpponents
    presence: Presence
    time: TimeSource
    # One round of pairing at a time, or each would try for the seeks that the other is taking.
    _pairing: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)
    # The exclusive seeks whose users were offline at the last sweep. They sit out the next one too, so
    # that a cancel which waited for the connection arrives before a game can start.
    _sitting_out: set[str] = field(default_factory=set, init=False)

    def start(self) -> None:
        self.time.every(_SWEEP, self._sweep)

    async def join(self, user: User, request: SeekRequest) -> str:
        may_fall_back = bool(self.computers.levels) and request.settings.pace != "slow"
        seek = replace(
            await self.seeks.draft("anyone", user, request.settings, request.seat),
            computer_fallback=request.computer_fallback and may_fall_back,
            bots=request.bots,
        )
        async with self._pairing:
            seek_id = await self.seeks.open(seek, user, request.alongside)
            await self._pair(await self.store.public_like(seek))
        return seek_id

    async def _sweep(self) -> None:
        """Rating windows widen with time, so seeks that did not fit each other may do now."""
        async with self._pairing:
            seeks = [seek for seek in await self.seeks.sweep() if seek.kind == "anyone"]
            offline = {seek.id for seek in seeks if seek.exclusive and not self._is_online(seek)}
            await self._pair(seeks)
            self._sitting_out = offline

    def _is_online(self, seek: Seek) -> bool:
        return self.presence.is_online(seek.user.id)

    def _falls_back(self, seek: Seek) -> bool:
        """Whoever left an untimed seek waiting is not met by the computer on coming back."""
        now = self.time.now()
        is_due = seek.computer_fallback and now >= seek.created_at + FALLBACK_WAIT
        return is_due and self._is_online(seek) and not is_settled(seek.expires_at, now)

    async def _pair(self, seeks: list[Seek]) -> None:
        waiting = [
            seek
            for seek in seeks
            if seek.expires_at or (self._is_online(seek) and seek.id not in self._sitting_out)
        ]
        user_ids = [seek.user.id for seek in waiting]
        blocked, circles = await self.blocks.blocked_pairs(user_ids), await self.membership.circles(user_ids)
        while pair := best_pair(waiting, blocked, circles, self.time.now()):
            first, second = pair if pair[0].seat is not None else pair[::-1]
            await self.seeks.pair(first, second.user, claimed=[first, second])
            waiting = [seek for seek in waiting if seek.user.id not in (first.user.id, second.user.id)]
        for seek in waiting if self.computers.levels else ():
            if self._falls_back(seek):
                casual = replace(seek, settings=replace(seek.settings, rated=False))
                computer = self.computers.at_level(level_near(seek.rating.rating))
                await self.seeks.pair(casual, computer, claimed=[seek])
