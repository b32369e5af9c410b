"""Real nodes behind one address."""

import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import cycle


async def _balancer(nodes):
    """Passes each connection to the next node that takes it."""
    turns = cycle(nodes)

    async def pump(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def serve(reader, writer):
        for node in next(turns), next(turns), next(turns):
            with suppress(OSError):
                answers, requests = await asyncio.open_connection("127.0.0.1", node.port)
                await asyncio.gather(pump(reader, requests), pump(answers, writer))
                return
        writer.close()

    return await asyncio.start_server(serve, "127.0.0.1", 0)


@asynccontextmanager
async def serving(nodes):
    """Gives the address. No node may log a traceback."""
    async with AsyncExitStack() as stack:
        # They start together, on an empty database.
        await asyncio.gather(*(asyncio.to_thread(stack.enter_context, node) for node in nodes))
        proxy = await _balancer(nodes)
        stack.callback(proxy.close)
        yield f"127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
    logged = [json.loads(line) for node in nodes for line in node.log.splitlines()]
    assert [line for line in logged if "traceback" in line] == []
