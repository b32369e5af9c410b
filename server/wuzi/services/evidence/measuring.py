"""Working through the requests, one game at a time, on the leading node. The database holds the progress."""

import logging
from dataclasses import dataclass, field

from wuzi import rules
from wuzi.evidence.measures import Measures, measure
from wuzi.rules import SEATS, Moved
from wuzi.services.evidence.planning import MEASURES_KEPT, REQUESTS_KEPT
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.time_source import TimeSource
from wuzi.services.study.reviews import Reviews
from wuzi.store.db.database import Unavailable
from wuzi.store.event_log import EventLog
from wuzi.store.evidence import EvidenceStore, Sample
from wuzi.store.games import GameStore
from wuzi.system.pacing import paced

logger = logging.getLogger(__name__)

_POLL = 3000
_HOUR = 3_600_000


@dataclass(kw_only=True)
class Measuring:
    store: EvidenceStore
    games: GameStore
    log: EventLog
    reviews: Reviews
    heartbeat: Heartbeat
    time: TimeSource
    _is_running: bool = field(default=False, init=False)

    @property
    def is_available(self) -> bool:
        return self.reviews.pool is not None

    def start(self) -> None:
        if self.is_available:
            self.time.every(_POLL, self._run)
        self.time.call_at(self.time.now() + 60_000, self._clean_up)  # a laptop may never run for an hour
        self.time.every(_HOUR, self._clean_up)

    def wake(self) -> None:
        self.time.spawn(self._run)

    async def _run(self) -> None:
        if self._is_running:
            return
        self._is_running = True
        try:
            while self.heartbeat.is_leader and (request := await self.store.next_in_turn()):
                sample = request.samples[request.done]
                try:
                    found = await self._measure(sample)
                except Unavailable:
                    raise
                except Exception:  # such as a damaged log, which would otherwise hold up every later request
                    logger.warning(
                        "A game could not be measured.", exc_info=True, extra={"game": sample.game_id}
                    )
                    found = {}
                await self.store.advance(request, found, self.time.now())
        finally:
            self._is_running = False

    async def _measure(self, sample: Sample) -> dict[int, Measures]:
        summary = await self.games.get(sample.game_id)
        if summary is None or summary.voided:
            return {}
        events = await self.log.read(summary.id)
        game, times = rules.replay(events[:1]), dict[int, int]()
        async for event in paced(events[1:]):
            if isinstance(event, Moved):
                times[game.version] = game.time_used(event.at)
            game = rules.apply(game, event)
        review = await self.reviews.of_game(game)
        return {
            user_id: measure(game, review, seat, times)
            for seat, user_id in zip(SEATS, summary.user_ids, strict=True)
            if user_id in sample.user_ids
        }

    async def _clean_up(self) -> None:
        if self.heartbeat.is_leader:
            now = self.time.now()
            await self.store.remove_old(now - REQUESTS_KEPT, now - MEASURES_KEPT)
