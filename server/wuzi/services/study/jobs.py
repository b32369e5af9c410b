"""Running analyses and reviews, and who is looking at each. One that nobody looks at is stopped."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple

from wuzi.protocol.messages import StopCode, StudyPush, StudyStopped
from wuzi.protocol.requests import RequestId
from wuzi.runners.runner import WorkerLost
from wuzi.services.node.hub import Client
from wuzi.services.node.time_source import TimeSource
from wuzi.store.db.database import Unavailable

Kind = Literal["analysis", "review"]
KINDS: tuple[Kind, Kind] = "analysis", "review"


class Viewer(NamedTuple):
    client: Client
    request: RequestId
    kind: Kind

    def tell(self, message: Callable[..., StudyPush]) -> None:
        self.client.send(message(request=self.request).frame())


@dataclass(eq=False)
class Study:
    key: Hashable
    viewers: list[Viewer] = field(default_factory=list)
    task: asyncio.Task[None] | None = None

    def tell(self, message: Callable[..., StudyPush]) -> None:
        for viewer in self.viewers:
            viewer.tell(message)


class Studies:
    """A user looks at one of each kind at a time. Those who ask for the same study share it."""

    def __init__(self, time: TimeSource) -> None:
        self._time = time
        self._running: dict[Hashable, Study] = {}
        self._viewing: dict[tuple[int, Kind], tuple[Viewer, Study]] = {}

    def __len__(self) -> int:
        return len(self._running)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._running

    def join(self, viewer: Viewer, key: Hashable, work: Callable[[Study], Awaitable[None]]) -> None:
        self.make_way_for(viewer)
        if key not in self._running:
            study = self._running[key] = Study(key)
            study.task = self._time.spawn(partial(self._run, study, work))
        self._running[key].viewers.append(viewer)
        self._viewing[viewer.client.user.id, viewer.kind] = viewer, self._running[key]

    def make_way_for(self, viewer: Viewer) -> None:
        self.leave(viewer.client, viewer.kind)
        self.dismiss(viewer.client.user.id, viewer.kind, "analysis_replaced")

    def leave(self, client: Client, kind: Kind) -> None:
        viewing = self._viewing.get((client.user.id, kind))
        if viewing and viewing[0].client is client:
            self._remove(*viewing)

    def dismiss(self, user_id: int, kind: Kind, code: StopCode) -> None:
        if viewing := self._viewing.get((user_id, kind)):
            viewing[0].tell(partial(StudyStopped, code=code))
            self._remove(*viewing)

    def _remove(self, viewer: Viewer, study: Study) -> None:
        del self._viewing[viewer.client.user.id, viewer.kind]
        study.viewers.remove(viewer)
        if not study.viewers:
            del self._running[study.key]
            if study.task and study.task is not asyncio.current_task():
                study.task.cancel()

    async def _run(self, study: Study, work: Callable[[Study], Awaitable[None]]) -> None:
        try:
            await work(study)
        except Exception as error:
            is_passing = isinstance(error, WorkerLost | Unavailable)
            study.tell(partial(StudyStopped, code="unavailable" if is_passing else "internal_error"))
            if not is_passing:
                raise
        finally:
            for viewer in list(study.viewers):
                self._remove(viewer, study)
