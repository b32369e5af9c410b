"""Starting the servers that are measured, and reading their cost from Linux's /proc."""

import asyncio
import os
import socket
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psycopg

HERE = Path(__file__).parent


@dataclass
class Server:
    pid: int
    port: int

    @property
    def cpu_seconds(self) -> float:
        """From the process's CPU clock, as Linux numbers it. /proc counts only in tens of milliseconds."""
        return time.clock_gettime(~self.pid << 3 | 2)

    @property
    def memory(self) -> int:
        """Resident bytes."""
        return int(Path(f"/proc/{self.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


@asynccontextmanager
async def _running(*command: str | Path, **environment: str) -> AsyncIterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    process = await asyncio.create_subprocess_exec(
        *command, str(port), env=os.environ | environment, stdout=subprocess.DEVNULL
    )
    try:
        while process.returncode is None:
            await asyncio.sleep(0.2)
            with suppress(OSError):
                (await asyncio.open_connection("127.0.0.1", port))[1].close()
                break
        else:
            sys.exit(f"{command} did not start.")
        yield Server(process.pid, port)
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


@contextmanager
def scratch_database(postgres: str, purpose: str = "load") -> Iterator[str]:
    """`postgres` is a server's URL, without a database."""
    name = f"wuzi_bench_{purpose}_{os.getpid()}"
    with psycopg.connect(f"{postgres}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield f"{postgres}/{name}"
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def wuzi_on(
    url: str,
    *,
    computer: bool = False,
    python: Path | None = None,
    redis_url: str | None = None,
    workers: int = 1,
) -> AbstractAsyncContextManager[Server]:
    """`python` is that of another checkout, to measure its server instead."""
    flags = (
        "--database-url",
        url,
        *(("--redis-url", redis_url) if redis_url else ()),
        *(("--workers", str(workers)) if workers > 1 else ()),
        "--computer" if computer else "--no-computer",
        "--host",
        "127.0.0.1",
        "--port",
    )
    return _running(python or sys.executable, "-m", "wuzi", "serve", *flags, WUZI_RATE_LIMITS="off")


@asynccontextmanager
async def wuzi(postgres: str, *, computer: bool = False, python: Path | None = None) -> AsyncIterator[Server]:
    with scratch_database(postgres, "other" if python else "load") as url:
        async with wuzi_on(url, computer=computer, python=python) as server:
            yield server


def redis() -> AbstractAsyncContextManager[Server]:
    """A Redis that keeps nothing on disk. Nodes reach it at `redis_url(server)`."""
    return _running("redis-server", "--bind", "127.0.0.1", "--save", "", "--port")


def redis_url(server: Server) -> str:
    return f"redis://127.0.0.1:{server.port}"


def relay() -> AbstractAsyncContextManager[Server]:
    return _running(sys.executable, HERE / "relay.py")


def boardgame_io(folder: Path) -> AbstractAsyncContextManager[Server]:
    return _running(
        "node", HERE / "boardgame_io.cjs", NODE_PATH=str(folder / "node_modules"), NODE_ENV="production"
    )
