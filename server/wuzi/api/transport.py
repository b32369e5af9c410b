"""Two things about a socket that ASGI does not offer: its round trip, and a way to cut it."""

from typing import Any

from starlette.requests import HTTPConnection
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

_EXTENSION = "wuzi.link"


class Link(WebSocketsSansIOProtocol):
    @staticmethod
    def of(connection: HTTPConnection) -> "Link":
        link: Link = connection.scope["extensions"][_EXTENSION]["link"]
        return link

    @property
    def lag(self) -> int:
        """The round trip of the last WebSocket ping, in milliseconds. Every client answers those."""
        return round(self.last_ping_rtt * 1000)

    def cut(self) -> None:
        """Close without waiting for unsent data, which a peer that has stopped reading would never take."""
        self.transport.abort()

    async def run_asgi(self) -> None:
        extensions: dict[str, Any] = self.scope["extensions"]
        extensions[_EXTENSION] = {"link": self}
        await super().run_asgi()

    def start_keepalive(self) -> None:
        # Ping at once, so that the lag is known from the first move.
        self.send_keepalive_ping()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.cut()

    def shutdown(self) -> None:
        super().shutdown()
        if self.transport.get_write_buffer_size():
            self.cut()
