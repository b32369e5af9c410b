"""What ASGI does not offer of a socket: its round trip, when frames arrived, not waiting, and aborting."""

from collections.abc import Callable, Iterable
from typing import Any

from starlette.requests import HTTPConnection
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State

_EXTENSION = "wuzi.transport"
# While a request is being answered, this many more of up to this many bytes are read, to time their arrival.
_READ_AHEAD, _SMALL = 64, 1024


class Transport(WebSocketsSansIOProtocol):
    max_backlog = 0
    # When each frame that has no answer yet arrived, oldest first.
    arrivals: list[int]
    _clock: Callable[[], int] | None = None

    @staticmethod
    def of(connection: HTTPConnection) -> "Transport":
        transport: Transport = connection.scope["extensions"][_EXTENSION]["transport"]
        return transport

    @property
    def lag(self) -> int:
        """The round trip of the last WebSocket ping, in milliseconds. Every client answers those."""
        return round(self.last_ping_rtt * 1000)

    @property
    def waiting_since(self) -> int | None:
        return self.arrivals[0] if self.arrivals else None

    def time_arrivals(self, clock: Callable[[], int]) -> None:
        """Call this before the handshake is accepted, since frames may follow it at once."""
        self.arrivals, self._clock = [], clock

    def send_receive_event_to_app(self) -> None:
        if self._clock:
            self.arrivals.append(self._clock())
        if self.read_paused or self.queue.qsize() >= _READ_AHEAD or sum(map(len, self.frames)) > _SMALL:
            super().send_receive_event_to_app()
        else:
            # uvicorn stops reading after every frame, unless it believes that it has stopped already.
            self.read_paused = True
            super().send_receive_event_to_app()
            self.read_paused = False

    def write(self, frames: Iterable[bytes]) -> None:
        """Send text frames. A peer that is `max_backlog` bytes behind is disconnected."""
        if self.conn.state is State.OPEN:
            for frame in frames:
                self.conn.send_text(frame)
            # After the commit's other games: system calls between them would empty the CPU's caches.
            self.loop.call_soon(self._flush)

    def _flush(self) -> None:
        if not self.transport.is_closing() and (data := self.conn.data_to_send()):
            self.transport.write(b"".join(data))
            if self.transport.get_write_buffer_size() > self.max_backlog:
                self.abort()

    def abort(self) -> None:
        """Close without waiting for unsent data, which a peer that has stopped reading would never take."""
        self.transport.abort()

    async def run_asgi(self) -> None:
        extensions: dict[str, Any] = self.scope["extensions"]
        extensions[_EXTENSION] = {"transport": self}
        await super().run_asgi()

    def start_keepalive(self) -> None:
        # Ping at once, so that the lag is known from the first move.
        self.send_keepalive_ping()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.abort()

    def shutdown(self) -> None:
        super().shutdown()
        if self.transport.get_write_buffer_size():
            self.abort()
