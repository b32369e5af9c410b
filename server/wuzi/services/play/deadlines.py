"""Ending the slow games whose days have run out. They have no keeper and no timer."""

from dataclasses import dataclass, field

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
    # The games whose logs cannot be read. Each is reported once.
    _damaged: set[str] = field(default_factory=set, init=False)

    def start(self) -> None:
        self.time.every(SWEEP_EVERY, self._sweep)

    async def _sweep(self) -> None:
        if not (self.heartbeat.is_leader and self.heartbeat.healthy):
            return
        by, last = self.time.now() - (await self.heartbeat.downtime()).total, None
        damaged = set[str]()
        # One commit's worth at a time, so that moves get in between.
        while page := await self.store.due(by, last, MAX_ENDINGS):
            game_ids, last = {each.game_id for each in page}, page[-1]
            opened = await self.games.open_many(game_ids - self._damaged)
            damaged |= game_ids - {live.id for live in opened}
            await for_each(opened, _judge)
        self._damaged = damaged


async def _judge(live: LiveGame) -> None:
    await live.refresh()
    await live.tick()
