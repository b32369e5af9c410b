"""Public seeks: pairing them with each other, or with the computer when nobody comes."""

from dataclasses import dataclass, field, replace

from wuzi.players.levels import level_near
from wuzi.protocol.requests import SeekRequest
from wuzi.services.computer.opponents import ComputerOpponents
from wuzi.services.lobby.locks import Locks
from wuzi.services.lobby.open_seeks import OpenSeeks
from wuzi.services.lobby.pairing import MAX_ALIKE, best_pairs, first_fit, fit
from wuzi.services.lobby.rush import Rush
from wuzi.services.lobby.seeks import Seeks
from wuzi.services.lobby.sweep import SeekSweep
from wuzi.services.lobby.waiting import is_settled
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import TimeSource
from wuzi.store.blocks import BlockStore
from wuzi.store.db.rows import User
from wuzi.store.membership import MembershipStore
from wuzi.store.seeks import Match, Seek, SeekStore
from wuzi.system.pacing import paced

FALLBACK_WAIT = 20_000
_SWEEP = 1000
# A sweep pairs this many seeks of one kind, and takes up the seeks of many settings this many at a time.
_AT_ONCE = 500


@dataclass(kw_only=True)
class SeekPool:
    """What is in memory shows whether any seeks fit. Those that do are read again, and paired as stored."""

    seeks: Seeks
    sweep: SeekSweep
    rush: Rush
    shown: OpenSeeks
    store: SeekStore
    blocks: BlockStore
    membership: MembershipStore
    computers: ComputerOpponents
    presence: Presence
    heartbeat: Heartbeat
    time: TimeSource
    # One round at a time for each choice of settings, or each would try for the seeks that the other takes.
    _rounds: Locks = field(default_factory=Locks, init=False)
    # The exclusive seeks whose users were offline at the last sweep. They sit out the next one too, so
    # that a cancel which waited for the connection arrives before a game can start.
    _sitting_out: set[str] = field(default_factory=set, init=False)

    def start(self) -> None:
        self.time.every(_SWEEP, self._sweep)

    async def join(self, user: User, request: SeekRequest) -> str:
        await self.rush.wait_for_others()
        may_fall_back = bool(self.computers.levels) and request.settings.pace != "slow"
        seek = replace(
            await self.seeks.draft("anyone", user, request.settings, request.seat),
            computer_fallback=request.computer_fallback and may_fall_back,
            bots=request.bots,
        )
        seek_id = await self.seeks.open(seek, user, request.alongside)
        async with self._rounds.holding([hash(seek.settings)]):
            if seek_id != seek.id or self._may_find_somebody(seek):
                await self._pair(await self.store.public_like(seek))
        return seek_id

    def _may_find_somebody(self, seek: Seek) -> bool:
        if seek.id not in self.shown.by_id:  # the round that it waited for has paired it
            return False
        # Another node may have a seek that this one has yet to hear of, and settled seeks are not in memory.
        if not (self.heartbeat.is_alone and self.shown.is_complete) or seek.settings.pace != "live":
            return True
        now, rivals = self.time.now(), self.shown.by_settings[seek.settings]
        considered = {it.id: it for it in rivals.earliest(MAX_ALIKE, self._is_ready)}
        return seek.id in considered and any(fit(seek, other, now) for other in considered.values())

    async def _sweep(self) -> None:
        """Rating windows widen with time, so seeks that did not fit each other may do now."""
        await self.sweep.run()
        offline = self.shown.of_users(self.presence.offline_among(self.shown.by_user))
        if self.heartbeat.is_leader:
            await self._pair_those_due(offline)
            await self._fall_back()
        self._sitting_out = {seek.id for seek in offline if seek.exclusive}

    async def _pair_those_due(self, offline: list[Seek]) -> None:
        # When a user has gone, another seek takes their place among the earliest.
        for seek in offline:
            if seek.kind == "anyone" and not seek.expires_at:
                self.shown.by_settings[seek.settings].quiet_until = 0
        now, considered = self.time.now(), list[Seek]()
        async for rivals in paced([it for it in self.shown.by_settings.values() if it.quiet_until <= now]):
            earliest = rivals.earliest(MAX_ALIKE, self._is_ready)
            fit_at = first_fit(earliest)
            # One that was passed over may be back at any moment.
            rivals.quiet_until = fit_at if rivals.are_earliest(earliest, MAX_ALIKE) else 0
            if fit_at <= now:
                considered += earliest
            if len(considered) >= _AT_ONCE:
                await self._pair_rivals_of(considered)
                considered = []
        await self._pair_rivals_of(considered)

    async def _pair_rivals_of(self, considered: list[Seek]) -> None:
        """Seeks that fit but for a block or a class are not read again, and make way for those behind."""
        promising = {match.seek.settings for match in await self._choose(considered)}
        for settings in {seek.settings for seek in considered} - promising:
            if stuck := self.shown.by_settings.get(settings):
                stuck.send_back(MAX_ALIKE)
        async with self._rounds.holding(map(hash, promising)):
            pools = (self.shown.by_settings[it] for it in promising if it in self.shown.by_settings)
            if ids := [seek.id for rivals in pools for seek in rivals.earliest(_AT_ONCE, self._is_ready)]:
                # They are read oldest first, which would put those that made way in front again.
                in_front = {seek.id for seek in considered}
                await self._pair(sorted(await self.store.many(ids), key=lambda it: it.id not in in_front))

    async def _pair(self, seeks: list[Seek]) -> None:
        await self.seeks.pair(await self._choose([*filter(self._is_ready, seeks)]))

    async def _choose(self, seeks: list[Seek]) -> list[Match]:
        user_ids = {seek.user.id for seek in seeks}
        blocked, circles = await self.blocks.blocked_pairs(user_ids), await self.membership.circles(user_ids)
        matches = []
        async for pair in paced(best_pairs(seeks, blocked, circles, self.time.now())):
            first, second = pair if pair[0].seat is not None else pair[::-1]
            matches.append(Match(first, second.user, (first, second)))
        return matches

    async def _fall_back(self) -> None:
        """Whoever left an untimed seek waiting is not met by the computer on coming back."""
        now = self.time.now()
        due = [
            seek.id
            for seek in self.shown.by_id.values()
            if seek.computer_fallback and now >= seek.created_at + FALLBACK_WAIT and self._is_present(seek)
            if not is_settled(seek.expires_at, now)
        ]
        if not (due and self.computers.levels):
            return
        matches: dict[int, Match] = {}
        for seek in await self.store.many(due[:_AT_ONCE]):
            casual = replace(seek, settings=replace(seek.settings, rated=False))
            computer = self.computers.at_level(level_near(seek.rating.rating))
            matches.setdefault(seek.user.id, Match(casual, computer, (seek,)))
        await self.seeks.pair([*matches.values()])

    def _is_present(self, seek: Seek) -> bool:
        return self.presence.is_online(seek.user.id) and seek.id not in self._sitting_out

    def _is_ready(self, seek: Seek) -> bool:
        return bool(seek.expires_at) or self._is_present(seek)
