"""Every game in play: starting them, finding them, and showing them."""

import logging
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate

from wuzi import rules
from wuzi.protocol.errors import Rejection
from wuzi.protocol.messages import GameEvent, GameStarted
from wuzi.protocol.views import GameView, OfferView
from wuzi.rules import Command, Ended, Seat, Started
from wuzi.services.node.hub import Client, game_topic, user_topic
from wuzi.services.node.limits import Limits
from wuzi.services.play.live_game import Committed, LiveGame, Surroundings
from wuzi.services.play.views import event_messages, game_view
from wuzi.store.event_log import read_event
from wuzi.store.games import Summary
from wuzi.store.seeks import SeekStore

logger = logging.getLogger(__name__)

MAX_REPLAYED_EVENTS = 200
_IDLE_SWEEP = 60_000


@dataclass(frozen=True, slots=True)
class Begun:
    summary: Summary


class Games:
    def __init__(self, around: Surroundings, seeks: SeekStore, limits: Limits) -> None:
        self._around = around
        self._seeks = seeks
        self._limits = limits
        self._live: dict[str, LiveGame] = {}
        self._by_user: dict[int, set[LiveGame]] = {}
        self._announced: dict[str, int] = {}
        around.presence.listeners.append(self._presence_changed)
        around.observers.append(self._forget_if_over)
        around.bus.listen(Begun, lambda news, _: self._hear_begun(news.summary))
        around.bus.listen(Committed, self._hear_committed)

    def start(self) -> None:
        self._around.time.every(_IDLE_SWEEP, self._forget_idle)

    @property
    def in_memory(self) -> list[LiveGame]:
        return list(self._live.values())

    async def give_up_all(self, user_id: int) -> None:
        """Abort, or else resign, each of a user's unfinished games."""
        for summary in await self._around.store.unfinished(user_id):
            live = await self.open(summary.id)
            with suppress(Rejection):  # it has just ended by itself
                await live.command(user_id, None, rules.Abort() if live.game.can_abort else rules.Resign(), 0)

    async def rated_game_of(self, user_id: int) -> Summary | None:
        return next(
            (game for game in await self._around.store.unfinished(user_id) if game.settings.rated), None
        )

    async def create(self, summary: Summary, seek_ids: Collection[str]) -> set[str]:
        """Start a game and tell its players. `GameStore.create` explains the result and the failure."""
        summary = replace(summary, keeper=self._around.heartbeat.node if summary.settings.clock else None)
        self._note_announced(summary.id)
        try:
            withdrawn = await self._around.store.create(summary, _first_event(summary), seek_ids)
        except BaseException:
            self._announced.pop(summary.id, None)
            raise
        self._around.bus.send(Begun(summary))
        self._announce(summary, self._remember(summary, rules.start(_first_event(summary))))
        return withdrawn

    async def announce_missed(self, summary: Summary) -> None:
        """Tell this node's players of a game that another started, unless they know."""
        if summary.id not in self._announced and any(map(self._around.presence.is_here, summary.user_ids)):
            self._note_announced(summary.id)
            self._announce(summary, await self.open(summary.id))

    async def command(
        self, user_id: int, game_id: str, seat: Seat | None, command: Command, lag: int = 0
    ) -> int:
        return await (await self.open(game_id)).command(user_id, seat, command, lag)

    async def finished(self, client: Client, game_id: str, seat: Seat | None) -> tuple[Summary, Seat, int]:
        """A game that is over, the client's seat in it, and its version."""
        live = await self.current(game_id)
        seat = live.seat_for(client.user.id, seat)
        if live.game.result is None:
            raise Rejection("game_not_over", "A rematch can be offered once the game is over.")
        return await self.summary(game_id), seat, live.game.version

    async def log(self, game_id: str) -> list[rules.Event]:
        return await self._around.log.read((await self.summary(game_id)).id)

    async def view(self, game_id: str) -> GameView:
        return await self._view(game_id, (await self.current(game_id)).game)

    async def watch(
        self, client: Client, game_id: str, after: int | None
    ) -> tuple[list[GameEvent], GameView]:
        """Subscribe, and give the events since `after` and the game as they leave it."""
        topic = game_topic(game_id)
        self._limits.check_watching(client, topic)
        # No await comes between taking the state and subscribing, so no event falls between them.
        game = (await self.current(game_id)).game
        if game.result is None:
            self._around.hub.subscribe(client, topic)
        missed = []
        if after is not None and 0 < game.seq - after <= MAX_REPLAYED_EVENTS:
            events = (await self._around.log.read(game_id))[: game.seq]
            states = list(accumulate(events[1:], rules.apply, initial=rules.replay(events[:1])))
            changes = (await self.summary(game_id)).rating_changes
            missed = list(event_messages(game_id, events[after:], states[after:], changes))
        return missed, await self._view(game_id, game)

    def unwatch(self, client: Client, game_id: str) -> None:
        self._around.hub.unsubscribe(client, game_topic(game_id))

    async def _view(self, game_id: str, game: rules.Game) -> GameView:
        # The row is read afresh because a guest who registers changes their name.
        view = game_view(await self.summary(game_id), game, self._around.time.now())
        if game.result is not None:
            offer = await self._seeks.rematch_offer(game_id)
            if offer and offer.seat is not None:
                view.offers.append(OfferView(kind="rematch", seat=rules.other(offer.seat)))
            view.rematch = await self._around.store.rematch_id(game_id)
        return view

    async def summary(self, game_id: str) -> Summary:
        summary = await self._around.store.get(game_id)
        if summary is None:
            raise Rejection("game_not_found", "There is no game with that id.")
        return summary

    async def open(self, game_id: str) -> LiveGame:
        if live := self._live.get(game_id):
            return live
        summary = await self.summary(game_id)
        game = rules.replay(await self._around.log.read(game_id))
        if game.result is not None:
            return LiveGame(summary, game, self._around)
        live = self._remember(summary, game)
        await live.refresh()  # the game may have gone on, or even ended, while it was being read
        return live

    async def current(self, game_id: str) -> LiveGame:
        """The game with all that other nodes have committed."""
        live = self._live.get(game_id)
        if live and not self._around.heartbeat.is_alone:
            await live.refresh()
        return live or await self.open(game_id)

    async def open_many(self, game_ids: Collection[str]) -> list[LiveGame]:
        missing = [game_id for game_id in game_ids if game_id not in self._live]
        logs = await self._around.log.read_many(missing)
        for summary in await self._around.store.many(missing):
            try:
                if summary.result is None:
                    self._remember(summary, rules.replay(read_event(event) for _, event in logs[summary.id]))
            except (ValueError, LookupError):
                logger.exception("A game has a damaged log and is left as it is.", extra={"game": summary.id})
        return [self._live[game_id] for game_id in game_ids if game_id in self._live]

    def _remember(self, summary: Summary, game: rules.Game) -> LiveGame:
        # Two requests may have loaded the game side by side. The first to get here wins.
        if live := self._live.get(summary.id):
            return live
        live = self._live[summary.id] = LiveGame(summary, game, self._around)
        for user_id in summary.user_ids:
            self._by_user.setdefault(user_id, set()).add(live)
        live.entrust(summary.keeper)
        return live

    def _announce(self, summary: Summary, live: LiveGame) -> None:
        hub, players = self._around.hub, [user_topic(user_id) for user_id in summary.user_ids]
        for topic in () if live.game.result else players:
            for client in hub.clients(topic):
                hub.subscribe(client, game_topic(summary.id))
        hub.publish(players, GameStarted(game=game_view(summary, live.game, self._around.time.now())))

    def _note_announced(self, game_id: str) -> None:
        if not self._around.heartbeat.is_alone:
            self._announced[game_id] = self._around.time.now()

    def _hear_begun(self, summary: Summary) -> None:
        if summary.id not in self._announced:
            self._note_announced(summary.id)
            if any(map(self._around.presence.is_here, summary.user_ids)):
                self._announce(summary, self._remember(summary, rules.start(_first_event(summary))))

    def _hear_committed(self, news: Committed, _node: str) -> None:
        if live := self._live.get(news.game_id):
            live.hear(news)
        elif isinstance(news.events[-1], Ended) and any(map(self._around.presence.is_here, news.user_ids)):
            self._around.time.spawn(partial(self._tell_of_ending, news))

    async def _tell_of_ending(self, news: Committed) -> None:
        game = (await self.open(news.game_id)).game
        for message in event_messages(news.game_id, news.events[-1:], [game], news.changes):
            self._around.hub.publish(map(user_topic, news.user_ids), message)

    def _forget_if_over(self, live: LiveGame) -> None:
        if live.game.result is not None and self._live.get(live.id) is live:
            self._forget(live)

    async def _forget_idle(self) -> None:
        long_ago = self._around.time.now() - _IDLE_SWEEP
        self._announced = {game_id: at for game_id, at in self._announced.items() if at > long_ago}
        for live in self.in_memory:
            is_watched = self._around.hub.has_clients(game_topic(live.id))
            if live.is_idle and not is_watched and live.game.updated_at < long_ago:
                self._forget(live)

    def _forget(self, live: LiveGame) -> None:
        del self._live[live.id]
        for user_id in set(live.user_ids):
            self._by_user[user_id].remove(live)
            if not self._by_user[user_id]:
                del self._by_user[user_id]

    def _presence_changed(self, user_id: int | None) -> None:
        presence = self._around.presence
        for live in self.in_memory if user_id is None else self._by_user.get(user_id, ()):
            has_news = any(
                presence.is_gone(player) if away is None else presence.is_online(player)
                for player, away in zip(live.user_ids, live.game.away_since, strict=True)
            )
            if has_news and not live.is_idle:
                self._around.time.spawn(live.settle)


def _first_event(summary: Summary) -> Started:
    return Started(at=summary.started_at, settings=summary.settings, solo=summary.is_solo)
