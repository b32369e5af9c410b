"""Removing old data, and ending games that a player can never return to, every hour."""

import logging
from contextlib import suppress
from dataclasses import dataclass

from wuzi.protocol.errors import Rejection
from wuzi.rules import Refusal
from wuzi.services.lobby.walkouts import REMEMBERED_FOR
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import GameCache
from wuzi.store.cleanup import CleanupStore, StrandedGame

logger = logging.getLogger(__name__)

_MINUTE = 60_000
_HOUR = 60 * _MINUTE
_DAY = 24 * _HOUR

REVIEW_DAYS, MAX_REVIEWS = 90, 20_000
MAX_GAMES_ENDED = 1000
REPORT_DAYS, HELD_NAME_DAYS = 180, 365


@dataclass(kw_only=True)
class Cleanup:
    store: CleanupStore
    games: GameCache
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
            long_ago = now - self.guest_days * _DAY
            await self.store.idle_guests(long_ago, online)
            await self.store.dropped_puzzles()
            await self.store.old_chat(now - self.chat_days * _DAY)
            await self.store.expired_tokens(now)
            await self.store.old_reviews(now - REVIEW_DAYS * _DAY, MAX_REVIEWS)
            await self.store.old_reports(now - REPORT_DAYS * _DAY)
            await self.store.held_names(now - HELD_NAME_DAYS * _DAY)
            await self.store.lapsed_sanctions(now, now - REMEMBERED_FOR)
            for game in await self.store.stranded_games(long_ago, now, MAX_GAMES_ENDED):
                if online.isdisjoint(game.gone):  # a socket may outlive its token
                    await self._end(game)

    async def _end(self, stranded: StrandedGame) -> None:
        """The guest gives up, as on deleting an account. If nobody else is left, there is no winner."""
        try:
            with suppress(Rejection, Refusal):  # it has just ended by itself
                live = await self.games.open(stranded.id)
                if live.game.solo or len(stranded.gone) == 2:
                    await live.call_off()
                else:
                    (guest_id,) = stranded.gone
                    await live.give_up(guest_id)
        except (ValueError, LookupError):
            logger.warning("A game has a damaged log and is left as it is.", extra={"game": stranded.id})
