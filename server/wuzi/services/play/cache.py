"""The games that this node holds in memory."""

import logging
from collections import OrderedDict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from wuzi import rules
from wuzi.protocol.errors import Rejection
from wuzi.services.node.heartbeat import GAP, Heartbeat
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import TimeSource
from wuzi.services.node.unanswered import Unanswered
from wuzi.services.play.absences import Absences
from wuzi.services.play.feed import GameFeed
from wuzi.services.play.live_game import LiveGame, Observer, seats_of
from wuzi.services.play.replay import replay
from wuzi.store.db.rows import User
from wuzi.store.event_log import EventLog, read_event
from wuzi.store.games import GameStore, Summary
from wuzi.store.turns import turn_of
from wuzi.system.pacing import gently, paced

logger = logging.getLogger(__name__)

_IDLE_FOR = 60_000
_MAX_FINISHED = 256


class GameCache:
    def __init__(
        self,
        *,
        store: GameStore,
        log: EventLog,
        feed: GameFeed,
        presence: Presence,
        unanswered: Unanswered,
        heartbeat: Heartbeat,
        time: TimeSource,
        observers: Sequence[Observer],
    ) -> None:
        self._store = store
        self._log = log
        self._feed = feed
        self._heartbeat = heartbeat
        self._time = time
        self._new_live_game = partial(
            LiveGame,
            log=log,
            feed=feed,
            absences=Absences(presence=presence, feed=feed, time=time),
            unanswered=unanswered,
            heartbeat=heartbeat,
            time=time,
            observers=(*observers, self._remove_if_over),
        )
        self._live: dict[str, LiveGame] = {}
        self._by_user: dict[int, set[LiveGame]] = {}
        # The finished games that were opened last, which saves replaying their logs.
        self._finished = OrderedDict[str, rules.Game]()
        # The games that `open_many` has found to have a log that cannot be read.
        self.damaged = set[str]()
        presence.listen(self._on_presence_changed)

    def start(self) -> None:
        self._time.every(_IDLE_FOR, self._evict_idle)

    @property
    def in_memory(self) -> list[LiveGame]:
        return list(self._live.values())

    @property
    def is_stalled(self) -> bool:
        """Whether some game has been waiting too long for a commit."""
        long_ago = self._time.now() - GAP
        return any(live.saving_since and live.saving_since < long_ago for live in self._live.values())

    def get(self, game_id: str) -> LiveGame | None:
        return self._live.get(game_id)

    def add(self, summary: Summary, game: rules.Game) -> LiveGame:
        # Two requests may have loaded the game side by side. The first to get here wins.
        if live := self._live.get(summary.id):
            return live
        live = self._new_live_game(summary, game)
        self.damaged.discard(summary.id)
        self._insert(live)
        live.set_keeper(summary.keeper)
        return live

    async def summary(self, game_id: str) -> Summary:
        """The game's row, read afresh, since its players' names can change."""
        summary = await self._store.get(game_id)
        if summary is None:
            raise Rejection("game_not_found", "There is no game with that id.")
        return summary

    async def open(self, game_id: str) -> LiveGame:
        """The game from memory, or else from its log."""
        return self._live.get(game_id) or await self._load(await self.summary(game_id))

    async def open_to_play(self, game_id: str, user_id: int) -> LiveGame:
        """Somebody else's game is refused without reading its log."""
        if (live := self._live.get(game_id)) and user_id in live.user_ids:
            return live
        summary = await self.summary(game_id)
        seats_of(summary.user_ids, user_id, None)
        self._reseat(summary)  # the user may have signed in on another node a moment ago
        return self._live.get(game_id) or await self._load(summary)

    async def reseat(self, guest_id: int) -> None:
        """Read again who plays a guest's games, which they may have taken along to an account."""
        if game_ids := [live.id for live in self._by_user.get(guest_id, ())]:
            for summary in await self._store.many(game_ids):
                self._reseat(summary)

    def _reseat(self, summary: Summary) -> None:
        if (live := self._live.get(summary.id)) and live.user_ids != summary.user_ids:
            self._remove(live)
            live.reseat(summary)
            self._insert(live)

    async def _load(self, summary: Summary) -> LiveGame:
        game = self._finished.get(summary.id) or await replay(await self._log.read(summary.id))
        if game.result is not None:
            self._remember_finished(summary.id, game)
            return self._new_live_game(summary, game)
        live = self.add(summary, game)
        await self._refresh(live)  # the game may have gone on, or even ended, while it was being read
        return live

    async def _refresh(self, live: LiveGame) -> None:
        if await self._log.has_more(live.id, live.game.seq):
            await live.refresh()

    async def current(self, game_id: str) -> LiveGame:
        """The game with all that other nodes have committed, and a slow one with its refunds."""
        live = self._live.get(game_id)
        if live and not self._heartbeat.is_alone:
            await self._refresh(live)
        live = live or await self.open(game_id)
        await live.refund_outages()
        return live

    async def open_many(self, game_ids: Collection[str]) -> list[LiveGame]:
        """Those of the games that are unfinished."""
        missing = [game_id for game_id in game_ids if game_id not in self._live]
        if missing:
            await self._load_many(missing)
        return [self._live[game_id] for game_id in game_ids if game_id in self._live]

    async def _load_many(self, game_ids: list[str]) -> None:
        logs = await self._log.read_many(game_ids)
        async for summary in paced(await self._store.many(game_ids)):
            try:
                if summary.result is None:
                    self.add(summary, await replay([read_event(event) for _, event in logs[summary.id]]))
            except (ValueError, LookupError):
                logger.exception("A game has a damaged log and is left as it is.", extra={"game": summary.id})
                self.damaged.add(summary.id)

    async def unfinished_of(self, user_id: int, *, in_brief: bool = False) -> list[Summary]:
        """With whose turn it is. An untimed game from before turns were stored has that only in its log."""
        found = await (self._store.unfinished_in_brief if in_brief else self._store.unfinished)(user_id)
        old = [it.id for it in found if not (it.turn or it.keeper or it.is_solo)]
        turns = {live.id: turn_of(live.game) for live in await self.open_many(old)} if old else {}
        return [replace(it, turn=turns[it.id]) if it.id in turns else it for it in found]

    async def give_up_all(self, user: User) -> None:
        for summary in await self._store.unfinished(user.id):
            with suppress(Rejection):  # it has just ended by itself
                await (await self.open(summary.id)).give_up(user.id)

    def _remove_if_over(self, live: LiveGame) -> None:
        if live.game.result is not None and self._live.get(live.id) is live:
            self._remove(live)
            self._remember_finished(live.id, live.game)

    def _remember_finished(self, game_id: str, game: rules.Game) -> None:
        self._finished[game_id] = game
        self._finished.move_to_end(game_id)
        if len(self._finished) > _MAX_FINISHED:
            self._finished.popitem(last=False)

    async def _evict_idle(self) -> None:
        long_ago = self._time.now() - _IDLE_FOR
        async for live in paced(self.in_memory):
            is_unused = live.is_idle and not self._feed.is_watched(live.id)
            if is_unused and live.game.updated_at < long_ago and self._live.get(live.id) is live:
                self._remove(live)
                live.evict()

    def _insert(self, live: LiveGame) -> None:
        self._live[live.id] = live
        self._feed.follow(live.id)
        for user_id in live.user_ids:
            self._by_user.setdefault(user_id, set()).add(live)

    def _remove(self, live: LiveGame) -> None:
        del self._live[live.id]
        self._feed.unfollow(live.id)
        for user_id in set(live.user_ids):
            self._by_user[user_id].remove(live)
            if not self._by_user[user_id]:
                del self._by_user[user_id]

    def _on_presence_changed(self, user_id: int | None) -> None:
        if user_id is None:
            self._time.spawn(self._check_all_presence)
        else:
            for live in self._by_user.get(user_id, ()):
                live.check_presence()

    async def _check_all_presence(self) -> None:
        """Gently, since thousands of games may each have something to commit."""
        async for live in gently(self.in_memory):
            live.check_presence()
