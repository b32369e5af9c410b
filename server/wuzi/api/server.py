"""Running the app on a port."""

import asyncio
import errno
import socket
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import Any

import uvicorn
from fastapi import FastAPI

from wuzi.api.connection import Census, Connection
from wuzi.api.link import Link
from wuzi.api.transport import Transport, Turns
from wuzi.config import Config
from wuzi.services.node.time_source import TimeSource
from wuzi.system.pacing import SOCKETS_PER_TURN, FewPerTurn, OnePerTurn


def listen(host: str, port: int) -> socket.socket:
    """Take the port. This comes first, so that a second server never touches the first one's games."""
    family, _, _, _, address = socket.getaddrinfo(
        host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
    )[0]
    try:
        listener = socket.create_server(address, family=family, backlog=2048)
    except OSError as error:
        # The system's words, without Python's addition. `os.strerror` knows no socket error on Windows.
        cause = str(error.strerror).partition(" (while attempting")[0].rstrip(".")
        if error.errno == errno.EADDRINUSE:  # the usual cause, for which Wine has no words at all
            cause = "Address already in use"
        raise OSError(error.errno, cause) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    def __init__(self, app: FastAPI, config: Config, time: TimeSource, on_ready: Callable[[], None]) -> None:
        self._time = time
        self._on_ready = on_ready
        limits = app.state.services.limits
        # uvicorn asks for classes, and only calls them.
        census = Census(limits, config.trusted_proxies)
        http: Any = partial(Connection, census, OnePerTurn(), FewPerTurn(SOCKETS_PER_TURN))
        ws: Any = partial(Transport, limits, Turns())
        super().__init__(
            uvicorn.Config(
                app,
                lifespan="off",
                log_config=None,
                access_log=False,
                server_header=False,
                forwarded_allow_ips=list(config.trusted_proxies),
                timeout_graceful_shutdown=3,
                http=http,
                ws=ws,
                ws_max_size=max(config.limits.frame_bytes, config.limits.message_bytes),
                ws_ping_interval=10,
                ws_ping_timeout=15,
                ws_per_message_deflate=False,  # it would cost more than twice the memory of a socket
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Timers stop before sockets close, so that nobody is judged to have left.
        await self._time.stop()
        await super().shutdown(sockets)

    def stop(self) -> None:
        self.should_exit = True

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Unlike uvicorn's, this does not raise the signal again, which would skip closing the database."""
        self.force_exit = self.should_exit
        self.should_exit = True


class SupervisedServer(Server):
    """One of several nodes on a port. It listens on nothing, and is handed its connections."""

    def __init__(self, app: FastAPI, config: Config, time: TimeSource, link: Link) -> None:
        super().__init__(app, config, time, lambda: link.start(self._protocol, self.stop))
        self._link = link

    def _protocol(self) -> asyncio.Protocol:
        make: Any = self.config.http_protocol_class
        protocol: asyncio.Protocol = make(
            config=self.config, server_state=self.server_state, app_state=self.lifespan.state
        )
        return protocol

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._link.close()
        await super().shutdown(sockets)
