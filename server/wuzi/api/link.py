"""A node's link to its supervisor, when several nodes share a port. It is a pair of Unix sockets.

The supervisor accepts every connection and hands it over here. The node stops when the link closes.
"""

import asyncio
import os
import socket
from collections.abc import Callable
from contextlib import suppress

from wuzi.protocol.errors import Rejection

# A message is one of these bytes. From the node: it is serving; it is asked for /metrics; here are its own.
ALIVE, SCRAPE, REPORT = b"a", b"s", b"r"
# From the supervisor: a connection; send a report; a file that holds every node's metrics.
CONNECTION, ASK, METRICS = b"c", b"?", b"m"

ALIVE_EVERY = 1
_SCRAPE_SECONDS = 5
_MESSAGES_PER_TURN = 100


class Link:
    def __init__(self, channel: socket.socket, own_metrics: Callable[[], bytes]) -> None:
        channel.setblocking(False)
        self._channel, self._own_metrics = channel, own_metrics
        self._tasks: set[asyncio.Task[None]] = set()
        self._scraping = asyncio.Lock()
        self._has_metrics, self._metrics = asyncio.Event(), b""

    def start(self, protocol: Callable[[], asyncio.Protocol], stop: Callable[[], None]) -> None:
        asyncio.get_running_loop().add_reader(self._channel.fileno(), self._read, protocol, stop)
        self._tasks.add(asyncio.create_task(self._keep_saying_alive()))

    def close(self) -> None:
        """From now on the supervisor's messages fail, so it gives connections to the other nodes."""
        asyncio.get_running_loop().remove_reader(self._channel.fileno())
        self._channel.shutdown(socket.SHUT_RD)
        for task in self._tasks:
            task.cancel()

    async def all_metrics(self) -> bytes:
        with suppress(TimeoutError):
            async with asyncio.timeout(_SCRAPE_SECONDS), self._scraping:
                self._has_metrics.clear()
                self._send(SCRAPE)
                await self._has_metrics.wait()
                return self._metrics
        raise Rejection("unavailable", "The nodes' metrics did not come in time.", retry_after=1)

    def _read(self, protocol: Callable[[], asyncio.Protocol], stop: Callable[[], None]) -> None:
        for _ in range(_MESSAGES_PER_TURN):
            try:
                # A process that has no descriptor to spare gets the message without one.
                kind, descriptors, _, _ = socket.recv_fds(self._channel, 1, 1)
            except BlockingIOError:
                return
            except ConnectionError:
                kind, descriptors = b"", []
            if not kind:
                asyncio.get_running_loop().remove_reader(self._channel.fileno())
                stop()
                return
            if kind == ASK:
                self._send(REPORT + self._own_metrics())
            elif kind == CONNECTION and descriptors:
                task = asyncio.create_task(_serve(socket.socket(fileno=descriptors[0]), protocol))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)
            elif kind == METRICS and descriptors:
                self._metrics = os.pread(descriptors[0], os.fstat(descriptors[0]).st_size, 0)
                os.close(descriptors[0])
                self._has_metrics.set()

    async def _keep_saying_alive(self) -> None:
        while True:
            self._send(ALIVE)
            await asyncio.sleep(ALIVE_EVERY)

    def _send(self, message: bytes) -> None:
        with suppress(OSError):  # if the supervisor has gone, reading shows that
            self._channel.send(message)


async def _serve(connection: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
    try:
        await asyncio.get_running_loop().connect_accepted_socket(protocol, connection)
    except OSError:  # the client has gone already
        connection.close()
