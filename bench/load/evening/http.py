"""An HTTP client that costs far less than the server, and keeps its connections as a proxy would."""

import asyncio
import json
import re
import time

_LENGTH = re.compile(rb"(?i)\r\ncontent-length: (\d+)")
# Seconds. It is well before the server closes an idle connection.
_KEEP_FOR = 1


class Refused(Exception):
    def __init__(self, request: str, answer: bytes) -> None:
        found = re.search(rb'"code":"(\w+)"', answer)
        self.code = (found[1] if found else answer[:100]).decode()
        super().__init__(f"{request}: {self.code}")


class Http:
    def __init__(self, port: int) -> None:
        self._port = port
        self._idle: list[tuple[float, asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def call(self, path: str, token: str = "", body: object = None) -> bytes:
        """A POST if there is a body. `path` is under /api/v1."""
        reader, writer = await self._connection()
        content = "" if body is None else json.dumps(body)
        writer.write(
            f"{'POST' if content else 'GET'} /api/v1{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n".encode()
            + (f"Authorization: Bearer {token}\r\n".encode() if token else b"")
            + f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n{content}".encode()
        )
        try:
            head = await reader.readuntil(b"\r\n\r\n")
            length = _LENGTH.search(head)
            answer = await reader.readexactly(int(length[1]) if length else 0)
        except BaseException:
            writer.close()
            raise
        self._idle.append((time.perf_counter(), reader, writer))
        if not (length and head.startswith(b"HTTP/1.1 2")):
            raise Refused(f"/{path.split('/')[1]}", answer or head)
        return answer

    async def _connection(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        while self._idle:
            since, reader, writer = self._idle.pop()
            if time.perf_counter() < since + _KEEP_FOR and not reader.at_eof():
                return reader, writer
            writer.close()
        return await asyncio.open_connection("127.0.0.1", self._port)
