"""A TCP relay on loopback that can swallow traffic and close nothing, as a bad mobile network does."""

import asyncio
from contextlib import asynccontextmanager, suppress


class LossyNetwork:
    """A connection that has lost some bytes is dead for good, and neither end is told."""

    def __init__(self, target_port):
        self._target_port = target_port
        self._swallows = lambda data: False
        self._swallowed = asyncio.Queue()
        self._alive, self._writers = set(), []

    @asynccontextmanager
    async def serving(self):
        async with await asyncio.start_server(self._serve, "127.0.0.1", 0) as server:
            self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            yield self
            for writer in self._writers:
                writer.transport.abort()

    def go_silent(self):
        """Every open connection dies, idle ones too, and so does each new one until `recover`."""
        self._alive.clear()
        self._swallows = lambda data: True

    def swallow(self, start):
        """Kill only the connections that carry a request which starts with these bytes."""
        self._swallows = lambda data: data.startswith(start)

    def recover(self):
        self._swallows = lambda data: False

    async def has_swallowed(self, start):
        """Wait for the next loss of a request that starts with these bytes."""
        async with asyncio.timeout(60):
            while not (await self._swallowed.get()).startswith(start):
                pass

    async def _serve(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target_port)
        self._writers += to_client, to_server
        self._alive.add(to_client)

        async def copy(reader, writer):
            with suppress(OSError):
                while data := await reader.read(65536):
                    if self._swallows(data):
                        self._alive.discard(to_client)
                        self._swallowed.put_nowait(data)
                    if to_client in self._alive:
                        writer.write(data)
            if to_client in self._alive:
                writer.close()

        await asyncio.gather(copy(from_client, to_server), copy(from_server, to_client))
