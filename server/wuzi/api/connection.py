"""Bounds on an HTTP connection, which uvicorn lacks: how many, how large a head, and how slow a peer."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from ipaddress import ip_address, ip_network
from typing import Any

from starlette.requests import HTTPConnection
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol, RequestResponseCycle

from wuzi.api.context import address_of, limited_as
from wuzi.api.errors import error_response
from wuzi.protocol.errors import Rejection
from wuzi.services.node.buffers import Buffer
from wuzi.services.node.limits import Limits, over_cap
from wuzi.system.pacing import FewPerTurn, OnePerTurn

MAX_HEAD_BYTES = 32 * 1024
MAX_HEADERS = 100
MAX_PIPELINED = 16
# A peer that the server is waiting for must move this much in each period of `slow_seconds`.
MIN_PROGRESS = 64 * 1024
# The limits are checked after each slice of what was read.
_SLICE = 4096
# The sizes of its chunks may add one part in so many to a body.
_FRAMING_SHARE = 8


class Census:
    """A node's HTTP connections. One that becomes a socket leaves this count, and enters that of sockets."""

    def __init__(self, limits: Limits, trusted_proxies: Iterable[str]) -> None:
        self.limits = limits
        self._proxies = [ip_network(proxy) for proxy in trusted_proxies]
        # Each with its address, and the one that was served longest ago first.
        self._open: dict[Connection, str] = {}
        self._by_address = Counter[str]()

    def enter(self, connection: "Connection", host: str) -> None:
        address, cap = limited_as(host), self.limits.address_connections
        if self._by_address[address] >= cap and not any(ip_address(host) in each for each in self._proxies):
            raise over_cap("too_many_sockets", f"One address may have {cap} connections open.")
        if len(self._open) >= self.limits.settings.node_connections:
            # Refusing the newcomer would let a few addresses keep everybody else out.
            stalest = next(iter(self._open))
            self.leave(stalest)
            stalest.transport.abort()
        self._open[connection] = address
        self._by_address[address] += 1

    def served(self, connection: "Connection") -> None:
        if connection in self._open:
            self._open[connection] = self._open.pop(connection)

    def leave(self, connection: "Connection") -> None:
        if address := self._open.pop(connection, None):
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]


class _Watchdog:
    """While it runs, it calls `on_stall` after a period in which `progress` grew by too little."""

    def __init__(self, seconds: float, progress: Callable[[], int], on_stall: Callable[[], None]) -> None:
        self._seconds, self._progress, self._on_stall = seconds, progress, on_stall
        self._wait()

    def stop(self) -> None:
        self._timer.cancel()

    def _wait(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(self._seconds, self._look, self._progress())

    def _look(self, before: int) -> None:
        if self._progress() - before < MIN_PROGRESS:
            self._on_stall()
        else:
            self._wait()


class Connection(HttpToolsProtocol):
    def __init__(self, census: Census, turns: OnePerTurn, handshakes: FewPerTurn, **options: Any) -> None:
        super().__init__(**options)
        self._census, self._limits, self._turns = census, census.limits, turns
        self._handshakes = handshakes
        self._slow_seconds = census.limits.settings.slow_seconds
        self._answering: RequestResponseCycle | None = None
        # Of the request that is arriving: all of its bytes so far, and those of its body.
        self._received = self._body = 0
        self._arriving: _Watchdog | None = None
        self._leaving: _Watchdog | None = None
        self._unsent: Buffer | None = None
        self._is_upgraded = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # Any unsent byte pauses writing. Closing would wait for ever for a peer that never takes the last.
        transport.set_write_buffer_limits(0)
        if self.client is None:  # it has gone already
            transport.abort()
            return
        try:
            self._census.enter(self, self.client[0])
            self._await_request()
        except Rejection as rejection:
            self._refuse(rejection)

    def connection_lost(self, exc: Exception | None) -> None:
        self._leave()
        # uvicorn tells only the latest request. If some were sent ahead, an earlier one is being answered.
        if self._answering and not self._answering.response_complete:
            self._answering.disconnected = True
            self._answering.message_event.set()
        super().connection_lost(exc)
        # Requests that were never begun refer back to this, and a server seldom looks for old cycles.
        for cycle, _ in self.pipeline:
            cycle.on_response = lambda: None

    def handle_websocket_upgrade(self) -> None:
        """After a restart, thousands ask at once."""
        self._is_upgraded = True
        self._leave()
        self.flow.pause_reading()
        self._handshakes.call(self._upgrade)

    def _upgrade(self) -> None:
        if not self.transport.is_closing():
            self.flow.resume_reading()
            self.transport.set_write_buffer_limits()
            super().handle_websocket_upgrade()
            del self.parser  # a cycle, which uvicorn breaks only when a connection is lost

    def data_received(self, data: bytes) -> None:
        self._await_request()  # also for blank lines, which begin no request
        for start in range(0, len(data), _SLICE):
            if self._is_upgraded or self.transport.is_closing():
                return
            piece = data[start : start + _SLICE]
            self._received += len(piece)
            super().data_received(piece)
            if self._received - self._body > MAX_HEAD_BYTES + self._body // _FRAMING_SHARE:
                self._refuse(_too_large(f"{MAX_HEAD_BYTES} bytes of URL, headers and chunk sizes"))
            elif len(self.headers or ()) > MAX_HEADERS:
                self._refuse(_too_large(f"{MAX_HEADERS} headers"))
            elif len(self.pipeline) > MAX_PIPELINED:
                self.transport.abort()
        if self._body and self.cycle.response_complete and not self.transport.is_closing():
            # The rest of a refused body is read, or its sender might not see the refusal. There is no hurry.
            self.flow.pause_reading()
            self._turns.call(self._read_on)

    def _read_on(self) -> None:
        if not self.transport.is_closing():
            self.flow.resume_reading()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        """So that a burst of requests does not begin all in one turn."""
        self._answering = cycle
        self._turns.call(partial(super()._start_asgi_task, cycle, app))

    def on_message_begin(self) -> None:
        self._await_request()
        super().on_message_begin()

    def on_body(self, body: bytes) -> None:
        self._body += len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._received = self._body = 0
        self._stop_awaiting()
        if self.cycle and self.cycle.response_complete:  # refused early, so uvicorn sets no timer after this
            self._await_request()
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._census.served(self)
        super().on_response_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        unsent = self.transport.get_write_buffer_size
        self._leaving = _Watchdog(self._slow_seconds, lambda: -unsent(), self.transport.abort)
        if self.cycle and unsent() > MIN_PROGRESS:
            self._unsent = Buffer(self._limits.buffers, address_of(HTTPConnection(dict(self.cycle.scope))))
            try:
                self._unsent.resize(unsent())
            except Rejection:
                self.loop.call_soon(self.transport.abort)  # not now, in the middle of the transport's write

    def resume_writing(self) -> None:
        self._stop_sending()
        super().resume_writing()

    def _await_request(self) -> None:
        self._arriving = self._arriving or _Watchdog(self._slow_seconds, lambda: self._body, self._time_out)

    def _stop_awaiting(self) -> None:
        if self._arriving:
            self._arriving.stop()
            self._arriving = None

    def _stop_sending(self) -> None:
        if self._leaving:
            self._leaving.stop()
        if self._unsent:
            self._unsent.resize(0)
        self._leaving = self._unsent = None

    def _leave(self) -> None:
        self._census.leave(self)
        self._stop_awaiting()
        self._stop_sending()

    def _time_out(self) -> None:
        if self._received:
            pace = f"{MIN_PROGRESS // 1024} KB in each {self._slow_seconds:g} s"
            self._refuse(Rejection("too_slow", f"A request must arrive at a pace of at least {pace}."))
        else:
            self.transport.close()

    def _refuse(self, rejection: Rejection) -> None:
        """Close the connection, with an answer unless the app has begun one to this request."""
        cycle = self.cycle
        is_answered = cycle and cycle.response_started and (self._body or not cycle.response_complete)
        if not (is_answered or self.transport.is_closing()):
            response = error_response(rejection)
            headers = b"".join(b"%b: %b\r\n" % header for header in response.raw_headers)
            head = STATUS_LINE[response.status_code] + headers + b"connection: close\r\n\r\n"
            self.transport.write(head + response.body)
        if cycle and not cycle.response_complete:
            cycle.disconnected = True
        self.transport.close()


def _too_large(limit: str) -> Rejection:
    return Rejection("too_large", f"A request may have at most {limit}.")
