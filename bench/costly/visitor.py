"""A user with a socket."""

import asyncio
import itertools
import json
from contextlib import suppress
from typing import Any

from websockets import ConnectionClosed
from websockets.asyncio.client import ClientConnection, connect

Json = dict[str, Any]


class Visitor:
    """The type of each request is added to `sent`. Only the latest push of each type is kept."""

    def __init__(self, session: Json, socket: ClientConnection, sent: set[str]) -> None:
        self.session, self.socket, self._sent = session, socket, sent
        self.name: str = session["user"]["name"]
        self.token: str = session["token"]
        self._ids = itertools.count()
        self._replies: dict[object, asyncio.Future[Json]] = {}
        self._pushes: dict[str, Json] = {}
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def connect(cls, url: str, session: Json, sent: set[str]) -> "Visitor":
        sent.add("GET /ws")
        socket = await connect(
            f"{url.replace('http', 'ws', 1)}/api/v1/ws",
            additional_headers={"Authorization": f"Bearer {session['token']}"},
            proxy=None,
            max_size=None,
            open_timeout=60,
            ping_interval=None,
        )
        return cls(session, socket, sent)

    async def ask(self, type: str, *, expect: str = "ok", **fields: object) -> Json:
        """The reply. `expect` lists the outcomes that will do, with spaces between: `ok`, or error codes."""
        self._sent.add(type)
        id = next(self._ids)
        waiting = self._replies[id] = asyncio.get_running_loop().create_future()
        message = {"type": type, "id": id, **fields}
        await self.socket.send(json.dumps(message, separators=(",", ":"), ensure_ascii=False))
        reply: Json = await waiting
        if reply.get("code", "ok") not in expect.split():
            raise RuntimeError(f"{type} should give {expect}, and gave {str(reply)[:300]}")
        return reply

    async def solo_game(self, **settings: object) -> str:
        """The id of a new untimed game in which this user has both seats."""
        return str(
            (await self.ask("seek", settings={"clock": None} | settings, opponent={"kind": "self"}))["seek"]
        )

    async def pushed(self, type: str) -> Json:
        async with asyncio.timeout(120):
            while type not in self._pushes:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        return self._pushes.pop(type)

    async def _read(self) -> None:
        with suppress(ConnectionClosed):
            async for text in self.socket:
                message = json.loads(text)
                if message["type"] not in ("ok", "error"):
                    self._pushes[message["type"]] = message
                elif waiting := self._replies.pop(message["id"], None):
                    waiting.set_result(message)
        for waiting in self._replies.values():
            waiting.set_exception(ConnectionError("The server closed the socket."))
