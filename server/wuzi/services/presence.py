"""Who is online. A user with any open socket is, so closing one tab of several changes nothing."""

from collections.abc import Callable

from wuzi.protocol.errors import Rejection
from wuzi.services.hub import Client, Hub, user_topic
from wuzi.services.limits import Limits
from wuzi.services.time_source import TimeSource
from wuzi.store.rows import User

# Long enough to reload a page, or to reconnect after the server restarts.
GRACE = 5000


class Presence:
    def __init__(self, hub: Hub, limits: Limits, time: TimeSource) -> None:
        self._hub = hub
        self._limits = limits
        self._time = time
        self._started_at = time.now()
        self._clients: dict[Client, None] = {}  # in order of arrival
        self._left_at: dict[int, int] = {}
        self.listeners: list[Callable[[int], None]] = []

    def is_online(self, user_id: int) -> bool:
        return self._hub.has_clients(user_topic(user_id))

    def online_users(self) -> list[User]:
        return list({client.user.id: client.user for client in self._clients}.values())

    def is_gone(self, user_id: int) -> bool:
        """Offline for longer than the grace. Within it, a user is neither online nor gone."""
        left_at = self._left_at.get(user_id, self._started_at)
        return not self.is_online(user_id) and self._time.now() >= left_at + GRACE

    def connect(self, client: Client) -> None:
        topic = user_topic(client.user.id)
        if len(self._hub.clients(topic)) >= self._limits.sockets:
            raise Rejection("too_many_sockets", f"A user may have {self._limits.sockets} sockets open.")
        self._hub.subscribe(client, topic)
        self._clients[client] = None
        self._notify(client.user.id)

    def disconnect(self, client: Client) -> None:
        del self._clients[client]
        for topic in list(client.topics):
            self._hub.unsubscribe(client, topic)
        user_id = client.user.id
        if self.is_online(user_id):
            return
        left_at = self._left_at[user_id] = self._time.now()

        async def end_grace() -> None:
            if self._left_at.get(user_id) == left_at:
                del self._left_at[user_id]
                self._notify(user_id)

        self._time.call_at(left_at + GRACE, end_grace)

    def _notify(self, user_id: int) -> None:
        for listener in self.listeners:
            listener(user_id)
