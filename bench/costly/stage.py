"""A server under a memory cap, with a game going on, and the means to send it things."""

import asyncio
import itertools
import os
import re
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import PIPE
from typing import Any, NamedTuple
from urllib.parse import quote

import httpx

from costly.bystander import loop_cpu_seconds
from costly.visitor import Json, Visitor
from wuzi.api import health

MEMORY_CAP = 2 * 2**30
PASSWORD = "\ufdfa" * 256  # the longest, of the character that grows most when it is normalized
_OUTSIDE_THE_API = {"/openapi.json"} | {getattr(route, "path", "") for route in health.router.routes}


class Measure(NamedTuple):
    name: str
    delay: float
    busy: float
    cpu: float
    memory: int
    sent: frozenset[str]


class _Move(NamedTuple):
    began: float
    delay: float
    busy: float


@dataclass
class Stage:
    database_url: str
    on_measure: Callable[[Measure], None]
    computer: bool
    limits: bool
    measures: list[Measure] = field(default_factory=list)
    _sent: set[str] = field(default_factory=set)
    _numbers: "itertools.count[int]" = field(default_factory=itertools.count)
    _running: AsyncExitStack = field(default_factory=AsyncExitStack)

    @asynccontextmanager
    async def measure(self, name: str) -> AsyncIterator[None]:
        """Report what the block does to the game."""
        await self._moves_until(time.monotonic())
        self._sent.clear()
        cpu = loop_cpu_seconds(self._pid)
        yield
        moves = await self._moves_until(time.monotonic())
        delay, busy = max(move.delay for move in moves), max(move.busy for move in moves)
        cpu = loop_cpu_seconds(self._pid) - cpu
        self.measures.append(Measure(name, delay, busy, cpu, _peak_memory(self._pid), frozenset(self._sent)))
        self.on_measure(self.measures[-1])

    async def call(
        self,
        route: str,
        body: Json | bytes | None = None,
        *,
        by: Visitor | None = None,
        expect: str = "ok",
        page: bool = False,
        query: Json | None = None,
        headers: dict[str, str] | None = None,
        **parts: str,
    ) -> httpx.Response:
        """`route` is like "GET /games/{id}", and `parts` fill it in. `expect` is as in `Visitor.ask`.

        A `page` of the browser client may have the same path as a route of the API.
        """
        self._sent.add(route)
        method, path = route.split()
        prefix = "" if page or path in _OUTSIDE_THE_API else "/api/v1"
        content: Any = {"content" if isinstance(body, bytes) else "json": body}
        headers = {"Content-Type": "application/json"} | (headers or {})
        response = await self._http.request(
            method,
            prefix + path.format(**{name: quote(part) for name, part in parts.items()}),
            params=query,
            headers=headers | ({"Authorization": f"Bearer {by.token}"} if by else {}),
            **content,
        )
        self._http.cookies.clear()
        if ("ok" if response.is_success else response.json()["error"]["code"]) not in expect.split():
            raise RuntimeError(f"{route} should give {expect}, and gave {response.text[:300]}")
        return response

    async def connect(self, session: Json) -> Visitor:
        visitor = await Visitor.connect(self._url, session, self._sent)
        self._running.callback(visitor.socket.transport.abort)
        return visitor

    async def guest(self) -> Visitor:
        return await self.connect((await self.call("POST /guests")).json())

    async def user(self) -> Visitor:
        credentials = {"name": f"user{next(self._numbers)}", "password": PASSWORD}
        return await self.connect((await self.call("POST /users", credentials)).json())

    async def send_raw(self, data: bytes) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        """On a new connection, which stays open."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self._http.base_url.port)
        self._running.callback(writer.transport.abort)
        writer.write(data)
        with suppress(ConnectionError):
            await writer.drain()
        return reader, writer

    async def restart(self) -> None:
        """So that nothing is cached. Visitors must connect again."""
        await self.stop()
        await self.start()

    async def start(self) -> None:
        server = await self._spawn(
            *("prlimit", f"--data={MEMORY_CAP}", sys.executable, "-m", "wuzi", "serve"),
            *("--database-url", self.database_url, "--host", "127.0.0.1", "--port", "0"),
            WUZI_COMPUTER=str(self.computer),
            WUZI_COMPUTER_WORKERS="1",
            WUZI_RATE_LIMITS=str(self.limits),
        )
        ready = re.search(r"http://\S+", (await server[1].readline()).decode())
        if not ready:
            raise RuntimeError("The server did not start.")
        self._url, self._pid = ready[0], server[0]
        self._http = await self._running.enter_async_context(
            httpx.AsyncClient(base_url=self._url, trust_env=False, timeout=300)
        )
        while self.computer and "wuzi_engine_workers 1" not in (await self.call("GET /metrics")).text:  # noqa: ASYNC110
            await asyncio.sleep(0.5)
        _, self._game = await self._spawn(sys.executable, "-m", "costly.bystander", self._url, str(self._pid))
        for _ in range(5):  # a server's first game compiles its statements
            await self._moves_until(time.monotonic())

    async def stop(self) -> None:
        await self._running.aclose()

    async def _spawn(self, *command: str, **environment: str) -> tuple[int, asyncio.StreamReader]:
        process = await asyncio.create_subprocess_exec(
            *command, stdout=PIPE, env=os.environ | environment, cwd=Path(__file__).parents[1], limit=2**24
        )

        async def end() -> None:
            with suppress(ProcessLookupError):
                process.terminate()
            await process.wait()

        self._running.push_async_callback(end)
        assert process.stdout
        return process.pid, process.stdout

    async def _moves_until(self, instant: float) -> list[_Move]:
        """The moves that have not been looked at yet, up to the first that was sent after `instant`."""
        moves = list[_Move]()
        while not moves or moves[-1].began < instant:
            if not (line := await self._game.readline()):
                raise RuntimeError("The game beside the case has broken off.")
            moves.append(_Move(*map(float, line.split())))
        return moves


def _peak_memory(pid: int) -> int:
    """The sum of each living process's own peak."""
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    statuses = "".join(Path(f"/proc/{each}/status").read_text() for each in (pid, *children))
    return 1024 * sum(map(int, re.findall(r"VmHWM:\s*(\d+)", statuses)))


@asynccontextmanager
async def open_stage(
    database_url: str, on_measure: Callable[[Measure], None], *, computer: bool, limits: bool
) -> AsyncIterator[Stage]:
    stage = Stage(database_url, on_measure, computer, limits)
    try:
        await stage.start()
        yield stage
    finally:
        await stage.stop()
