"""Running analyses and reviews, and who is looking at each. One that nobody looks at is stopped."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple

from wuzi.protocol.errors import Rejection
from wuzi.protocol.messages import StopCode, StudyPush, StudyStopped
from wuzi.protocol.requests import RequestId
from wuzi.runners.runner import WorkerLost
from wuzi.services.node.hub import Client
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.guarded_positions import bars_the_engine
from wuzi.services.play.live_game import LiveGame
from wuzi.store.db.database import Unavailable

Kind = Literal["analysis", "review"]
_KINDS: tuple[Kind, Kind] = "analysis", "review"
_JOBS_PER_WORKER = 50


class Viewer(NamedTuple):
    client: Client
    request: RequestId
    kind: Kind

    def tell(self, message: Callable[..., StudyPush]) -> None:
        self.client.send(message(request=self.request).frame())


@dataclass(eq=False)
class EngineJob:
    key: Hashable
    kind: Kind
    viewers: list[Viewer] = field(default_factory=list)
    task: asyncio.Task[None] | None = None
    latest: Callable[..., StudyPush] | None = None

    def tell(self, message: Callable[..., StudyPush]) -> None:
        self.latest = message
        for viewer in self.viewers:
            viewer.tell(message)


class EngineJobs:
    """A user looks at one of each kind at a time. Those who ask for the same job share it."""

    def __init__(self, time: TimeSource) -> None:
        self._time = time
        self._running: dict[Hashable, EngineJob] = {}
        self._viewing: dict[tuple[int, Kind], tuple[Viewer, EngineJob]] = {}

    def __len__(self) -> int:
        return len(self._running)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._running

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._running)

    def check_room(self, kind: Kind, workers: int) -> None:
        """Each kind has its own room, so a full queue of reviews turns no analysis away."""
        if sum(job.kind == kind for job in self._running.values()) >= workers * _JOBS_PER_WORKER:
            raise Rejection("analysis_busy", "The engine has too much to study just now.", retry_after=10)

    def observe(self, live: LiveGame) -> None:
        """The start of a rated game, or a tournament's, stops what the engine was doing for its players."""
        if self._running and bars_the_engine(live.game):
            for user_id in live.user_ids:
                for kind in _KINDS:
                    self._dismiss(user_id, kind, "rated_game_running")

    def join(self, viewer: Viewer, key: Hashable, work: Callable[[EngineJob], Awaitable[None]]) -> None:
        if (job := self._running.get(key)) is None:
            job = self._running[key] = EngineJob(key, viewer.kind)
            job.task = self._time.spawn(partial(self._run, job, work))
        # Joined before the earlier request goes, so that asking again keeps the job and its place.
        job.viewers.append(viewer)
        self.replace_earlier(viewer)
        self._viewing[viewer.client.user.id, viewer.kind] = viewer, job
        if job.latest:
            viewer.tell(job.latest)

    def replace_earlier(self, viewer: Viewer) -> None:
        self.leave(viewer.client, viewer.kind)
        self._dismiss(viewer.client.user.id, viewer.kind, "analysis_replaced")

    def leave(self, client: Client, kind: Kind) -> None:
        viewing = self._viewing.get((client.user.id, kind))
        if viewing and viewing[0].client is client:
            self._remove(*viewing)

    def leave_all(self, client: Client) -> None:
        for kind in _KINDS:
            self.leave(client, kind)

    def _dismiss(self, user_id: int, kind: Kind, code: StopCode) -> None:
        if viewing := self._viewing.get((user_id, kind)):
            viewing[0].tell(partial(StudyStopped, code=code))
            self._remove(*viewing)

    def _remove(self, viewer: Viewer, job: EngineJob) -> None:
        del self._viewing[viewer.client.user.id, viewer.kind]
        job.viewers.remove(viewer)
        if not job.viewers:
            del self._running[job.key]
            if job.task and job.task is not asyncio.current_task():
                job.task.cancel()
            job.task = None  # a cancelled task's traceback holds the job, which would make a cycle

    async def _run(self, job: EngineJob, work: Callable[[EngineJob], Awaitable[None]]) -> None:
        try:
            await work(job)
        except Exception as error:
            is_temporary = isinstance(error, WorkerLost | Unavailable)
            job.tell(partial(StudyStopped, code="unavailable" if is_temporary else "internal_error"))
            if not is_temporary:
                raise
        finally:
            for viewer in list(job.viewers):
                self._remove(viewer, job)
