"""Messages between nodes. They only make things quick: any may be lost, and the database has the truth.

A message is a dataclass, and travels under the name of its class, to the nodes that subscribe to one of its
topics. Nodes of two releases can run side by side unless a migration lies between them. If they heard each
other's signs of life but not the rest, they would not poll for it. So a release that renames a message, its
fields or its topics also renames `EVERY_NODE`, and the two releases then work as if Redis were away.
"""

import secrets
import socket
import time
from collections.abc import Callable, Collection
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast

from pydantic import TypeAdapter

T = TypeVar("T")

# The topic that all nodes have.
EVERY_NODE = "all"
# Seconds after which a node that has not been heard counts as silent.
SILENCE = 2


def node_topic(node: str) -> str:
    return f"node:{node}"


class _Kind(NamedTuple):
    message_class: type
    adapter: TypeAdapter[Any]
    handlers: list[Callable[[Any, str], None]]


@cache
def adapter_of(kind: type) -> TypeAdapter[Any]:
    """Building these is most of the work of starting a node, and a process may start many."""
    return TypeAdapter(kind)


class Bus:
    """A node on its own: nothing is sent, and nothing arrives."""

    is_shared = False

    def __init__(self) -> None:
        self.node = f"{socket.gethostname()[:40]}-{secrets.token_hex(3)}"
        self._kinds: dict[str, _Kind] = {}
        self._connect_handlers: list[Callable[[], None]] = []
        self._subscribed_handlers: list[Callable[[str], None]] = []
        self._heard_at: dict[str, float] = {}

    def listen(self, kind: type[T], handler: Callable[[T, str], None]) -> None:
        """`handler` gets each message of that kind that arrives from another node, and the node's name."""
        if kind.__name__ not in self._kinds:
            self._kinds[kind.__name__] = _Kind(kind, adapter_of(cast(type, kind)), [])
        known = self._kinds[kind.__name__]
        if known.message_class is not kind:
            raise TypeError(f"Two kinds of message are called {kind.__name__}.")
        known.handlers.append(handler)

    def on_connect(self, handler: Callable[[], None]) -> None:
        """`handler` is called each time Redis is reached, since messages before that may have been lost."""
        self._connect_handlers.append(handler)

    def on_subscribed(self, handler: Callable[[str], None]) -> None:
        """`handler` gets each new topic once its messages arrive. Any that were sent earlier are lost."""
        self._subscribed_handlers.append(handler)

    def subscribe(self, topic: str) -> None:
        """Hear the topic until each such call has had its `unsubscribe`. The hub does this for sockets."""

    def unsubscribe(self, topic: str) -> None:
        """A few more of the topic's messages may still arrive."""

    def send(self, message: object, to: Collection[str] = (EVERY_NODE,)) -> None:
        """Once to each node that has any of the topics, and perhaps to others. Never waits or fails."""

    def heard_lately(self) -> set[str]:
        """The other nodes whose messages are arriving."""
        long_ago = time.monotonic() - SILENCE
        self._heard_at = {node: at for node, at in self._heard_at.items() if at > long_ago}
        return set(self._heard_at)

    def start(self) -> None:
        """Call this once every listener is in place."""

    async def close(self) -> None:
        """Send what is still waiting, if that is quick."""
