"""What a player's client asks for after it has lost its connection."""

import asyncio
import re
from contextlib import closing
from typing import Any

from load.tables import reply_to
from load.wire import Wire

# More would overflow the server's listen queue, and the system would drop them without a word.
_CONNECTING_AT_ONCE = 2000
# Seconds. A wire does not notice that its connection is lost.
_PATIENCE = 120


class Returning:
    """Players who come back to a server. `refusals` has each attempt that failed."""

    def __init__(self, port: int, *, as_browsers: bool) -> None:
        self.refusals = list[str]()
        self._port = port
        self._attempt = self._as_browser if as_browsers else self._as_program
        self._connecting = asyncio.Semaphore(_CONNECTING_AT_ONCE)

    async def come_back(self, token: str, game: str) -> Any:
        """Tries until it has the game's view."""
        while True:
            try:
                async with asyncio.timeout(_PATIENCE):
                    return await self._attempt(token, game)
            except (OSError, EOFError, RuntimeError) as error:
                self.refusals.append(repr(error))
                await asyncio.sleep(1)

    async def _as_program(self, token: str, game: str) -> Any:
        async with self._connecting:
            wire = await Wire.open(self._port, "/api/v1/ws", token)
        await reply_to(wire, type="watch_lobby")
        return (await reply_to(wire, type="watch", game=game))["game"]

    async def _as_browser(self, token: str, game: str) -> Any:
        """A guest's page, on the game's screen."""
        async with self._connecting:
            await _get(self._port, token, "me")
            wire = await Wire.open(self._port, "/api/v1/ws?attend=true", token)
        await reply_to(wire, type="attend", game=game)
        await reply_to(wire, type="watch_lobby")
        await reply_to(wire, type="unwatch_lobby")
        view = (await reply_to(wire, type="watch", game=game))["game"]
        await reply_to(wire, type="watch_chat", game=game)
        async with self._connecting:
            await _get(self._port, token, "catalog", "me/inbox", "me/notices", "me/tournaments")
        return view


async def _get(port: int, token: str, *routes: str) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    with closing(writer):
        for route in routes:
            writer.write(
                f"GET /api/v1/{route} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nAccept-Encoding: gzip\r\n"
                f"Authorization: Bearer {token}\r\n\r\n".encode()
            )
            head = await reader.readuntil(b"\r\n\r\n")
            length = re.search(rb"content-length: ([0-9]+)", head)
            if not (head.startswith(b"HTTP/1.1 200") and length):
                raise RuntimeError(head)
            await reader.readexactly(int(length[1]))
