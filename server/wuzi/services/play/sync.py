"""Following the games that other nodes start and play: by the bus, and by polling for what it loses."""

from dataclasses import replace
from functools import partial

from wuzi import rules
from wuzi.services.node.bus import Bus
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.batches import PAGE, for_each, pages
from wuzi.services.play.cache import GameCache
from wuzi.services.play.feed import Committed, GameCreated, GameFeed
from wuzi.services.play.live_game import LiveGame
from wuzi.store.event_log import EventLog
from wuzi.store.games import GameStore

# The log is polled often while some node cannot be heard. Otherwise it is polled only for the rare event
# whose node died between committing it and publishing it.
_POLL_OFTEN, _POLL_SELDOM = 250, 2000
# A game is announced if it started this recently. Later, its players find it in their lobby.
_ANNOUNCE_WITHIN = 20_000


class ClusterSync:
    def __init__(
        self,
        *,
        games: GameCache,
        feed: GameFeed,
        store: GameStore,
        log: EventLog,
        bus: Bus,
        presence: Presence,
        heartbeat: Heartbeat,
        time: TimeSource,
    ) -> None:
        self._games = games
        self._feed = feed
        self._store = store
        self._log = log
        self._presence = presence
        self._heartbeat = heartbeat
        self._time = time
        self._polled_at = self._started_at = time.now()
        self._was_alone = True
        bus.listen(GameCreated, self._on_created)
        bus.listen(Committed, self._on_committed)

    def start(self) -> None:
        self._time.every(_POLL_OFTEN, self._poll)

    def _on_created(self, created: GameCreated, _node: str) -> None:
        summary = created.summary
        if self._feed.reserve_announcement(summary.id) and self._has_player_here(summary.user_ids):
            self._feed.announce(summary, self._games.add(summary, rules.replay(created.events)).game)

    def _on_committed(self, committed: Committed, _node: str) -> None:
        if live := self._games.get(committed.game_id):
            live.receive(committed)
        elif isinstance(committed.events[-1], rules.Ended) and self._has_player_here(committed.user_ids):
            self._time.spawn(partial(self._publish_end, committed))

    async def _publish_end(self, committed: Committed) -> None:
        """For players on this node who are not watching the game."""
        game = (await self._games.open(committed.game_id)).game
        self._feed.publish(replace(committed, after=game.seq - 1, events=committed.events[-1:]), [game])

    async def _poll(self) -> None:
        now, is_alone = self._time.now(), self._heartbeat.is_alone
        # One more poll follows the last other node's going, for what it committed just before.
        if is_alone and self._was_alone:
            return
        if now - self._polled_at >= _POLL_SELDOM or self._heartbeat.is_cut_off:
            await self._read_new_events()
            await self._announce_missed_games(
                max(self._started_at, now - _ANNOUNCE_WITHIN, self._polled_at - 2 * _POLL_SELDOM)
            )
            self._polled_at, self._was_alone = now, is_alone

    async def _read_new_events(self) -> None:
        for page in pages(self._games.in_memory):
            keepers = [live.keeper for live in page]
            heads = await self._log.heads([live.id for live in page])
            for live, keeper in zip(page, keepers, strict=True):
                if live.keeper == keeper != heads[live.id].keeper and heads[live.id].keeper:
                    live.set_keeper(heads[live.id].keeper)
            await for_each([live for live in page if heads[live.id].seq > live.game.seq], LiveGame.refresh)

    async def _announce_missed_games(self, since: int) -> None:
        for summary in await self._store.started_since(since, 10 * PAGE):
            if self._has_player_here(summary.user_ids) and self._feed.reserve_announcement(summary.id):
                self._feed.announce(summary, (await self._games.open(summary.id)).game)

    def _has_player_here(self, user_ids: tuple[int, int]) -> bool:
        return any(map(self._presence.is_here, user_ids))
