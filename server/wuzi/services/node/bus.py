"""Messages between nodes. They only make things quick: any may be lost, and the database has the truth.

A message is a dataclass, and travels under the name of its class. Nodes of two releases can run side by side
unless a migration lies between them, so only a release with a migration may rename a message or its fields.
"""

import asyncio
import json
import logging
import secrets
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast

from pydantic import TypeAdapter

from wuzi.rules.settings import STORED
from wuzi.services.node.listeners import notify

logger = logging.getLogger(__name__)

T = TypeVar("T")

# Seconds. Every node publishes at least this often, so that silence means something.
_PUBLISH_EVERY = 0.5
_SILENCE = 2
_MAX_WAITING = 100_000


class _Kind(NamedTuple):
    message_class: type
    adapter: TypeAdapter[Any]
    handlers: list[Callable[[Any, str], None]]


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    """Building these is most of the work of starting a node, and a process may start many."""
    return TypeAdapter(kind)


class Bus:
    """A node on its own: nothing is sent, and nothing arrives."""

    is_shared = False

    def __init__(self) -> None:
        self.node = f"{socket.gethostname()[:40]}-{secrets.token_hex(3)}"
        self._kinds: dict[str, _Kind] = {}
        self._connect_handlers: list[Callable[[], None]] = []
        self._heard_at: dict[str, float] = {}

    def listen(self, kind: type[T], handler: Callable[[T, str], None]) -> None:
        """`handler` gets each message of that kind from another node, and the node's name."""
        if kind.__name__ not in self._kinds:
            self._kinds[kind.__name__] = _Kind(kind, _adapter(cast(type, kind)), [])
        known = self._kinds[kind.__name__]
        if known.message_class is not kind:
            raise TypeError(f"Two kinds of message are called {kind.__name__}.")
        known.handlers.append(handler)

    def on_connect(self, handler: Callable[[], None]) -> None:
        """`handler` is called each time Redis is reached, since messages before that may have been lost."""
        self._connect_handlers.append(handler)

    def send(self, message: object) -> None:
        """Never waits, and never fails."""

    def heard_lately(self) -> set[str]:
        """The other nodes whose messages are arriving."""
        long_ago = time.monotonic() - _SILENCE
        self._heard_at = {node: at for node, at in self._heard_at.items() if at > long_ago}
        return set(self._heard_at)

    def start(self) -> None:
        """Call this once every listener is in place."""

    async def close(self) -> None:
        """Send what is still waiting, if that is quick."""


class RedisBus(Bus):
    """One Redis channel, on which every node hears every other."""

    is_shared = True

    def __init__(self, url: str) -> None:
        from redis.asyncio import Redis  # slow to import, and most servers have no use for it
        from redis.asyncio.retry import Retry
        from redis.backoff import NoBackoff

        super().__init__()
        self._redis = Redis.from_url(
            url,
            socket_connect_timeout=_SILENCE,
            socket_timeout=2 * _SILENCE,
            retry=Retry(NoBackoff(), 0),  # a reconnection must not go unnoticed
        )
        # Channels ignore the database number, which is how people expect to keep two sites apart.
        self._channel = f"wuzi:{self._redis.connection_pool.connection_kwargs.get('db', 0)}"
        self._waiting: list[tuple[str, object]] = []
        self._has_messages = asyncio.Event()
        self._is_connected = False
        self._task: asyncio.Task[None] | None = None

    def send(self, message: object) -> None:
        if self._is_connected and len(self._waiting) < _MAX_WAITING:
            name = type(message).__name__
            self._waiting.append((name, self._kinds[name].adapter.dump_python(message, mode="json")))
            self._has_messages.set()

    def start(self) -> None:
        self._task = asyncio.create_task(self._stay_connected())

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        with suppress(Exception):
            async with asyncio.timeout(0.5):
                if self._waiting:
                    await self._publish()
        await self._redis.aclose()

    async def _stay_connected(self) -> None:
        is_reported = False
        while True:
            _stop_if_canceled()
            try:
                async with self._redis.pubsub() as subscription, asyncio.TaskGroup() as tasks:
                    await subscription.subscribe(self._channel)
                    await self._next(subscription)  # the confirmation
                    if is_reported:
                        logger.warning("Redis is back.")
                    self._is_connected, is_reported = True, False
                    notify(self._connect_handlers)
                    tasks.create_task(self._keep_publishing())
                    while True:
                        self._deliver((await self._next(subscription))["data"])
            except* Exception as errors:
                self._is_connected, self._waiting, self._heard_at = False, [], {}
                if not is_reported:
                    logger.error("Redis is away, and nodes poll the database: %r", errors.exceptions[0])
                is_reported = True
            await self._redis.connection_pool.disconnect()
            await asyncio.sleep(_PUBLISH_EVERY)

    async def _next(self, subscription: Any) -> dict[str, Any]:
        """A node receives its own messages too, so silence means that the connection is dead."""
        # There are two waits, since a pause of this process itself can use up one.
        for _ in range(2):
            _stop_if_canceled()
            message: dict[str, Any] | None = await subscription.get_message(timeout=_SILENCE)
            if message is not None:
                return message
        raise TimeoutError("it does not answer")

    async def _keep_publishing(self) -> None:
        while True:
            await self._publish()
            _stop_if_canceled()
            with suppress(TimeoutError):
                async with asyncio.timeout(_PUBLISH_EVERY):
                    await self._has_messages.wait()

    async def _publish(self) -> None:
        batch, self._waiting = self._waiting, []
        self._has_messages.clear()
        await self._redis.publish(self._channel, f"{self.node}\n{json.dumps(batch)}")

    def _deliver(self, data: bytes) -> None:
        sender, _, batch = data.partition(b"\n")
        node = sender.decode(errors="replace")
        if node == self.node:
            return
        try:
            for name, fields in json.loads(batch):
                if kind := self._kinds.get(name):  # a later release may have more kinds
                    message = kind.adapter.validate_python(fields, extra="ignore", context=STORED)
                    notify(kind.handlers, message, node)
        except Exception:
            logger.exception("A message from another node could not be used.")
        else:
            self._heard_at[node] = time.monotonic()


def _stop_if_canceled() -> None:
    """redis-py sends inside `asyncio.wait_for`, which on Python 3.11 loses a cancel that comes as it ends."""
    if (task := asyncio.current_task()) and task.cancelling():
        raise asyncio.CancelledError
