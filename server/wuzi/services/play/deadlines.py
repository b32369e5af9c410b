"""Ending the slow games whose days have run out. They have no keeper and no timer."""

from dataclasses import dataclass

from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.batches import for_each
from wuzi.services.play.cache import GameCache
from wuzi.services.play.live_game import LiveGame
from wuzi.store.event_log import MAX_ENDINGS
from wuzi.store.turns import TurnStore

SWEEP_EVERY = 5000


@dataclass(kw_only=True)
class Deadlines:
    """The leading node sweeps. Each game is judged by its own log, so it ends once even if two nodes lead."""

    games: GameCache
    store: TurnStore
    heartbeat: Heartbeat
    time: TimeSource

    def start(self) -> None:
        self.time.every(SWEEP_EVERY, self._sweep)

    async def _sweep(self) -> None:
        if not (self.heartbeat.is_leader and self.heartbeat.healthy):
            return
        by, last = self.time.now() - (await self.heartbeat.downtime()).total, None
        # One commit's worth at a time, so that moves get in between.
        while page := await self.store.due(by, last, MAX_ENDINGS):
            game_ids, last = {each.game_id for each in page}, page[-1]
            await for_each(await self.games.open_many(game_ids - self.games.damaged), _judge)


async def _judge(live: LiveGame) -> None:
    await live.refresh()
    await live.tick()
