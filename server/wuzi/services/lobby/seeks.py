"""The life of a seek of any kind: it is opened, and then accepted, declined, canceled or expired."""

import asyncio
import secrets
from collections.abc import Collection, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass, field, replace

from wuzi.protocol.errors import Rejection
from wuzi.protocol.views import SeekEnding, SeekKind
from wuzi.rules import Policy, Rating, Seat, Settings
from wuzi.services.lobby.eligibility import Eligibility
from wuzi.services.lobby.feed import Cause, SeekFeed
from wuzi.services.lobby.locks import Locks
from wuzi.services.lobby.waiting import check_room, expiry_of
from wuzi.services.lobby.walkouts import REMEMBERED_FOR, Walkouts
from wuzi.services.node.limits import Limits
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.setups import check_fouls_can_be_judged
from wuzi.services.play.starter import GameStarter, NewGame
from wuzi.store.db.database import Conflict
from wuzi.store.db.rows import User, new_id
from wuzi.store.db.shared_read import SharedRead
from wuzi.store.db.shared_write import SharedWrite
from wuzi.store.games import LOBBY_ORIGIN
from wuzi.store.inbox import noting_closed
from wuzi.store.ratings import RatingStore, ladder_of
from wuzi.store.seekers import Seeker, SeekerStore
from wuzi.store.seeks import Alongside, AlreadyPlaying, Match, Seek, SeekStore, claim, is_live
from wuzi.system.pacing import paced

# The most seeks that are being closed at once, so that a rush of those leaves connections free for moves.
_CLOSED_AT_ONCE = 4
_GAMES_IN_A_TRANSACTION = 100


@dataclass(kw_only=True)
class Seeks:
    store: SeekStore
    seeker_store: SeekerStore
    ratings: RatingStore
    feed: SeekFeed
    eligibility: Eligibility
    walkouts: Walkouts
    starter: GameStarter
    presence: Presence
    limits: Limits
    time: TimeSource
    # The database settles who gets a seek. A lock for each user keeps them within their limits, and makes
    # clients hear of the changes to a seek in the order of their commits.
    _users: Locks = field(default_factory=Locks, init=False)
    _closing: asyncio.Semaphore = field(
        default_factory=lambda: asyncio.Semaphore(_CLOSED_AT_ONCE), init=False
    )

    def __post_init__(self) -> None:
        self._seekers = SharedRead(self.read_seekers)
        self._starts = SharedWrite(self._start_games)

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
        async with self._changing(asker, seek.user, seek.opponent):
            seekers = await self._seekers_of({asker.id, *seek.user_ids})
            await self.eligibility.check(
                asker, seekers[asker.id], seek.settings, against_computer=against_computer
            )
            if seek.opponent and is_solo:
                await self._starts.add(Match(seek, seek.opponent, claimed=()))
                return seek.id
            await self.walkouts.check(asker, seekers[asker.id])
            if not is_live(seek.settings, seek.user, seek.opponent):
                alongside = None
            try:
                seek_id = await self._add(replace(seek, exclusive=alongside is not None), seekers, alongside)
            except AlreadyPlaying:
                raise _already_playing() from None
        if seekers[asker.id].any_kept:  # finding who may see the seek takes a query
            await self.feed.batches.caught_up()
        return seek_id

    async def accept(self, user: User, seek_id: str, alongside: Alongside = None) -> None:
        seek = await self.find(seek_id, user)
        allowed = None if alongside is None else frozenset(alongside)
        async with self._changing(user, seek.user):
            await self._check_may_accept(user, seek)
            try:
                await self._starts.add(Match(seek, user, claimed=(seek,), alongside=allowed))
            except Conflict:
                raise _gone() from None
            except AlreadyPlaying:
                raise _already_playing() from None

    async def pair(self, matches: Sequence[Match]) -> None:
        """Start these games, except any for which a seek has gone meanwhile. No person is in two of them."""
        for start in range(0, len(matches), _GAMES_IN_A_TRANSACTION):
            batch = matches[start : start + _GAMES_IN_A_TRANSACTION]
            async with self._changing(*(user for it in batch for user in (it.seek.user, it.opponent))):
                while batch:
                    try:
                        await self._start_games(batch)
                        break
                    except Conflict:
                        intact = await self._intact(batch)
                        batch = intact if len(intact) < len(batch) else []

    async def decline(self, user: User, seek_id: str) -> None:
        seek = await self.find(seek_id, user)
        if seek.opponent is None or seek.opponent.id != user.id:
            raise Rejection("seek_not_found", "That is not a challenge to you.")
        await self._close(seek, "declined")

    async def cancel(self, user: User, seek_id: str) -> None:
        seek = await self.find(seek_id, user)
        if seek.user.id != user.id:
            raise Rejection("seek_not_found", "That seek is not yours.")
        await self._close(seek, "canceled")

    async def cancel_all(self, user: User) -> None:
        """Close every seek by or for a user."""
        await self._close_all(await self._involving(user), "canceled", "account_closed")

    async def expire(self, seek: Seek, cause: Cause) -> None:
        await self._close_all([seek], "expired", cause)

    async def decline_unwanted(self, seeks: list[Seek]) -> None:
        """Answer for a bot that is in the lobby, and has not asked for slow games."""
        await self._close_all(filter(self.feed.is_unwanted, seeks), "declined", "no_slow_games")

    async def withdraw_public(self, user: User) -> None:
        """For a user who has to wait before being paired again."""
        public = [seek for seek in await self._involving(user) if seek.kind == "anyone"]
        await self._close_all(public, "canceled", "pairing_wait")

    async def part(self, first: User, second: User) -> None:
        """After a block, close the seeks between two users, and hide their public ones from each other."""
        for owner, other in (first, second), (second, first):
            for seek in await self._involving(owner):
                if seek.kind == "anyone":
                    self.feed.hide_from(other.id, seek)
                elif seek.user_ids == (owner.id, other.id):
                    await self._close_all([seek], "canceled", "blocked")

    async def read_seekers(self, user_ids: Collection[int]) -> dict[int, Seeker]:
        return await self.seeker_store.many(user_ids, walkouts_since=self.time.now() - REMEMBERED_FOR)

    def is_changing(self, seek: Seek) -> bool:
        """Whether this node may have committed a change to the seek that it has not announced yet."""
        return self._users.is_held(seek.user.id)

    def _changing(self, *users: User | None) -> AbstractAsyncContextManager[None]:
        return self._users.holding(it.id for it in users if it and not it.is_computer)

    async def _seekers_of(self, user_ids: Collection[int]) -> dict[int, Seeker]:
        found = await asyncio.gather(*map(self._seekers.get, user_ids))
        return {user_id: seeker or Seeker() for user_id, seeker in zip(user_ids, found, strict=True)}

    async def _involving(self, user: User) -> list[Seek]:
        """With any seek that is being opened."""
        async with self._changing(user):
            return await self.store.involving(user.id)

    async def _add(self, seek: Seek, seekers: dict[int, Seeker], alongside: Alongside) -> str:
        seeker = seekers[seek.user.id]
        is_near_limit = seeker.seeks >= min(self.limits.seeks, self.limits.waiting_seeks)
        if is_near_limit or (seeker.seeks and seek.kind != "link"):
            own = await self.store.made_by(seek.user.id)
            if duplicate := next((old for old in own if _is_duplicate(old, seek)), None):
                return duplicate.id
            check_room(seek, own, self.limits)
        if seek.opponent:
            await self._check_may_meet(seek.user, seek.opponent, seekers)
            self.limits.rebuffs.check((seek.user.id, seek.opponent.id))
        await self.store.add(seek, alongside)
        self.feed.opened(seek, seeker, self.presence.is_online(seek.opponent.id) if seek.opponent else None)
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
        seekers = await self._seekers_of([user.id, seek.user.id])
        await self._check_may_meet(user, seek.user, seekers)
        await self.eligibility.check(user, seekers[user.id], seek.settings)
        await self.walkouts.check(user, seekers[user.id])

    async def _check_may_meet(self, user: User, opponent: User, seekers: dict[int, Seeker]) -> None:
        if opponent.id in seekers[user.id].blocked:
            raise _blocked()
        if seekers[user.id].kept_in or seekers[opponent.id].kept_in:
            await self.eligibility.check_may_meet(user, opponent)

    async def _intact(self, matches: Sequence[Match]) -> list[Match]:
        left = {seek.id for seek in await self.store.many([it.id for m in matches for it in m.claimed])}
        return [match for match in matches if all(seek.id in left for seek in match.claimed)]

    async def _start_games(self, matches: Sequence[Match]) -> None:
        """All or none. They are stored in order of id, so that two nodes never wait for each other."""
        games = sorted(map(_new_game, matches), key=lambda game: game.id)
        withdrawn = await self.starter.start_many(games, claim(matches))
        async for match in paced(matches):
            for used in match.claimed:
                self.feed.closed(used, "accepted", game=match.seek.id)
        for unused in withdrawn:
            self.feed.withdrawn(unused)

    async def _close_all(self, seeks: Iterable[Seek], reason: SeekEnding, cause: Cause) -> None:
        for seek in seeks:
            with suppress(Rejection):  # it has just closed
                await self._close(seek, reason, cause)

    async def _close(self, seek: Seek, reason: SeekEnding, cause: Cause | None = None) -> None:
        # The user of a seek that waits may be away, and is told in the inbox unless they canceled it.
        is_news = seek.expires_at is not None and (reason != "canceled" or cause is not None)
        news = noting_closed(seek, reason, cause, self.time.now()) if is_news else None
        async with self._changing(seek.user), self._closing:
            if not await self.store.remove(seek.id, news):
                raise _gone()
            if seek.opponent and not seek.opponent.bot:  # a bot cannot be pestered, and is often just busy
                self.limits.rebuffs.spend((seek.user.id, seek.opponent.id))
            self.feed.closed(seek, reason, cause=cause)


def _new_game(match: Match) -> NewGame:
    """The game takes over the seek's id, so that an invite link leads to it."""
    seek = match.seek
    seat = secrets.randbelow(2) if seek.seat is None else seek.seat
    return NewGame(
        id=seek.id,
        users=(seek.user, match.opponent) if seat == 0 else (match.opponent, seek.user),
        settings=seek.settings,
        origin=LOBBY_ORIGIN,
        policy=Policy(),
        rematch_of=seek.rematch_of,
    )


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
