"""The engine's review of a whole game. Finished reviews are stored."""

import hashlib
from collections.abc import Generator
from dataclasses import dataclass, field
from functools import partial
from typing import cast

from wuzi.engine.review import METHOD, Review, ReviewStep, review
from wuzi.engine.terms import Analysis
from wuzi.protocol.errors import Rejection
from wuzi.protocol.messages import Reviewed, ReviewProgress
from wuzi.protocol.requests import ReviewRequest
from wuzi.protocol.study import Position
from wuzi.runners.pool import Pool
from wuzi.services.node.hub import Client
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.node.workers import require_pool
from wuzi.services.play.cache import GameCache
from wuzi.services.play.fair_play import FairPlay
from wuzi.services.study.jobs import EngineJob, EngineJobs, Viewer
from wuzi.services.study.queue import JobQueue
from wuzi.store.reviews import ReviewStore


@dataclass(kw_only=True)
class Reviews:
    pool: Pool | None
    jobs: EngineJobs
    games: GameCache
    fair_play: FairPlay
    store: ReviewStore
    limits: Limits
    time: TimeSource
    _queue: JobQueue = field(init=False)

    def __post_init__(self) -> None:
        # With one review to a worker, an analysis waits for one slice of a review's time at most.
        self._queue = JobQueue(self.pool.size if self.pool else 0)

    async def review(self, client: Client, request: ReviewRequest) -> None:
        position, unjudged = await self._to_review(request)
        await self.fair_play.check(client.user.id, position.size, position.setup)
        viewer = Viewer(client, request.id, "review")
        moves = position.model_dump_json(exclude={"setup": {"opening"}})
        key = hashlib.sha256(f"{METHOD} {unjudged} {moves}".encode()).hexdigest()
        if stored := await self.store.get(key):
            self.jobs.leave(client, "review")
            viewer.tell(partial(Reviewed, review=stored))
            return
        pool = require_pool(self.pool)
        if key not in self.jobs:
            self.jobs.check_room("review", pool.size)
            self.limits.reviews.take(client.user.id)
        self.jobs.join(viewer, key, partial(self._run, pool, key, position, unjudged))

    async def _to_review(self, request: ReviewRequest) -> tuple[Position, int]:
        if request.position and request.game is None:
            return request.position, request.unjudged
        if request.position or request.game is None:
            raise Rejection("invalid_request", "Give either a game or a position to review.")
        game = (await self.games.current(request.game)).game
        if game.result is None:
            raise Rejection("game_not_over", "A game can be reviewed once it is over.")
        position = Position(rule=game.settings.rule, size=game.settings.size, setup=game.as_setup())
        return position, game.laid_out

    async def _run(self, pool: Pool, key: str, position: Position, unjudged: int, job: EngineJob) -> None:
        steps = review(position.rule, position.size, position.setup, unjudged)
        step = _advance(steps, None)

        def show_progress(place: int | None = None) -> None:
            if isinstance(step, ReviewStep):
                job.tell(partial(ReviewProgress, done=step.done, total=step.total, place=place))

        async with self._queue.turn(show_progress):
            while isinstance(step, ReviewStep):
                show_progress()
                step = _advance(steps, await pool.analyze(step.request))
        await self.store.add(key, step, self.time.now())
        job.tell(partial(Reviewed, review=step))


def _advance(steps: Generator[ReviewStep, Analysis, Review], found: Analysis | None) -> ReviewStep | Review:
    try:
        return next(steps) if found is None else steps.send(found)
    except StopIteration as end:
        return cast(Review, end.value)
