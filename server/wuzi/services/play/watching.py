"""Showing a game to whoever asks, and subscribing sockets to it."""

import asyncio
from dataclasses import dataclass, field
from itertools import accumulate

from wuzi import rules
from wuzi.protocol.messages import GameEvent
from wuzi.protocol.views import GameView, OfferView
from wuzi.services.node.hub import Client, Hub, game_topic
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import GameCache
from wuzi.services.play.feed import rematch_topic
from wuzi.services.play.replay import EVENTS_PER_CHARGE, replay
from wuzi.services.play.views import event_messages, game_view
from wuzi.store.event_log import EventLog
from wuzi.store.games import GameStore
from wuzi.store.seeks import SeekStore
from wuzi.system.pacing import paced

MAX_REPLAYED_EVENTS = 200
# Requests for games with more moves or events than this are spaced out, so that moves get in between them.
_LONG_GAME, _SECONDS_APART = 300, 0.015


@dataclass(kw_only=True)
class Watching:
    games: GameCache
    store: GameStore
    log: EventLog
    seeks: SeekStore
    hub: Hub
    limits: Limits
    time: TimeSource
    _long_games: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)

    async def events(self, game_id: str) -> list[rules.Event]:
        return await self.log.read((await self.games.summary(game_id)).id)

    async def view(self, game_id: str) -> GameView:
        game = (await self.games.current(game_id)).game
        await self._space_out(game)
        return await self._view(game_id, game)

    async def watch(
        self, client: Client, game_id: str, after: int | None
    ) -> tuple[list[GameEvent], GameView]:
        """Subscribe, and give the events since `after` and the game as they leave it."""
        topic = game_topic(game_id)
        self.limits.check_watching(client, topic)
        # No await comes between taking the state and subscribing, so no event falls between them.
        live = await self.games.current(game_id)
        game = live.game
        if game.result is None:
            self.hub.subscribe(client, topic)
            live.check_presence()
        if game.seq >= EVENTS_PER_CHARGE:
            self.limits.messages.spend(client.user.id, game.seq // EVENTS_PER_CHARGE)
        await self._space_out(game)
        return await self._missed(game_id, game, after), await self._view(game_id, game)

    async def watch_rematch(self, client: Client, game_id: str) -> str | None:
        """Subscribe to the start of a game's rematch, and give its id if it has started already."""
        topic = rematch_topic((await self.games.summary(game_id)).id)
        self.limits.check_watching(client, topic)
        self.hub.subscribe(client, topic)
        return await self.store.rematch_id(game_id)

    def unwatch(self, client: Client, game_id: str) -> None:
        self.hub.unsubscribe(client, game_topic(game_id))
        self.hub.unsubscribe(client, rematch_topic(game_id))

    async def _space_out(self, game: rules.Game) -> None:
        if max(game.seq, len(game.plies)) > _LONG_GAME:
            async with self._long_games:
                await asyncio.sleep(_SECONDS_APART)

    async def _missed(self, game_id: str, game: rules.Game, after: int | None) -> list[GameEvent]:
        if after is None or not 0 < game.seq - after <= MAX_REPLAYED_EVENTS:
            return []
        events = (await self.log.read(game_id))[: game.seq]
        first = await replay(events[: after + 1])
        states = [each async for each in paced(accumulate(events[after + 1 :], rules.apply, initial=first))]
        changes = (await self.games.summary(game_id)).rating_changes
        return [each async for each in paced(event_messages(game_id, events[after:], states, changes))]

    async def _view(self, game_id: str, game: rules.Game) -> GameView:
        view = game_view(await self.games.summary(game_id), game, self.time.now())
        if game.result is not None:
            offer = await self.seeks.rematch_offer(game_id)
            if offer and offer.seat is not None:
                view.offers.append(OfferView(kind="rematch", seat=rules.other(offer.seat)))
            view.rematch = await self.store.rematch_id(game_id)
        return view
