"""The bus of a cluster: one Redis channel for each topic.

A message is four lines: its node, its number, its kind and its JSON. One without a kind is a sign of life.
"""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Collection
from contextlib import ExitStack

from wuzi.rules.settings import STORED
from wuzi.services.node.bus import EVERY_NODE, SILENCE, Bus, adapter_of, node_topic
from wuzi.services.node.listeners import notify
from wuzi.services.node.redis_connection import RedisAddress, RedisConnection, command

logger = logging.getLogger(__name__)

# Seconds between a node's signs of life, so that silence means something.
_SIGN_EVERY = 0.5
# Redis counts as away when so many of them have not come back. A pause of this process uses up only one.
_MAX_UNHEARD_SIGNS = 8
# A message with more topics goes to every node, since each topic takes a copy of it.
_MAX_TOPICS = 16
_TOPICS_PER_COMMAND = 1000


class RedisBus(Bus):
    is_shared = True

    def __init__(self, url: str) -> None:
        super().__init__()
        self._address = RedisAddress(url)
        # Channels ignore the database number, which is how people expect to keep two sites apart.
        self._prefix = f"wuzi:{self._address.database}:"
        self._signature = f"{self.node}\n".encode()
        # Each topic that Redis is asked for, and how many here want it. `_unwanted` are those at zero.
        self._topics = Counter([EVERY_NODE, node_topic(self.node)])
        self._unwanted: set[str] = set()
        # A connection that subscribes cannot publish, so there are two.
        self._subscriber: RedisConnection | None = None
        self._publisher: RedisConnection | None = None
        self._waiting: list[bytes] = []
        self._number = 0
        # The number of each node's last message. Its copies for other topics come before that node's next.
        self._latest: dict[str, bytes] = {}
        self._unheard_signs = 0
        self._is_reported = False
        self._task: asyncio.Task[None] | None = None

    def subscribe(self, topic: str) -> None:
        if topic not in self._topics:
            # At once, so that it is under way before the caller reads what has happened so far.
            self._change_channels("SUBSCRIBE", [topic])
        self._topics[topic] += 1
        self._unwanted.discard(topic)

    def unsubscribe(self, topic: str) -> None:
        self._topics[topic] -= 1
        if not self._topics[topic]:
            self._unwanted.add(topic)

    def send(self, message: object, to: Collection[str] = (EVERY_NODE,)) -> None:
        if self._publisher is None:
            return
        kind: type = type(message)
        payload = self._payload(kind.__name__, adapter_of(kind).dump_json(message))
        if not self._waiting:  # games that shared a commit share a write too
            asyncio.get_running_loop().call_soon(self._flush)
        for topic in to if len(to) <= _MAX_TOPICS else (EVERY_NODE,):
            self._waiting.append(command("PUBLISH", self._prefix + topic, payload))

    async def check(self) -> None:
        """Connect once and hang up. It raises if Redis is away, or keeps this site from its channels."""
        with ExitStack() as on_exit:
            on_exit.callback(self._note_disconnection)
            await self._connect(on_exit)

    def start(self) -> None:
        self._task = asyncio.create_task(self._stay_connected())

    async def close(self) -> None:
        self._flush()
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _stay_connected(self) -> None:
        while True:
            try:
                with ExitStack() as on_exit:
                    on_exit.callback(self._note_disconnection)
                    async with asyncio.timeout(2 * SILENCE):
                        connections = await self._connect(on_exit)
                    if self._is_reported:
                        logger.warning("Redis is back.")
                    self._is_reported = False
                    notify(self._connect_handlers)
                    await self._give_signs(*connections)
            except Exception as error:
                if not self._is_reported:
                    logger.error("Redis is away, and nodes poll the database: %r", error)
                self._is_reported = True
            await asyncio.sleep(_SIGN_EVERY)

    async def _connect(self, on_exit: ExitStack) -> tuple[RedisConnection, RedisConnection]:
        """It returns once Redis has confirmed every topic, and has let this node publish."""
        subscriber = await self._address.connect()
        on_exit.callback(subscriber.close)
        publisher = await self._address.connect()
        on_exit.callback(publisher.close)
        self._drop_unwanted()
        self._subscriber, subscriber.on_push = subscriber, self._on_push
        self._change_channels("SUBSCRIBE", list(self._topics))
        await subscriber.ask(command("PING"))
        await publisher.ask(command("PUBLISH", self._prefix + node_topic(self.node), self._payload("", b"")))
        publisher.ask_for_no_answers()
        self._publisher = publisher
        return subscriber, publisher

    async def _give_signs(self, subscriber: RedisConnection, publisher: RedisConnection) -> None:
        """A node receives its own messages too, so silence means that a connection is dead."""
        while self._unheard_signs < _MAX_UNHEARD_SIGNS:
            subscriber.check()
            publisher.check()
            self._unheard_signs += 1
            publisher.write(command("PUBLISH", self._prefix + EVERY_NODE, self._payload("", b"")))
            self._drop_unwanted()
            await asyncio.sleep(_SIGN_EVERY)
        raise TimeoutError("it does not answer")

    def _note_disconnection(self) -> None:
        self._subscriber = self._publisher = None
        self._waiting, self._latest, self._heard_at, self._unheard_signs = [], {}, {}, 0

    def _drop_unwanted(self) -> None:
        topics, self._unwanted = list(self._unwanted), set()
        for topic in topics:
            del self._topics[topic]
        self._change_channels("UNSUBSCRIBE", topics)

    def _change_channels(self, verb: str, topics: list[str]) -> None:
        if self._subscriber:
            for start in range(0, len(topics), _TOPICS_PER_COMMAND):
                page = topics[start : start + _TOPICS_PER_COMMAND]
                self._subscriber.write(command(verb, *(self._prefix + topic for topic in page)))

    def _payload(self, kind: str, fields: bytes) -> bytes:
        self._number += 1
        return b"%b%d\n%b\n%b" % (self._signature, self._number, kind.encode(), fields)

    def _flush(self) -> None:
        commands, self._waiting = self._waiting, []
        if self._publisher and commands:
            self._publisher.write(b"".join(commands))

    def _on_push(self, push: list[bytes]) -> None:
        what, channel, payload = push
        if what == b"subscribe":
            notify(self._subscribed_handlers, channel.decode().removeprefix(self._prefix))
        elif what == b"message":
            if payload.startswith(self._signature):
                self._unheard_signs = 0
            else:
                self._deliver(payload)

    def _deliver(self, payload: bytes) -> None:
        try:
            sender, number, name, fields = payload.split(b"\n", 3)
            node = sender.decode()
            is_copy, self._latest[node] = self._latest.get(node) == number, number
            if not is_copy and (kind := self._kinds.get(name.decode())):  # a later release may have more
                notify(
                    kind.handlers, kind.adapter.validate_json(fields, extra="ignore", context=STORED), node
                )
        except Exception:
            logger.exception("A message from another node could not be used.")
        else:
            self._heard_at[node] = time.monotonic()
