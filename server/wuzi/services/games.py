"""Every game in play: starting them, finding them, and showing them."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from itertools import accumulate

from wuzi import rules
from wuzi.protocol.errors import Rejection
from wuzi.protocol.messages import GameEvent, GameStarted
from wuzi.protocol.views import GameView, OfferView
from wuzi.rules import Command, Seat, Started
from wuzi.services.hub import Client, game_topic, user_topic
from wuzi.services.limits import Limits
from wuzi.services.live_game import LiveGame, Surroundings
from wuzi.services.presence import GRACE
from wuzi.services.views import event_messages, game_view
from wuzi.store.database import Unavailable
from wuzi.store.games import Summary
from wuzi.store.seeks import SeekStore

logger = logging.getLogger(__name__)

MAX_REPLAYED_EVENTS = 200
_IDLE_SWEEP = 60_000


class Games:
    def __init__(self, around: Surroundings, seeks: SeekStore, limits: Limits) -> None:
        self._around = around
        self._seeks = seeks
        self._limits = limits
        self._live: dict[str, LiveGame] = {}
        self._by_user: dict[int, set[LiveGame]] = {}
        around.presence.listeners.append(self._presence_changed)

    async def start(self) -> None:
        """Pick up the games that were on the clock when the server last stopped."""
        time = self._around.time
        await self._around.heartbeat.load()
        for game_id in await self._around.store.ids_on_the_clock():
            try:
                await self.open(game_id)
            except ValueError:
                logger.exception("Game %s has a damaged log and is left as it is.", game_id)
        await self._around.heartbeat.start(self._settle_all)
        time.call_at(time.now() + GRACE, self._settle_all)
        time.every(_IDLE_SWEEP, self._forget_idle)

    @property
    def in_memory(self) -> list[LiveGame]:
        return list(self._live.values())

    async def give_up_all(self, user_id: int) -> None:
        """Abort, or else resign, each of a user's unfinished games."""
        for summary in await self._around.store.unfinished(user_id):
            live = await self.open(summary.id)
            with suppress(Rejection):  # it has just ended by itself
                await live.command(user_id, None, rules.Abort() if live.game.can_abort else rules.Resign(), 0)

    async def check_not_in_rated_game(self, user_id: int) -> None:
        if any(summary.settings.rated for summary in await self._around.store.unfinished(user_id)):
            raise Rejection("rated_game_running", "The engine cannot help you while you play a rated game.")

    async def create(self, summary: Summary, seek_ids: Collection[str]) -> set[str]:
        """Start a game and tell its players. `GameStore.create` explains the result and the failure."""
        hub, (first, second) = self._around.hub, summary.user_ids
        started = Started(at=summary.started_at, settings=summary.settings, solo=summary.is_solo)
        withdrawn = await self._around.store.create(summary, started, seek_ids)
        live = self._remember(summary, rules.start(started))
        players = [user_topic(first), user_topic(second)]
        for topic in players:
            for client in hub.clients(topic):
                hub.subscribe(client, game_topic(summary.id))
        hub.publish(players, GameStarted(game=game_view(summary, live.game, self._around.time.now())))
        return withdrawn

    async def command(
        self, user_id: int, game_id: str, seat: Seat | None, command: Command, lag: int = 0
    ) -> int:
        return await (await self.open(game_id)).command(user_id, seat, command, lag)

    async def finished(self, client: Client, game_id: str, seat: Seat | None) -> tuple[Summary, Seat, int]:
        """A game that is over, the client's seat in it, and its version."""
        live = await self.open(game_id)
        seat = live.seat_for(client.user.id, seat)
        if live.game.result is None:
            raise Rejection("game_not_over", "A rematch can be offered once the game is over.")
        return await self.summary(game_id), seat, live.game.version

    async def log(self, game_id: str) -> list[rules.Event]:
        return await self._around.log.read((await self.summary(game_id)).id)

    async def view(self, game_id: str) -> GameView:
        return await self._view(game_id, (await self.open(game_id)).game)

    async def watch(
        self, client: Client, game_id: str, after: int | None
    ) -> tuple[list[GameEvent], GameView]:
        """Subscribe, and give the events since `after` and the game as they leave it."""
        topic = game_topic(game_id)
        self._limits.check_watching(client, topic)
        # No await comes between taking the state and subscribing, so no event falls between them.
        game = (await self.open(game_id)).game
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
            return LiveGame(game_id, summary.user_ids, game, self._around)
        return self._remember(summary, game)

    def _remember(self, summary: Summary, game: rules.Game) -> LiveGame:
        # Two requests may have loaded the game side by side. The first to get here wins.
        if summary.id not in self._live:
            live = self._live[summary.id] = LiveGame(summary.id, summary.user_ids, game, self._around)
            for user_id in summary.user_ids:
                self._by_user.setdefault(user_id, set()).add(live)
        return self._live[summary.id]

    async def _forget_idle(self) -> None:
        long_ago = self._around.time.now() - _IDLE_SWEEP
        for live in [
            live for live in self._live.values() if live.is_idle and live.game.updated_at < long_ago
        ]:
            del self._live[live.id]
            for user_id in set(live.user_ids):
                self._by_user[user_id].remove(live)
                if not self._by_user[user_id]:
                    del self._by_user[user_id]

    def _presence_changed(self, user_id: int) -> None:
        for live in self._by_user.get(user_id, ()):
            if not live.is_idle:
                self._around.time.spawn(live.settle)

    async def _settle_all(self) -> None:
        waiting = [live for live in self._live.values() if not live.is_idle]
        outcomes = await asyncio.gather(*(live.settle() for live in waiting), return_exceptions=True)
        for live, outcome in zip(waiting, outcomes, strict=True):
            if isinstance(outcome, Unavailable):
                raise outcome
            if outcome is not None:
                logger.error("Game %s could not be brought up to date.", live.id, exc_info=outcome)
