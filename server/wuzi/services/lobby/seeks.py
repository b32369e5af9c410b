"""From seeks to games: opening, accepting, pairing and expiring them."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from wuzi.players.levels import level_near
from wuzi.protocol.errors import Rejection
from wuzi.protocol.messages import SeekEnding
from wuzi.rules import Settings
from wuzi.services.computer.seats import Computer
from wuzi.services.lobby.feed import SeekBoard, audience
from wuzi.services.lobby.pairing import best_pair
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.hub import LOBBY, user_topic
from wuzi.services.node.limits import Limits, over_cap
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import Games
from wuzi.services.play.fair_play import check_fair
from wuzi.store.chat import SocialStore
from wuzi.store.db.database import Conflict
from wuzi.store.db.rows import User
from wuzi.store.games import GameStore, Player, Summary
from wuzi.store.ratings import RatingStore
from wuzi.store.seeks import Seek, SeekStore

SEEK_LIFETIME = 24 * 60 * 60 * 1000
FALLBACK_WAIT = 20_000
_SWEEP = 1000


@dataclass(kw_only=True)
class Matchmaker:
    time: TimeSource
    board: SeekBoard
    presence: Presence
    heartbeat: Heartbeat
    limits: Limits
    games: Games
    computer: Computer
    seek_store: SeekStore
    game_store: GameStore
    rating_store: RatingStore
    social_store: SocialStore
    # The database settles who gets a seek. Callers hold this so that clients are told in the same order.
    lock: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)

    def start(self) -> None:
        self.time.every(_SWEEP, self._sweep)

    async def check_can_play(self, user: User, settings: Settings, *, against_computer: bool = False) -> None:
        if settings.rated and user.guest:
            raise Rejection("account_required", "Rated games are for registered users.")
        unfinished = await self.game_store.unfinished(user.id)
        if len(unfinished) >= self.limits.games:
            raise over_cap(
                "too_many_games", f"Finish one of your {self.limits.games} unfinished games first."
            )
        if against_computer:
            self.computer.check_games(unfinished)
            if settings.setup:  # the computer's first move would be a hint
                await check_fair(self.games, user.id, settings.size, settings.setup)

    async def open(self, seek: Seek) -> str:
        if seek.opponent and (seek.opponent.id == seek.user.id or seek.opponent.is_computer):
            await self._start(seek, seek.opponent, claimed=[])
            return seek.id
        visible = await self.seek_store.visible_to(seek.user.id)
        own = [other_seek for other_seek in visible if other_seek.user.id == seek.user.id]
        if twin := next((old for old in own if _same_request(old, seek)), None):
            return twin.id
        if len(own) >= self.limits.seeks:
            raise over_cap(
                "too_many_seeks", f"You may have {self.limits.seeks} seeks open. Cancel one first."
            )
        foes = await self.social_store.foes_of(seek.user.id)
        if seek.opponent:
            if seek.opponent.id in foes:
                raise _blocked()
            self.limits.rebuffs.check((seek.user.id, seek.opponent.id))
        await self.seek_store.add(seek)
        self.board.opened(seek, foes)
        if seek.kind == "anyone":
            await self._pair([*visible, seek])
        return seek.id

    async def accept(self, user: User, seek: Seek) -> None:
        if seek.user.id == user.id:
            raise Rejection("own_seek", "You cannot accept your own seek.")
        if not seek.welcomes(user):
            raise Rejection("no_bots", "That player has not asked to meet bots.")
        if not self.presence.is_online(seek.user.id):
            if seek.kind == "anyone":
                raise gone()
            if seek.settings.clock:  # the game would only be aborted, and the invitation used up
                raise Rejection(
                    "opponent_offline", "A timed game can start only while both players are online."
                )
        if user.id in await self.social_store.foes_of(seek.user.id):
            raise _blocked()
        await self.check_can_play(user, seek.settings)
        try:
            await self._start(seek, user, claimed=[seek])
        except Conflict:
            raise gone() from None

    async def _pair(self, seeks: list[Seek]) -> None:
        """Pair people with each other, and give the computer to those who have waited long enough."""
        pool = [seek for seek in seeks if seek.kind == "anyone" and self.presence.is_online(seek.user.id)]
        feuds = await self.social_store.feuds([seek.user.id for seek in pool])
        while pair := best_pair(pool, feuds, self.time.now()):
            first, second = pair if pair[0].seat is not None else pair[::-1]
            with suppress(Conflict):
                await self._start(first, second.user, claimed=[first, second])
            pool = [seek for seek in pool if seek.user.id not in (first.user.id, second.user.id)]
        for seek in pool:
            if (
                seek.computer_fallback
                and self.computer.levels
                and self.time.now() >= seek.created_at + FALLBACK_WAIT
            ):
                casual = replace(seek, settings=replace(seek.settings, rated=False))
                with suppress(Conflict):  # the user's other seek has just got it
                    await self._start(
                        casual, self.computer.at_level(level_near(seek.rating.rating)), claimed=[seek]
                    )

    async def _start(self, seek: Seek, opponent: User, *, claimed: list[Seek]) -> None:
        """Start the game that `seek` asks for. It takes over the seek's id, so an invite link leads to it."""
        owner, joiner = [await self._player(user, seek.settings) for user in (seek.user, opponent)]
        seat = secrets.randbelow(2) if seek.seat is None else seek.seat
        summary = Summary(
            id=seek.id,
            settings=seek.settings,
            players=(owner, joiner) if seat == 0 else (joiner, owner),
            started_at=self.time.now(),
            rematch_of=seek.rematch_of,
        )
        withdrawn = await self.games.create(summary, [used.id for used in claimed])
        for used in claimed:
            self.board.closed(used.id, audience(used), "accepted")
        for seek_id in withdrawn:
            self.board.closed(seek_id, [LOBBY, *map(user_topic, summary.user_ids)], "canceled")

    async def _player(self, user: User, settings: Settings) -> Player:
        if user.guest or user.is_computer:
            return Player(user, None)
        return Player(
            user, round((await self.rating_store.current(user.id, settings.rule, self.time.now())).rating)
        )

    async def close(self, seek: Seek, reason: SeekEnding) -> None:
        if not await self.seek_store.remove(seek.id):
            raise gone()
        if seek.opponent and not seek.opponent.bot:  # a bot cannot be pestered, and is often just busy
            self.limits.rebuffs.spend((seek.user.id, seek.opponent.id))
        self.board.closed(seek.id, audience(seek), reason)

    async def _sweep(self) -> None:
        """Drop seeks that are old or whose owners have gone, and pair those whose windows have met."""
        too_old = self.time.now() - SEEK_LIFETIME
        async with self.lock:
            seeks, waiting = (
                await self.board.reconcile(partial(self.seek_store.waiting, links_before=too_old)),
                [],
            )
            for seek in seeks if self.heartbeat.is_leader else ():
                if seek.created_at < too_old or self.presence.is_gone(seek.user.id):
                    with suppress(Rejection):
                        await self.close(seek, "expired")
                else:
                    waiting.append(seek)
            await self._pair(waiting)


def _same_request(old: Seek, new: Seek) -> bool:
    """Asking twice changes nothing, except that each invite link is for a different friend."""
    terms = [
        (
            seek.kind,
            seek.settings,
            seek.seat,
            seek.opponent,
            seek.rematch_of,
            seek.computer_fallback,
            seek.bots,
        )
        for seek in (old, new)
    ]
    return new.kind != "link" and terms[0] == terms[1]


def _blocked() -> Rejection:
    return Rejection("blocked", "You and that user cannot play each other.")


def gone() -> Rejection:
    return Rejection("seek_not_found", "That seek has been taken, was withdrawn, or never existed.")
