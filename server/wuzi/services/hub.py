"""Connected clients, and the fan-out of messages to them."""

import asyncio
from collections.abc import Callable, Container, Iterable

from wuzi.protocol.messages import Push
from wuzi.store.rows import User

MAX_QUEUED_BYTES = 1024 * 1024
LOBBY = "lobby"


def user_topic(user_id: int) -> str:
    return f"user:{user_id}"


def game_topic(game_id: str) -> str:
    return f"game:{game_id}"


class Client:
    """One socket. Sending never waits: a client that falls too far behind is dropped instead."""

    __slots__ = ("_holding", "_outbox", "_queued", "_ready", "drop", "token_hash", "topics", "user")

    def __init__(self, user: User, token_hash: str, drop: Callable[[], None]) -> None:
        self.user = user
        self.token_hash = token_hash
        self.drop = drop
        self.topics: set[str] = set()
        self._outbox: list[str] = []
        self._queued = 0
        self._holding: int | None = None
        self._ready = asyncio.Event()

    def send(self, frame: str) -> None:
        self._insert(len(self._outbox), [frame])

    def hold(self) -> None:
        """Keep pushes back until `reply`, so that a request's answer comes before its consequences."""
        self._holding = len(self._outbox)

    def reply(self, frames: list[str]) -> None:
        position, self._holding = self._holding or 0, None
        self._insert(position, frames)

    async def take(self) -> list[str]:
        """Wait for frames that may be written, and remove them from the queue."""
        while not (count := len(self._outbox) if self._holding is None else self._holding):
            self._ready.clear()
            await self._ready.wait()
        frames, self._outbox = self._outbox[:count], self._outbox[count:]
        if self._holding is not None:
            self._holding = 0
        self._queued -= sum(map(len, frames))
        return frames

    def _insert(self, position: int, frames: list[str]) -> None:
        self._queued += sum(map(len, frames))
        if self._queued > MAX_QUEUED_BYTES:
            self.drop()
            return
        self._outbox[position:position] = frames
        if self._holding is None:
            self._ready.set()


class Hub:
    def __init__(self) -> None:
        self._topics: dict[str, set[Client]] = {}

    def clients(self, topic: str) -> list[Client]:
        return list(self._topics.get(topic, ()))

    def has_clients(self, topic: str) -> bool:
        return topic in self._topics

    def subscribe(self, client: Client, topic: str) -> None:
        self._topics.setdefault(topic, set()).add(client)
        client.topics.add(topic)

    def unsubscribe(self, client: Client, topic: str) -> None:
        if topic in client.topics:
            client.topics.remove(topic)
            self._topics[topic].remove(client)
            if not self._topics[topic]:
                del self._topics[topic]

    def close(self, topic: str) -> None:
        for client in self.clients(topic):
            self.unsubscribe(client, topic)

    def publish(self, topics: Iterable[str], message: Push, *, but_not: Container[int] = ()) -> None:
        """Send `message` once to each client that has any of the topics, except those of some users."""
        frame = message.model_dump_json()
        for client in {client for topic in topics for client in self._topics.get(topic, ())}:
            if client.user.id not in but_not:
                client.send(frame)
