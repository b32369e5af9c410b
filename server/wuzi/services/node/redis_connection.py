"""A connection to Redis that can publish and subscribe.

redis-py reads the URL and sets up TLS, and hiredis speaks the protocol. The client of redis-py takes several
tasks and timers for each message, which would cost more than the move that the message tells of.
"""

import asyncio
from collections.abc import Callable
from typing import Any, cast

from hiredis import Reader, pack_command

# Bytes that Redis has not taken yet. It allows a subscriber as many.
_MAX_UNSENT = 32 * 2**20


class RedisAddress:
    def __init__(self, url: str) -> None:
        from redis.asyncio import ConnectionPool  # slow to import, and most servers have no use for it

        self._pool: Any = ConnectionPool.from_url(url)
        self.database: int = self._pool.connection_kwargs.get("db", 0)

    async def connect(self) -> "RedisConnection":
        loop, settings = asyncio.get_running_loop(), self._pool.make_connection()
        if path := getattr(settings, "path", None):
            _, connection = await loop.create_unix_connection(RedisConnection, path)
        else:
            tls = settings.ssl_context.get() if hasattr(settings, "ssl_context") else None
            _, connection = await loop.create_connection(
                RedisConnection, settings.host, settings.port, ssl=tls
            )
        try:
            if settings.username or settings.password:
                user = [settings.username] if settings.username else []
                await connection.ask(command("AUTH", *user, settings.password or ""))
            if settings.client_name:
                await connection.ask(command("CLIENT", "SETNAME", settings.client_name))
        except BaseException:
            connection.close()
            raise
        return connection


class RedisConnection(asyncio.Protocol):
    """`on_push` gets each array that arrives, which is how Redis speaks to a subscriber."""

    _transport: asyncio.Transport

    def __init__(self) -> None:
        self.on_push: Callable[[list[bytes]], None] = lambda _push: None
        self._reader = Reader(replyError=ConnectionError)
        self._ignores_answers = False
        self._answered = asyncio.Event()
        self._failure: Exception | None = None

    def write(self, commands: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(commands)
            if self._transport.get_write_buffer_size() > _MAX_UNSENT:
                self._fail(ConnectionError("it does not keep up"))

    async def ask(self, commands: bytes) -> None:
        """Wait for an answer that is not an array, or for a pong. A refusal raises `ConnectionError`."""
        self.check()
        self._answered.clear()
        self.write(commands)
        await self._answered.wait()
        self.check()

    def check(self) -> None:
        if self._failure:
            raise self._failure

    def ask_for_no_answers(self) -> None:
        """This saves a read for each write. Some hosts refuse it, and their answers are ignored."""
        self.write(command("CLIENT", "REPLY", "OFF"))
        self._ignores_answers = True

    def close(self) -> None:
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(0)  # or uvloop keeps a write until the end of its turn

    def connection_lost(self, error: Exception | None) -> None:
        self._fail(error or ConnectionError("it has closed the connection"))

    def data_received(self, data: bytes) -> None:
        if self._ignores_answers:
            return
        self._reader.feed(data)
        while (value := self._reader.gets()) is not False:
            if isinstance(value, ConnectionError):
                self._fail(value)
            elif isinstance(value, list) and value[0] != b"pong":
                self.on_push(value)
            else:
                self._answered.set()

    def _fail(self, failure: Exception) -> None:
        self._failure = self._failure or failure
        self._answered.set()
        self.close()


def command(*words: str | bytes) -> bytes:
    return cast(bytes, pack_command(cast(Any, words)))
