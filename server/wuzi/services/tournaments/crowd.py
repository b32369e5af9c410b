"""Keeping a crowd of sockets up to date on one thing, at a cost that games do not feel.

A socket is sent the whole once, and then what has changed. Each is serialized once for everybody. The larger
the crowd and the change, the longer the next one waits, and gathers more.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, Protocol, TypeVar

from wuzi.services.node.bus import Bus
from wuzi.services.node.hub import Client, Hub, send_gently
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.tournaments.states import revisions_topic

T = TypeVar("T")

# What one crowd may take of a node.
_BYTES_PER_SECOND = 4_000_000
_FRAMES_PER_SECOND = 1000
# A shorter rest is not taken, so a small tournament shows each change at once.
_SHORTEST_REST = 200
# A wall has clocks in it, so its whole is made again after this long, even if nobody has moved.
_WHOLE_GOOD_FOR = 500


class Subject(Protocol[T]):
    """Something that can be watched, whose states are of the type T."""

    async def read(self, id: str, shown: T | None) -> T: ...

    async def whole(self, state: T) -> bytes: ...

    async def change(self, before: T, after: T) -> bytes | None:
        """None if there is nothing to tell."""

    def cost(self, state: T) -> int:
        """The milliseconds to leave between two readings, even with nobody to tell."""


@dataclass
class _Show(Generic[T]):
    state: T
    whole: bytes | None = None
    whole_until: int = 0
    rests_until: int = 0
    has_timer: bool = False
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Crowds(Generic[T]):
    """One crowd for each tournament that is watched on this node."""

    def __init__(
        self, name: str, subject: Subject[T], *, hub: Hub, bus: Bus, limits: Limits, time: TimeSource
    ) -> None:
        self._name = name
        self._subject = subject
        self._hub = hub
        self._bus = bus
        self._limits = limits
        self._time = time
        self._shows: dict[str, _Show[T]] = {}
        self._opening = asyncio.Lock()

    def start(self, poll: int) -> None:
        self._time.every(poll, self._poll)

    def topic(self, id: str) -> str:
        return f"{self._name}:{id}"

    async def join(self, client: Client, id: str) -> None:
        self._limits.check_watching(client, self.topic(id))
        await self._with_whole(id, partial(self._subscribe, client, id))

    def leave(self, client: Client, id: str) -> None:
        self._hub.unsubscribe(client, self.topic(id))

    async def whole(self, id: str) -> bytes:
        """For somebody without a socket. It is as fresh as the crowd's."""
        if (show := self._shows.get(id)) and self._time.now() >= show.rests_until and not show.lock.locked():
            await self._refresh(id, show)
        return await self._with_whole(id, lambda _whole: None)

    def nudge(self, id: str) -> None:
        if (show := self._shows.get(id)) and not show.has_timer:
            show.has_timer = True
            self._time.call_at(show.rests_until, partial(self._on_timer, id, show))

    def _subscribe(self, client: Client, id: str, whole: bytes) -> None:
        self._hub.subscribe(client, self.topic(id))
        client.send(whole)

    async def _with_whole(self, id: str, use: Callable[[bytes], None]) -> bytes:
        """No change is sent between the state that `use` gets and its return."""
        while True:
            async with self._opening:
                if (show := self._shows.get(id)) is None:
                    show = self._shows[id] = _Show(await self._subject.read(id, None))
                    self._bus.subscribe(revisions_topic(id))
                    show.rests_until = self._after(self._subject.cost(show.state))
                state = show.state
                if show.whole is None or self._time.now() >= show.whole_until:
                    whole = await self._subject.whole(state)
                    show.whole_until = self._time.now() + _WHOLE_GOOD_FOR
                else:
                    whole = show.whole
                if show.state is state and self._shows.get(id) is show:
                    show.whole = whole
                    use(whole)
                    return whole

    async def _poll(self) -> None:
        now = self._time.now()
        for id, show in list(self._shows.items()):
            if self._hub.has_clients(self.topic(id)):
                self.nudge(id)
            elif now >= show.rests_until and not show.lock.locked():
                del self._shows[id]
                self._bus.unsubscribe(revisions_topic(id))

    async def _on_timer(self, id: str, show: _Show[T]) -> None:
        async with show.lock:  # a change that is being sent sets the length of the rest
            show.has_timer = False
        if self._time.now() < show.rests_until:
            self.nudge(id)
        elif self._shows.get(id) is show:
            await self._refresh(id, show)

    async def _refresh(self, id: str, show: _Show[T]) -> None:
        async with show.lock:
            state = await self._subject.read(id, show.state)
            if state is show.state:
                return
            frame = await self._subject.change(show.state, state)
            show.state, show.whole = state, None
            topic = self.topic(id)
            clients = self._hub.clients(topic) if frame else []
            seconds = len(clients) * max(len(frame or b"") / _BYTES_PER_SECOND, 1 / _FRAMES_PER_SECOND)
            show.rests_until = self._after(self._subject.cost(state) + round(1000 * seconds))
            await send_gently(clients, topic, frame or b"")

    def _after(self, rest: int) -> int:
        return self._time.now() + (rest if rest >= _SHORTEST_REST else 0)
