"""How long a server stands still, seen from a socket and from its own metrics."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from costly.bystander import loop_cpu_seconds
from load.servers import Server
from load.tables import reply_to, visitor

_REST = 0.01


@dataclass
class Pause:
    """The longest wait for an answer that needs no database, and the event loop's most CPU time in one."""

    seconds: float = 0
    busy: float = 0

    def __str__(self) -> str:
        return f"longest pause {1000 * self.seconds:.0f} ms ({1000 * self.busy:.0f} ms of CPU)"


@asynccontextmanager
async def longest_pause(server: Server) -> AsyncIterator[Pause]:
    """A pause may have begun in the rest between two pings, so it can be that much longer than it seems."""
    wire, pause, is_over = await visitor(server.port), Pause(), False

    async def ping() -> None:
        while not is_over:
            began, cpu = time.perf_counter(), loop_cpu_seconds(server.pid)
            await reply_to(wire, type="ping")
            pause.seconds = max(pause.seconds, time.perf_counter() - began)
            pause.busy = max(pause.busy, loop_cpu_seconds(server.pid) - cpu)
            await asyncio.sleep(_REST)

    pinging = asyncio.create_task(ping())
    try:
        yield pause
    finally:
        is_over = True
        await pinging
        wire.close()


async def collections(server: Server) -> str:
    """What the server says of its garbage collections since it started."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(b"GET /metrics HTTP/1.0\r\n\r\n")
    lines = (await reader.read()).decode().splitlines()
    writer.close()
    figures = {it.split()[0][5:]: float(it.split()[1]) for it in lines if it.startswith("wuzi_")}
    if "heap_blocks" not in figures:
        return "no figures of garbage collections"
    full = figures['collection_seconds_count{kind="full"}']
    return (
        f"longest collection {1000 * figures['longest_collection_seconds']:.0f} ms, {full:.0f} full,"
        f" {figures['heap_blocks']:,.0f} blocks"
    )
