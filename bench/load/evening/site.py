"""The server as its visitors share it, and one visitor's browser."""

import asyncio
import json
import random
import re
import time
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any

from load.evening.http import Http, Refused
from load.evening.tally import Act, Tally
from load.wire import Wire

Job = Coroutine[Any, Any, object]

_TYPE = re.compile(rb'"type":"(\w+)"')
# Seconds of silence after which the browser client pings.
PING_EVERY = 5


class Site:
    """`tokens` are by name."""

    def __init__(self, port: int, tokens: dict[str, str]) -> None:
        self.port, self.tokens = port, tokens
        self.http, self.tally = Http(port), Tally()
        self.online = set[Person]()
        self.all_here, self.has_failed = asyncio.Event(), asyncio.Event()
        self._unused = iter(tokens)
        self._tasks = set[asyncio.Task[None]]()

    async def person(self) -> "Person":
        """A registered user who has not been here yet."""
        name = next(self._unused)
        return await Person(self, name, self.tokens[name]).connect()

    def spawn(self, job: Job) -> asyncio.Task[None]:
        """It waits until all are here. A job that fails is an error of the run."""

        async def run() -> None:
            try:
                await self.all_here.wait()
                await job
            except Exception as error:
                self.tally.errors[repr(error)] += 1
                self.has_failed.set()

        task = asyncio.create_task(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: job.close())  # if it was canceled before it began
        return task

    async def at_random(self, rate: float, job: Callable[[], Job]) -> None:
        """Start it so many times a second, whether or not the earlier ones have finished."""
        due = time.perf_counter()
        while True:
            due += random.expovariate(rate)
            await asyncio.sleep(due - time.perf_counter())
            self.spawn(job())

    async def close(self) -> None:
        for person in list(self.online):
            person.leave()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


class Person:
    """Like the browser client, it pings when it has been silent, and reads its inbox when told to."""

    def __init__(self, site: Site, name: str, token: str) -> None:
        self.name = name
        self._site, self._token = site, token
        self._replies = deque[tuple[str, asyncio.Future[bytes]]]()
        self._expected: list[tuple[tuple[bytes, ...], asyncio.Future[bytes]]] = []
        self._spoke_at = 0.0
        self.on_push: Callable[[bytes], None] | None = None

    async def connect(self) -> "Person":
        self._wire = await Wire.open(self._site.port, "/api/v1/ws", self._token)
        self._wire.on_text = self._hear
        self._site.online.add(self)
        self._pinging = self._site.spawn(self._ping())
        return self

    def leave(self) -> None:
        self._site.online.discard(self)
        self._pinging.cancel()
        self._wire.close()

    async def call(self, path: str, body: object = None) -> bytes:
        return await self._site.http.call(path, self._token, body)

    def ask(self, type: str, **fields: object) -> asyncio.Future[bytes]:
        reply = asyncio.get_running_loop().create_future()
        self._replies.append((type, reply))
        self._wire.send(json.dumps({"type": type, "id": 1, **fields}).encode())
        self._spoke_at = time.perf_counter()
        return reply

    def expect(self, *parts: str) -> asyncio.Future[bytes]:
        """The next push that has all these in its text. Parsing every push would cost too much."""
        push = asyncio.get_running_loop().create_future()
        self._expected.append((tuple(part.encode() for part in parts), push))
        return push

    def _hear(self, text: bytes) -> None:
        found = _TYPE.search(text)
        type = found[1] if found else b""
        if type in (b"ok", b"error"):
            request, reply = self._replies.popleft()
            if reply.cancelled():
                return
            if type == b"ok":
                reply.set_result(text)
            else:
                reply.set_exception(Refused(request, text))
            return
        self._site.tally.note_push(type)
        if self.on_push:
            self.on_push(text)
        if type == b"inbox_changed" and self._site.all_here.is_set():
            self._site.spawn(self._read_inbox(json.loads(text).get("spread") or 0))
        if self._expected:
            for parts, push in self._expected:
                if not push.done() and all(part in text for part in parts):
                    push.set_result(text)
            self._expected = [each for each in self._expected if not each[1].done()]

    async def _read_inbox(self, spread: int) -> None:
        await asyncio.sleep(random.uniform(0, spread / 1000))
        async with self._site.tally.timed(Act.INBOX):
            await self.call("/me/inbox")

    async def _ping(self) -> None:
        await asyncio.sleep(random.uniform(0, PING_EVERY))
        while True:
            await asyncio.sleep(self._spoke_at + PING_EVERY - time.perf_counter())
            if time.perf_counter() > self._spoke_at + PING_EVERY - 0.01:
                async with self._site.tally.timed(Act.PING):
                    await self.ask("ping")
