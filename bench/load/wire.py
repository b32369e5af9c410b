"""A WebSocket client that costs far less than the server that it measures."""

import asyncio
import struct
from collections.abc import Callable
from typing import cast

_TEXT, _PING, _PONG = 1, 9, 10


class Wire(asyncio.Protocol):
    """It trusts its server, and masks with zeros."""

    token: str
    _transport: asyncio.Transport

    def __init__(self) -> None:
        self.inbox = asyncio.Queue[bytes]()
        self.on_text: Callable[[bytes], None] = self.inbox.put_nowait
        self._buffer = b""
        self._opened = asyncio.get_running_loop().create_future()

    @classmethod
    async def open(cls, port: int, path: str, token: str = "") -> "Wire":
        _, wire = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        wire.token = token
        wire._transport.write(
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
            f"Authorization: Bearer {token}\r\n\r\n".encode()
        )
        await wire._opened
        return wire

    def send(self, payload: bytes, opcode: int = _TEXT) -> None:
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else struct.pack("!BH", 0x80 | 126, size)
        self._transport.write(bytes([0x80 | opcode]) + length + bytes(4) + payload)

    def close(self) -> None:
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        data = self._buffer + data
        if not self._opened.done() and b"\r\n\r\n" in data:
            head, _, data = data.partition(b"\r\n\r\n")
            if b" 101 " not in head:
                self._opened.set_exception(ConnectionError((head + data).decode()))
                return
            self._opened.set_result(None)
        while self._opened.done() and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                break
            if data[0] & 15 == _TEXT:
                self._receive(data[start:end])
            elif data[0] & 15 == _PING:
                self.send(data[start:end], _PONG)
            data = data[end:]
        self._buffer = data

    def _receive(self, text: bytes) -> None:
        self.on_text(text)


class SocketIoWire(Wire):
    """Socket.IO pings in text, and drops a client that is silent while other servers have their turn."""

    def _receive(self, text: bytes) -> None:
        if text == b"2":
            self.send(b"3")
        else:
            self.on_text(text)
