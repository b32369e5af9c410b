"""The engine's review of a whole game. Finished reviews are stored."""

import hashlib
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, Self, cast

from wuzi.engine.review import METHOD, Review, ReviewStep, review
from wuzi.engine.terms import Analysis
from wuzi.protocol.errors import Rejection
from wuzi.protocol.messages import Reviewed, ReviewProgress
from wuzi.protocol.requests import ReviewRequest
from wuzi.protocol.study import Position
from wuzi.rules import Game
from wuzi.runners.pool import Pool
from wuzi.services.node.hub import Client
from wuzi.services.node.limits import Limits
from wuzi.services.node.listeners import notify
from wuzi.services.node.time_source import TimeSource
from wuzi.services.node.workers import require_pool
from wuzi.services.play.cache import GameCache
from wuzi.services.play.fair_play import FairPlay
from wuzi.services.study.jobs import EngineJob, EngineJobs, Viewer
from wuzi.services.study.queue import JobQueue
from wuzi.store.reviews import ReviewStore


class Subject(NamedTuple):
    """What is reviewed. The first `unjudged` moves were laid out for a swap."""

    position: Position
    unjudged: int

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(
            Position(rule=game.settings.rule, size=game.settings.size, setup=game.as_setup()), game.laid_out
        )

    @property
    def key(self) -> str:
        moves = self.position.model_dump_json(exclude={"setup": {"opening"}})
        return hashlib.sha256(f"{METHOD} {self.unjudged} {moves}".encode()).hexdigest()


@dataclass(kw_only=True)
class Reviews:
    pool: Pool | None
    jobs: EngineJobs
    games: GameCache
    fair_play: FairPlay
    store: ReviewStore
    limits: Limits
    time: TimeSource
    # Told a game's id and the key of its review, whenever a user asks for that review.
    on_game_asked: list[Callable[[str, str], None]] = field(default_factory=list, init=False)
    on_stored: list[Callable[[], None]] = field(default_factory=list, init=False)
    _queue: JobQueue = field(init=False)

    def __post_init__(self) -> None:
        # With one review to a worker, an analysis waits for one slice of a review's time at most.
        self._queue = JobQueue(self.pool.size if self.pool else 0)

    async def review(self, client: Client, request: ReviewRequest) -> None:
        subject, ended_at = await self._to_review(request)
        await self.fair_play.check(client.user.id, subject.position.size, subject.position.setup, ended_at)
        viewer, key = Viewer(client, request.id, "review"), subject.key
        if request.game is not None:
            notify(self.on_game_asked, request.game, key)
        if stored := await self.store.get(key):
            self.jobs.leave(client, "review")
            viewer.tell(partial(Reviewed, review=stored))
            return
        pool = require_pool(self.pool)
        if key not in self.jobs:
            self.jobs.check_room("review", pool.size)
            self.limits.reviews.take(client.user.id)
        self.jobs.join(viewer, key, partial(self._run, pool, subject))

    async def of_game(self, game: Game) -> Review:
        """The review of a finished game that no user is watching. It waits for its turn like any other."""
        subject = Subject.of(game)
        stored = await self.store.get(subject.key)
        return stored or await self._make(require_pool(self.pool), subject, lambda _progress: None)

    async def _to_review(self, request: ReviewRequest) -> tuple[Subject, int | None]:
        """With the time at which the game ended, if it was played here."""
        if request.position and request.game is None:
            return Subject(request.position, request.unjudged), None
        if request.position or request.game is None:
            raise Rejection("invalid_request", "Give either a game or a position to review.")
        game = (await self.games.current(request.game)).game
        if game.result is None:
            raise Rejection("game_not_over", "A game can be reviewed once it is over.")
        return Subject.of(game), game.updated_at

    async def _run(self, pool: Pool, subject: Subject, job: EngineJob) -> None:
        job.tell(partial(Reviewed, review=await self._make(pool, subject, job.tell)))

    async def _make(
        self, pool: Pool, subject: Subject, tell: Callable[[Callable[..., ReviewProgress]], None]
    ) -> Review:
        position = subject.position
        steps = review(position.rule, position.size, position.setup, subject.unjudged)
        step = _advance(steps, None)

        def show_progress(place: int | None = None) -> None:
            if isinstance(step, ReviewStep):
                tell(partial(ReviewProgress, done=step.done, total=step.total, place=place))

        async with self._queue.turn(show_progress):
            while isinstance(step, ReviewStep):
                show_progress()
                step = _advance(steps, await pool.analyze(step.request))
        await self.store.add(subject.key, step, self.time.now())
        notify(self.on_stored)
        return step


def _advance(steps: Generator[ReviewStep, Analysis, Review], found: Analysis | None) -> ReviewStep | Review:
    try:
        return next(steps) if found is None else steps.send(found)
    except StopIteration as end:
        return cast(Review, end.value)
