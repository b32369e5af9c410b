"""What ASGI does not offer of a socket: its round trip, when frames arrived, not waiting, and bounds."""

from collections.abc import Callable
from typing import Any

from starlette.requests import HTTPConnection
from uvicorn._types import ASGIReceiveEvent
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import CloseCode, Frame
from websockets.protocol import State

from wuzi.api.context import address_of
from wuzi.api.errors import drop_tracebacks
from wuzi.api.oversized import shortened
from wuzi.protocol.errors import Rejection
from wuzi.services.node.buffers import Buffer
from wuzi.services.node.frames import Framed
from wuzi.services.node.limits import Limits
from wuzi.system.pacing import SOCKETS_PER_TURN, FewPerTurn, OnePerTurn

_EXTENSION = "wuzi.transport"
# While a request is being answered, this many more of up to this many bytes are read, to time their arrival.
_READ_AHEAD, _SMALL = 64, 1024
# One read can hold 40,000 empty frames, so a long read is parsed this many bytes at a time.
_SLICE = 512
# Pings, pongs and fragments between two of the server's pings. No limit on messages sees those.
MAX_MINOR_FRAMES = 200
# Less than this is not counted among the node's buffers.
_UNCOUNTED = 64 * 1024


class Turns:
    """The queues in which a node's sockets wait."""

    def __init__(self) -> None:
        self.parsing = OnePerTurn()
        # Thousands end in one moment when a proxy fails. `closing` closes a socket whose peer has hung up,
        # and `leaving` tells the app of any that has ended.
        self.closing, self.leaving = FewPerTurn(SOCKETS_PER_TURN), FewPerTurn(SOCKETS_PER_TURN)


class Transport(WebSocketsSansIOProtocol):
    # When each frame that has no answer yet arrived, oldest first.
    arrivals: list[int]
    _clock: Callable[[], int] | None = None

    def __init__(self, limits: Limits, turns: Turns, **options: Any) -> None:
        super().__init__(**options)
        self._limits, self._turns = limits, turns
        self._max_backlog = limits.settings.backlog_bytes
        self._unparsed = bytearray()
        self._is_parsing_soon = False
        self._buffer: Buffer | None = None
        self._minor_frames = 0
        # Whether the message that is arriving had begun before the server's last ping.
        self._is_overdue = False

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

    def data_received(self, data: bytes) -> None:
        if self.handshake_initiated and (self._unparsed or len(data) > _SLICE):
            self._unparsed += data
            self._parse_soon()
        else:
            self._parse(data)

    async def receive(self) -> ASGIReceiveEvent:
        message = await super().receive()
        if self._unparsed:
            self._parse_soon()
        if message["type"] == "websocket.disconnect":
            await self._turns.leaving.wait()
        return message

    def _parse_soon(self) -> None:
        if self.transport.is_closing():
            return
        self.transport.pause_reading()
        if not self._is_parsing_soon and not self.read_paused:
            self._is_parsing_soon = True
            self._turns.parsing.call(self._parse_slice)

    def _parse_slice(self) -> None:
        self._is_parsing_soon = False
        if self.transport.is_closing():
            return
        data = bytes(self._unparsed[:_SLICE])
        del self._unparsed[:_SLICE]
        self._parse(data)
        if self._unparsed:
            self._parse_soon()
        elif not self.read_paused and not self.transport.is_closing():
            self.transport.resume_reading()

    def _parse(self, data: bytes) -> None:
        super().data_received(data)
        if self._minor_frames > MAX_MINOR_FRAMES:
            self._fail(CloseCode.POLICY_VIOLATION, "Too many pings, pongs or fragments.")
        elif self._buffer or self._unparsed or self.frames or self.conn.reader.buffer:
            self._count_buffers()

    def _count_buffers(self) -> None:
        held = len(self._unparsed) + len(self.conn.reader.buffer) + sum(map(len, self.frames))
        held += self.transport.get_write_buffer_size()
        if held <= _UNCOUNTED:
            return self._release_buffer()
        if not self._buffer:
            self._buffer = Buffer(self._limits.buffers, address_of(HTTPConnection(dict(self.scope))))
        try:
            self._buffer.resize(held)
        except Rejection as rejection:
            self._fail(CloseCode.TRY_AGAIN_LATER, str(rejection))

    def _release_buffer(self) -> None:
        if self._buffer:
            self._buffer.resize(0)
            self._buffer = None

    def resume_writing(self) -> None:
        super().resume_writing()
        if not self.transport.is_closing():
            self._count_buffers()

    def eof_received(self) -> bool:  # type: ignore[override]
        self._turns.closing.call(self.transport.close)
        return True  # or the event loop would close it now

    def connection_lost(self, exc: Exception | None) -> None:
        self._release_buffer()
        self._unparsed.clear()
        self.frames = []
        self.conn.reader.discard()
        self.conn.parser.close()  # it refers back to `conn`, and a server seldom looks for old cycles
        drop_tracebacks(self.conn.parser_exc)
        drop_tracebacks(self.conn.handshake_exc)
        super().connection_lost(exc)

    def handle_ping(self) -> None:
        self._minor_frames += 1
        self.loop.call_soon(self._flush)

    def handle_pong(self, event: Frame) -> None:
        self._minor_frames += 1
        super().handle_pong(event)

    def handle_cont(self, event: Frame) -> None:
        # Some clients send every message in two frames, so a message's last is not counted.
        self._minor_frames += not event.fin
        super().handle_cont(event)

    def send_receive_event_to_app(self) -> None:
        self._is_overdue = False
        size, kept = sum(map(len, self.frames)), self._limits.settings.message_bytes
        if size > kept:
            self.frames = [shortened(b"".join(self.frames), kept)]
        if self._clock:
            self.arrivals.append(self._clock())
        if self.read_paused or self.queue.qsize() >= _READ_AHEAD or size > _SMALL:
            super().send_receive_event_to_app()
        else:
            # uvicorn stops reading after every frame, unless it believes that it has stopped already.
            self.read_paused = True
            super().send_receive_event_to_app()
            self.read_paused = False

    def write(self, frames: Framed) -> None:
        """A peer that is `backlog_bytes` behind is disconnected."""
        if frames and self.conn.state is State.OPEN:
            self.conn.writes.append(frames)  # in order with its pongs and its close
            # After the commit's other games: system calls between them would empty the CPU's caches.
            self.loop.call_soon(self._flush)

    def _flush(self) -> None:
        if not self.transport.is_closing() and (data := self.conn.data_to_send()):
            self.transport.write(b"".join(data))
            if self.transport.get_write_buffer_size() > self._max_backlog:
                self.abort()
            elif not self.writable.is_set():
                self._count_buffers()

    def _fail(self, code: CloseCode, reason: str) -> None:
        if not self.transport.is_closing():
            self.conn.fail(code, reason)
            self.close_sent = True
            self.transport.write(b"".join(self.conn.data_to_send()))
            self._close_or_abort()

    def _close_or_abort(self) -> None:
        if self.transport.get_write_buffer_size():
            self.abort()
        else:
            self.transport.close()

    def abort(self) -> None:
        """Close without waiting for unsent data, which a peer that has stopped reading would never take."""
        self.transport.abort()

    async def run_asgi(self) -> None:
        extensions: dict[str, Any] = self.scope["extensions"]
        extensions[_EXTENSION] = {"transport": self}
        await super().run_asgi()
        del extensions[_EXTENSION]  # a cycle
        # uvicorn's close would wait for ever for a peer that has stopped reading.
        if self.transport.get_write_buffer_size():
            self.loop.call_later(self.close_timeout, self.abort)

    def start_keepalive(self) -> None:
        # Ping at once, so that the lag is known from the first move.
        self.send_keepalive_ping()

    def send_keepalive_ping(self) -> None:
        # A frame that stops halfway keeps the pong from coming, but fragments can have pongs between them.
        if self._is_overdue:
            self._fail(CloseCode.POLICY_VIOLATION, "A message took too long to arrive.")
            return
        self._is_overdue, self._minor_frames = bool(self.frames), 0
        super().send_keepalive_ping()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.abort()

    def shutdown(self) -> None:
        super().shutdown()
        if self.transport.get_write_buffer_size():
            self.abort()
