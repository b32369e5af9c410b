"""The life of a seek of any kind: it is opened, and then accepted, declined, canceled or expired."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from wuzi.protocol.errors import Rejection
from wuzi.protocol.views import SeekEnding, SeekKind
from wuzi.rules import Policy, Rating, Seat, Settings
from wuzi.services.lobby.eligibility import Eligibility
from wuzi.services.lobby.feed import Cause, SeekFeed
from wuzi.services.lobby.waiting import check_room, expiry_of, fresh_expiries
from wuzi.services.lobby.walkouts import Walkouts
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.limits import Limits
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.setups import check_fouls_can_be_judged
from wuzi.services.play.starter import GameStarter
from wuzi.store.blocks import BlockStore
from wuzi.store.db.database import Conflict
from wuzi.store.db.rows import User, new_id
from wuzi.store.games import LOBBY_ORIGIN
from wuzi.store.inbox import noting_closed
from wuzi.store.ratings import RatingStore, ladder_of
from wuzi.store.seeks import Alongside, AlreadyPlaying, Seek, SeekStore, claim, is_live

SEEK_LIFETIME = 24 * 60 * 60 * 1000
# How long a challenge outlasts its owner's connection. A phone drops that when it switches to another app.
CHALLENGE_GRACE = 5 * 60 * 1000


@dataclass(kw_only=True)
class Seeks:
    store: SeekStore
    ratings: RatingStore
    blocks: BlockStore
    feed: SeekFeed
    eligibility: Eligibility
    walkouts: Walkouts
    starter: GameStarter
    presence: Presence
    heartbeat: Heartbeat
    limits: Limits
    time: TimeSource
    # The database settles who gets a seek. This makes clients hear of changes in the order of their commits.
    _lock: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)
    # Since when the owner of each challenge has been gone. A restart, or a new leader, counts afresh.
    _gone_since: dict[str, int] = field(default_factory=dict, init=False)

    async def draft(self, kind: SeekKind, user: User, settings: Settings, seat: Seat | None) -> Seek:
        """A seek that is not open yet."""
        check_fouls_can_be_judged(settings.rule, settings.size, settings.setup)
        now = self.time.now()
        rating = (
            Rating()
            if user.guest
            else await self.ratings.current(user.id, settings.rule, now, ladder_of(settings))
        )
        return Seek(
            id=new_id(),
            kind=kind,
            user=user,
            rating=rating,
            settings=settings,
            created_at=now,
            seat=seat,
            expires_at=expiry_of(user, settings, now),
        )

    async def find(self, seek_id: str, asker: User | None) -> Seek:
        """A seek that is open to anyone who has its id, or that concerns `asker`."""
        seek = await self.store.get(seek_id)
        if seek and (seek.opponent is None or (asker and asker.id in (seek.user.id, seek.opponent.id))):
            return seek
        raise _gone()

    async def open(self, seek: Seek, asker: User, alongside: Alongside = None) -> str:
        """Give the seek's id. One that needs nobody's consent starts its game at once.

        `asker` is the seek's own user, unless the game is between two computers. With `alongside`, a seek
        for a live game is exclusive, and is refused while the user has a live game other than those.
        """
        against_computer = bool(seek.opponent and seek.opponent.is_computer)
        is_solo = against_computer or bool(seek.opponent and seek.opponent.id == seek.user.id)
        if is_solo and seek.settings.pace == "slow":
            raise Rejection(
                "invalid_settings", "A slow game needs two people. To take your time, choose no clock."
            )
        if against_computer or seek.computer_fallback:  # not under the lock, since it can take long
            await self.eligibility.check_setup_for_computer(asker, seek.settings)
        async with self._lock:
            await self.eligibility.check(asker, seek.settings, against_computer=against_computer)
            if seek.opponent and is_solo:
                await self._start_game(seek, seek.opponent, claimed=[])
                return seek.id
            await self.walkouts.check(asker)
            if alongside is None or not is_live(seek.settings, seek.user, seek.opponent):
                return await self._add(seek, None)
            try:
                return await self._add(replace(seek, exclusive=True), alongside)
            except AlreadyPlaying:
                raise _already_playing() from None

    async def accept(self, user: User, seek_id: str, alongside: Alongside = None) -> None:
        async with self._lock:
            seek = await self.find(seek_id, user)
            await self._check_may_accept(user, seek)
            try:
                await self._start_game(seek, user, claimed=[seek], alongside=alongside)
            except Conflict:
                raise _gone() from None
            except AlreadyPlaying:
                raise _already_playing() from None

    async def pair(self, seek: Seek, opponent: User, *, claimed: list[Seek]) -> None:
        """Start the game that `seek` asks for, unless one of the `claimed` seeks has gone meanwhile."""
        async with self._lock:
            with suppress(Conflict):
                await self._start_game(seek, opponent, claimed=claimed)

    async def decline(self, user: User, seek_id: str) -> None:
        async with self._lock:
            seek = await self.find(seek_id, user)
            if seek.opponent is None or seek.opponent.id != user.id:
                raise Rejection("seek_not_found", "That is not a challenge to you.")
            await self._close(seek, "declined")

    async def cancel(self, user: User, seek_id: str) -> None:
        async with self._lock:
            seek = await self.find(seek_id, user)
            if seek.user.id != user.id:
                raise Rejection("seek_not_found", "That seek is not yours.")
            await self._close(seek, "canceled")

    async def cancel_all(self, user: User) -> None:
        """Close every seek by or for a user."""
        async with self._lock:
            for seek in await self.store.involving(user.id):
                with suppress(Rejection):  # another node was first
                    await self._close(seek, "canceled", "account_closed")

    async def decline_unwanted(self, seeks: list[Seek]) -> None:
        """Answer for a bot that is in the lobby, and has not asked for slow games."""
        for seek in filter(self.feed.is_unwanted, seeks):
            async with self._lock:
                with suppress(Rejection):
                    await self._close(seek, "declined", "no_slow_games")

    async def withdraw_public(self, user: User) -> None:
        """For a user who has to wait before being paired again."""
        async with self._lock:
            for seek in await self.store.made_by(user.id):
                if seek.kind == "anyone":
                    with suppress(Rejection):  # it has just been taken
                        await self._close(seek, "canceled", "pairing_wait")

    async def part(self, first: User, second: User) -> None:
        """After a block, close the seeks between two users, and hide their public ones from each other."""
        async with self._lock:
            for owner, other in (first, second), (second, first):
                for seek in await self.store.made_by(owner.id):
                    if seek.kind == "anyone":
                        self.feed.hide_from(other.id, seek)
                    elif seek.opponent and seek.opponent.id == other.id:
                        with suppress(Rejection):
                            await self._close(seek, "canceled", "blocked")

    async def sweep(self) -> list[Seek]:
        """Expire seeks that are old or whose users have gone. Gives the rest, on the leading node only."""
        now = self.time.now()
        too_old, waiting = now - SEEK_LIFETIME, []
        async with self._lock:
            read = partial(self.store.to_sweep, now, links_before=too_old, fresh=fresh_expiries(now))
            seeks = await self.feed.reconcile(read, now)
            self._gone_since = {
                seek.id: self._gone_since.get(seek.id, now)
                for seek in seeks
                if not seek.expires_at and self.presence.is_gone(seek.user.id)
            }
            for seek in seeks if self.heartbeat.is_leader else ():
                is_old = seek.expires_at <= now if seek.expires_at else seek.created_at < too_old
                gone_since = self._gone_since.get(seek.id)
                grace = CHALLENGE_GRACE if seek.kind == "user" else 0
                if is_old or (gone_since is not None and now >= gone_since + grace):
                    with suppress(Rejection):
                        await self._close(seek, "expired", "old" if is_old else "away")
                else:
                    waiting.append(seek)
        await self.decline_unwanted(seeks)
        return waiting

    async def _add(self, seek: Seek, alongside: Alongside) -> str:
        own = await self.store.made_by(seek.user.id)
        if duplicate := next((old for old in own if _is_duplicate(old, seek)), None):
            return duplicate.id
        check_room(seek, own, self.limits)
        blocked = await self.blocks.blocked_either_way(seek.user.id)
        if seek.opponent:
            if seek.opponent.id in blocked:
                raise _blocked()
            await self.eligibility.check_may_meet(seek.user, seek.opponent)
            self.limits.rebuffs.check((seek.user.id, seek.opponent.id))
        hidden_from = blocked | await self.feed.kept_apart_from(seek)
        await self.store.add(seek, alongside)
        self.feed.opened(
            seek, hidden_from, self.presence.is_online(seek.opponent.id) if seek.opponent else None
        )
        return seek.id

    async def _check_may_accept(self, user: User, seek: Seek) -> None:
        if seek.user.id == user.id:
            raise Rejection("own_seek", "You cannot accept your own seek.")
        if not seek.welcomes(user):
            raise Rejection("no_bots", "That player has not asked to meet bots.")
        if not (seek.expires_at or self.presence.is_online(seek.user.id)):
            if seek.kind == "anyone":
                raise _gone()
            if seek.settings.pace == "live":  # the game would only be aborted, and the invitation used up
                raise Rejection(
                    "opponent_offline", "A live game can start only while both players are online."
                )
        if user.id in await self.blocks.blocked_either_way(seek.user.id):
            raise _blocked()
        await self.eligibility.check_may_meet(user, seek.user)
        await self.eligibility.check(user, seek.settings)
        await self.walkouts.check(user)

    async def _start_game(
        self, seek: Seek, opponent: User, *, claimed: list[Seek], alongside: Alongside = None
    ) -> None:
        """The game takes over the seek's id, so that an invite link leads to it."""
        seat = secrets.randbelow(2) if seek.seat is None else seek.seat
        withdrawn = await self.starter.start(
            seek.id,
            (seek.user, opponent) if seat == 0 else (opponent, seek.user),
            seek.settings,
            origin=LOBBY_ORIGIN,
            policy=Policy(),
            along_with=claim(seek, opponent, [used.id for used in claimed], alongside),
            rematch_of=seek.rematch_of,
        )
        for used in claimed:
            self.feed.closed(used, "accepted", game=seek.id)
        for unused in withdrawn:
            self.feed.withdrawn(unused)

    async def _close(self, seek: Seek, reason: SeekEnding, cause: Cause | None = None) -> None:
        # The user of a seek that waits may be away, and is told in the inbox unless they canceled it.
        is_news = seek.expires_at is not None and (reason != "canceled" or cause is not None)
        news = noting_closed(seek, reason, cause, self.time.now()) if is_news else None
        if not await self.store.remove(seek.id, news):
            raise _gone()
        if seek.opponent and not seek.opponent.bot:  # a bot cannot be pestered, and is often just busy
            self.limits.rebuffs.spend((seek.user.id, seek.opponent.id))
        self.feed.closed(seek, reason, cause=cause)


def _is_duplicate(old: Seek, new: Seek) -> bool:
    """Asking twice changes nothing, except that each invite link is for a different friend."""
    fields = "kind", "settings", "seat", "opponent", "rematch_of", "computer_fallback", "bots", "exclusive"
    return new.kind != "link" and all(getattr(old, name) == getattr(new, name) for name in fields)


def _already_playing() -> Rejection:
    return Rejection("already_playing", "You are in a live game that `alongside` does not name.")


def _blocked() -> Rejection:
    return Rejection("blocked", "You and that user cannot play each other.")


def _gone() -> Rejection:
    return Rejection("seek_not_found", "That seek has been taken, was withdrawn, or never existed.")
