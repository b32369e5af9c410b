"""What is going on now: who is online, and games to watch."""

import asyncio
import heapq
from dataclasses import replace
from itertools import chain, islice

from wuzi.protocol.rest import Activity
from wuzi.services.accounts.views import user_view
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import GameCache
from wuzi.services.play.live_game import LiveGame
from wuzi.services.play.views import summary_view
from wuzi.store.games import GameStore

MAX_USERS, MAX_GAMES = 40, 6
# Every open lobby asks, so one answer serves them all for this long.
_FRESH_FOR = 3000
_ACTIVE_WITHIN = 10 * 60_000
_LIVELY_WITHIN = 2 * 60_000


class ActivityList:
    def __init__(
        self,
        *,
        games: GameCache,
        store: GameStore,
        presence: Presence,
        heartbeat: Heartbeat,
        time: TimeSource,
    ) -> None:
        self._games = games
        self._store = store
        self._presence = presence
        self._heartbeat = heartbeat
        self._time = time
        self._latest = Activity(online=0, users=[], games=[])
        self._made_at = 0
        self._compiling = asyncio.Lock()

    async def current(self) -> Activity:
        async with self._compiling:
            if self._time.now() - self._made_at >= _FRESH_FOR:
                self._latest = await self._compile(self._time.now())
                # Counted from the end, or on a slow database each caller in the queue would compile again.
                self._made_at = self._time.now()
        return self._latest

    async def _compile(self, now: int) -> Activity:
        active = self._active(now)
        # Other nodes' games fill a short list. A node hears every move of a game that it has opened.
        if len(active) < MAX_GAMES and not self._heartbeat.is_alone:
            latest = await self._store.started_since(0, 2 * MAX_GAMES, with_slow=False)
            await self._games.open_many([summary.id for summary in latest])
            active = self._active(now)
        games = []
        for live in heapq.nlargest(MAX_GAMES, active, lambda live: _interest(live, now)):
            summary = await self._games.summary(live.id)
            games.append(
                summary_view(replace(summary, moves=tuple(live.game.moves), black_seat=live.game.black_seat))
            )
        users = self._presence.online_users()
        registered_first = chain((it for it in users if not it.guest), (it for it in users if it.guest))
        listed = [*map(user_view, islice(registered_first, MAX_USERS))]
        return Activity(online=len(users), users=listed, games=games)

    def _active(self, now: int) -> list[LiveGame]:
        return [
            live
            for live in self._games.in_memory
            if live.game.plies
            and live.game.result is None
            and not live.game.is_slow
            and now - live.game.updated_at < _ACTIVE_WITHIN
        ]


def _interest(live: LiveGame, now: int) -> tuple[bool, bool, bool, int, str]:
    """A game that is moving comes first, then a rated one, one between two people, and stronger players.

    The id keeps the order from jumping about.
    """
    game = live.game
    weaker = min(rating or 0 for rating in live.ratings)
    return now - game.updated_at < _LIVELY_WITHIN, game.settings.rated, not game.solo, weaker, live.id
