"""What a player's client asks for after it has lost its connection."""

import asyncio
import re
from contextlib import closing
from typing import Any

from load.tables import reply_to
from load.wire import Wire


async def come_back(port: int, token: str, game: str, refusals: list[str], *, as_browser: bool) -> Any:
    """Tries until it has the game's view, and notes each failure in `refusals`."""
    while True:
        try:
            return await (_as_browser if as_browser else _as_program)(port, token, game)
        except (OSError, EOFError, RuntimeError) as error:
            refusals.append(str(error))
            await asyncio.sleep(1)


async def _as_program(port: int, token: str, game: str) -> Any:
    wire = await Wire.open(port, "/api/v1/ws", token)
    await reply_to(wire, type="watch_lobby")
    return (await reply_to(wire, type="watch", game=game))["game"]


async def _as_browser(port: int, token: str, game: str) -> Any:
    """A guest's page, on the game's screen."""
    await _get(port, token, "me")
    wire = await Wire.open(port, "/api/v1/ws?attend=true", token)
    await reply_to(wire, type="attend", game=game)
    await reply_to(wire, type="watch_lobby")
    await reply_to(wire, type="unwatch_lobby")
    view = (await reply_to(wire, type="watch", game=game))["game"]
    await reply_to(wire, type="watch_chat", game=game)
    await _get(port, token, "catalog", "me/inbox", "me/notices", "me/tournaments")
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
