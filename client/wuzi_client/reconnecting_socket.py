"""A WebSocket that reconnects by itself, and matches replies to requests."""

import asyncio
import json
import random
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from wuzi_client.errors import Refused, Unreachable, WuziError
from wuzi_client.rest import Rest
from wuzi_client.wire import encode

Frame = dict[str, Any]

# In seconds: the longest pause between attempts to connect, and the longest wait for a reply.
_LONGEST_RETRY = 2
_REPLY_SECONDS = 30


class ReconnectingSocket:
    def __init__(
        self,
        rest: Rest,
        on_push: Callable[[Frame], None],
        on_change: Callable[[bool, WuziError | None], None],
        *,
        attend: bool,
    ) -> None:
        self._rest = rest
        self._attend = attend
        self._on_push = on_push
        self._on_change = on_change
        self._ids = count(1)
        self._waiting: dict[int, tuple[asyncio.Future[Frame], Callable[[Frame], None] | None]] = {}
        self._socket: ClientConnection | None = None
        self._ready = asyncio.Event()  # Set while connected, and after the final disconnection.
        self._task: asyncio.Task[None] | None = None
        self.fatal_error: WuziError | None = None

    @property
    def connected(self) -> bool:
        return self._socket is not None

    async def open(self) -> None:
        """The first attempt raises if it fails. Later ones are repeated for as long as it takes."""
        self._task = asyncio.create_task(self._stay_connected(await self._connect()))
        await self._ready.wait()

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def request(
        self, frame: Frame, wait: float | None, on_reply: Callable[[Frame], None] | None = None
    ) -> Frame:
        """Wait up to `wait` seconds for a socket, and send once. `on_reply` runs before later pushes."""
        with suppress(TimeoutError):
            async with asyncio.timeout(wait):
                while not (self._socket or self.fatal_error):
                    await self._ready.wait()
        if self._socket is None:
            raise self.fatal_error or Unreachable(f"Cannot reach {self._rest.url}.")
        id, reply = next(self._ids), asyncio.get_running_loop().create_future()
        self._waiting[id] = reply, on_reply
        # Replies come in order, so after one that never comes this socket is of no more use.
        watchdog = reply.get_loop().call_later(_REPLY_SECONDS, self._socket.transport.abort)
        try:
            with suppress(ConnectionClosed):  # `_listen` fails the reply when the socket closes.
                await self._socket.send(encode(frame | {"id": id}), text=True)
            answer: Frame = await reply
            return answer
        finally:
            watchdog.cancel()
            self._waiting.pop(id, None)

    async def _connect(self) -> ClientConnection:
        try:
            return await self._rest.transport.open_socket(self._rest.headers, attend=self._attend)
        except (OSError, WebSocketException) as error:
            if isinstance(error, InvalidStatus) and re.search(b'"(banned|guests_off)"', error.response.body):
                await self._rest.me()  # It is refused alike, with the reason.
            if isinstance(error, InvalidStatus) and error.response.status_code == 401:
                raise Refused("not_signed_in", "The token is wrong, has expired, or was revoked.") from None
            raise self._rest.transport.failure("open a socket to", error) from error

    async def _stay_connected(self, socket: ClientConnection) -> None:
        try:
            while True:
                await self._listen(socket)
                self._on_change(False, None)
                socket = await self._reconnect()
        except WuziError as error:
            self.fatal_error = error
        finally:
            self.fatal_error = self.fatal_error or Unreachable("The client is closed.")
            self._ready.set()
            self._on_change(False, self.fatal_error)

    async def _reconnect(self) -> ClientConnection:
        """Attempts overlap. One that a silent network has swallowed must not hold up the next."""
        connected: asyncio.Future[ClientConnection] = asyncio.get_running_loop().create_future()
        attempts, delay = set[asyncio.Task[None]](), 0.1
        try:
            while not connected.done():
                # The jitter keeps all clients from reconnecting at the same moment after a restart.
                await asyncio.wait([connected], timeout=delay * random.uniform(0.5, 1))
                attempts = {attempt for attempt in attempts if not attempt.done()}
                attempts.add(latest := asyncio.create_task(self._attempt(connected)))
                either: list[asyncio.Future[Any]] = [connected, latest]
                await asyncio.wait(either, timeout=_LONGEST_RETRY, return_when=asyncio.FIRST_COMPLETED)
                delay = min(_LONGEST_RETRY, 2 * delay) if latest.done() else 0.1
            return connected.result()
        finally:
            connected.cancel()
            for attempt in attempts:
                attempt.cancel()

    async def _attempt(self, connected: asyncio.Future[ClientConnection]) -> None:
        try:
            socket = await self._connect()
        except Unreachable:
            return
        except Exception as error:
            if not connected.done():
                connected.set_exception(error)
            return
        if connected.done():
            socket.transport.abort()
        else:
            connected.set_result(socket)

    async def _listen(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._ready.set()
        try:
            self._on_change(True, None)
            with suppress(ConnectionClosed, json.JSONDecodeError):
                async for text in socket:
                    self._receive(json.loads(text))
        finally:
            self._socket = None
            self._ready.clear()
            for reply, _ in self._waiting.values():
                if not reply.done():
                    reply.set_exception(Unreachable(f"The connection to {self._rest.url} was lost."))
            await socket.close()

    def _receive(self, frame: Frame) -> None:
        if frame["type"] not in ("ok", "error"):
            self._on_push(frame)
            return
        reply, on_reply = self._waiting.get(frame["id"], (None, None))
        if reply is None or reply.done():
            return
        try:
            if frame["type"] == "error":
                raise Refused(frame["code"], frame["message"], frame.get("retry_after"))
            if on_reply:
                on_reply(frame)
        except WuziError as error:
            reply.set_exception(error)
        else:
            reply.set_result(frame)
