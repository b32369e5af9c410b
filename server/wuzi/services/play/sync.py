"""Following what other nodes do in this node's games: by the bus, and by polling for what it loses.

Both cover only the games in memory here and the users who are connected here, however large the cluster is.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from wuzi import rules
from wuzi.services.node.bus import Bus
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.hub import game_of
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.batches import for_each, pages
from wuzi.services.play.cache import GameCache
from wuzi.services.play.feed import Committed, GameCreated, GameFeed
from wuzi.services.play.live_game import LiveGame
from wuzi.store.event_log import EventLog
from wuzi.store.game_starts import GameStart, GameStarts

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
        starts: GameStarts,
        log: EventLog,
        bus: Bus,
        presence: Presence,
        heartbeat: Heartbeat,
        time: TimeSource,
    ) -> None:
        self._games = games
        self._feed = feed
        self._starts = starts
        self._log = log
        self._presence = presence
        self._heartbeat = heartbeat
        self._time = time
        self._polled_at = self._started_at = time.now()
        self._was_alone, self._has_lost_messages = True, False
        # Games whose subscriptions have just taken effect, and whether their logs are being looked at.
        self._newly_followed: set[str] = set()
        self._is_checking = False
        bus.on_connect(self._note_loss)
        bus.on_subscribed(self._on_subscribed)
        bus.listen(GameCreated, self._on_created)
        bus.listen(Committed, self._on_committed)

    def start(self) -> None:
        self._time.every(_POLL_OFTEN, self._poll)

    def _note_loss(self) -> None:
        self._has_lost_messages = True

    def _on_subscribed(self, topic: str) -> None:
        """Another node may have committed since the game was read or announced, and before this."""
        live = self._games.get(game_of(topic) or "")
        # The node that starts a game has subscribed before it tells any other.
        if live and live.keeper != self._heartbeat.node:
            self._newly_followed.add(live.id)
            if not self._is_checking:
                self._is_checking = True
                self._time.spawn(self._check_newly_followed)

    async def _check_newly_followed(self) -> None:
        try:
            while self._newly_followed:
                game_ids, self._newly_followed = self._newly_followed, set()
                await self._read_new_events([*filter(None, map(self._games.get, game_ids))])
        finally:
            self._is_checking = False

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
        is_cut_off = self._heartbeat.is_cut_off
        has_lost_messages = is_cut_off or self._has_lost_messages
        if has_lost_messages or now - self._polled_at >= _POLL_SELDOM:
            self._has_lost_messages = is_cut_off  # so that one more poll follows the silence
            await self._read_new_events(self._games.in_memory)
            since = max(self._started_at, now - _ANNOUNCE_WITHIN, self._polled_at - 2 * _POLL_SELDOM)
            await self._announce_missed_games(since, to_latecomers=has_lost_messages)
            self._polled_at, self._was_alone = now, is_alone

    async def _read_new_events(self, games: Sequence[LiveGame]) -> None:
        for page in pages(games):
            keepers = [live.keeper for live in page]
            heads = await self._log.heads([live.id for live in page])
            for live, keeper in zip(page, keepers, strict=True):
                if live.keeper == keeper != heads[live.id].keeper and heads[live.id].keeper:
                    live.set_keeper(heads[live.id].keeper)
            await for_each([live for live in page if heads[live.id].seq > live.game.seq], LiveGame.refresh)

    async def _announce_missed_games(self, since: int, *, to_latecomers: bool) -> None:
        """A player who came after the start, perhaps from a node that announced it, has it in their lobby.

        One who came while it was being stored has not, and needs this if the bus has lost messages.
        """
        user_ids = self._presence.here_since.keys()
        for start in await self._starts.since(since, user_ids) if user_ids else ():
            is_news = self._has_player_here(start.user_ids) if to_latecomers else self._had_player_here(start)
            if is_news and self._feed.reserve_announcement(start.id):
                summary = await self._games.summary(start.id)
                self._feed.announce(summary, (await self._games.open(start.id)).game)

    def _had_player_here(self, start: GameStart) -> bool:
        return any(self._presence.here_since.get(id, start.at) < start.at for id in start.user_ids)

    def _has_player_here(self, user_ids: tuple[int, int]) -> bool:
        return any(map(self._presence.is_here, user_ids))
