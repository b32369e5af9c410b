"""What a client tells its listeners."""

from dataclasses import dataclass

from wuzi.protocol.messages import Push
from wuzi_client.errors import WuziError


@dataclass(frozen=True, slots=True)
class ConnectionChanged:
    """The socket has opened or closed. After an `error`, such as a revoked token, it stays closed."""

    connected: bool
    error: WuziError | None = None


# The name under which it was released.
LinkChanged = ConnectionChanged


@dataclass(frozen=True, slots=True)
class Refreshed:
    """A game's view, or with no `game` the lobby, was fetched whole."""

    game: str | None = None


Update = Push | ConnectionChanged | Refreshed
