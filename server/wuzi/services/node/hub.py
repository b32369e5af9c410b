"""Connected clients, and the fan-out of messages to them."""

import asyncio
from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import Protocol

from wuzi.protocol.messages import Push
from wuzi.services.node.bus import Bus
from wuzi.services.node.frames import Framed, framed
from wuzi.store.db.rows import User

_MAX_HELD = 5000
# Sending stops after this many sockets, for this many seconds, in which moves are answered.
_BURST, _BREATH = 4, 0.001
LOBBY = "lobby"

# The games in which somebody counts as present. None stands for all of theirs.
Attended = frozenset[str] | None


def user_topic(user_id: int) -> str:
    return f"user:{user_id}"


def game_topic(game_id: str) -> str:
    return f"game:{game_id}"


def game_of(topic: str) -> str | None:
    kind, _, id = topic.partition(":")
    return id if kind == "game" else None


class Socket(Protocol):
    """What services can do with a client's WebSocket."""

    @property
    def waiting_since(self) -> int | None:
        """When the oldest request that has no answer yet arrived."""

    def write(self, frames: Framed) -> None:
        """Never waits: a client that falls too far behind is disconnected instead."""

    def abort(self) -> None: ...


class Client:
    """A user on one socket. Pushes are held back until the first `reply`, which follows the handshake."""

    __slots__ = ("_held", "address", "attends", "socket", "takes_slow", "token_hash", "topics", "user")

    def __init__(self, user: User, token_hash: str, address: str, socket: Socket) -> None:
        self.user = user
        self.token_hash = token_hash
        self.address = address
        self.socket = socket
        self.topics: set[str] = set()
        self.attends: Attended = None
        # Programs written before there were slow games take one for a game of ten minutes.
        self.takes_slow = not user.bot
        self._held: list[Framed] | None = []

    def send(self, frame: bytes) -> None:
        self.send_framed(framed(frame))

    def send_framed(self, frames: Framed) -> None:
        """For messages that many clients get, which are framed once."""
        if self._held is None:
            self.socket.write(frames)
        elif len(self._held) < _MAX_HELD:
            self._held.append(frames)
        else:
            self.socket.abort()

    def hold(self) -> None:
        """Keep pushes back until `reply`, so that a request's answer comes before its consequences."""
        self._held = []

    def reply(self, frames: list[bytes]) -> None:
        held, self._held = self._held or [], None
        self.socket.write(Framed(b"".join([framed(*frames), *held])))


@dataclass(frozen=True, slots=True)
class Broadcast:
    topics: list[str]
    frame: str
    except_users: set[int]


class Hub:
    """While a client here has a topic, this node hears what other nodes send to it."""

    def __init__(self, bus: Bus) -> None:
        self._topics: dict[str, set[Client]] = {}
        self._bus = bus
        bus.listen(
            Broadcast,
            lambda message, _: self.deliver(message.topics, message.frame.encode(), message.except_users),
        )

    def clients(self, topic: str) -> list[Client]:
        return list(self._topics.get(topic, ()))

    def has_clients(self, topic: str) -> bool:
        return topic in self._topics

    def subscribe(self, client: Client, topic: str) -> None:
        if topic not in self._topics:
            self._topics[topic] = set()
            self._bus.subscribe(topic)
        self._topics[topic].add(client)
        client.topics.add(topic)

    def unsubscribe(self, client: Client, topic: str) -> None:
        if topic in client.topics:
            client.topics.remove(topic)
            self._topics[topic].remove(client)
            if not self._topics[topic]:
                del self._topics[topic]
                self._bus.unsubscribe(topic)

    def close(self, topic: str) -> None:
        for client in self.clients(topic):
            self.unsubscribe(client, topic)

    def publish(self, topics: Iterable[str], message: Push) -> None:
        """Send a message to this node's clients."""
        self.deliver(topics, message.frame())

    def broadcast(self, topics: list[str], message: Push, *, except_users: set[int]) -> None:
        """Send a message to every node's clients, as far as the bus reaches."""
        frame = message.frame()
        self.deliver(topics, frame, except_users)
        self._bus.send(Broadcast(topics, frame.decode(), except_users), to=topics)

    def deliver(self, topics: Iterable[str], frame: bytes, except_users: Container[int] = ()) -> None:
        """Once to each client that has any of the topics, except those of some users."""
        frames = framed(frame)
        for client in {client for topic in topics for client in self._topics.get(topic, ())}:
            if client.user.id not in except_users:
                client.send_framed(frames)


async def send_gently(clients: list[Client], topic: str, frame: bytes) -> None:
    frames = framed(frame)
    for count, client in enumerate(clients, 1):
        if topic in client.topics:
            client.send_framed(frames)
        if count % _BURST == 0 and count < len(clients):
            await asyncio.sleep(_BREATH)
