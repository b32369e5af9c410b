"""Who is online. A user with any open socket on any node is, so closing one tab changes nothing."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from wuzi.services.node.bus import Bus
from wuzi.services.node.heartbeat import INTERVAL, Heartbeat
from wuzi.services.node.hub import Client, Hub, user_topic
from wuzi.services.node.limits import Limits
from wuzi.services.node.listeners import notify
from wuzi.services.node.time_source import TimeSource
from wuzi.store.db.rows import User

# Long enough to reload a page, or to reconnect after the server restarts.
GRACE = 5000


@dataclass(frozen=True, slots=True)
class UsersOnline:
    """Everyone who is on the sending node. With `wants_reply`, the other nodes answer with their own."""

    users: list[User]
    wants_reply: bool


@dataclass(frozen=True, slots=True)
class PresenceChanged:
    user: User
    present: bool


class Presence:
    """While any node's users are unknown, everybody counts as online."""

    def __init__(self, hub: Hub, bus: Bus, heartbeat: Heartbeat, limits: Limits, time: TimeSource) -> None:
        self._hub = hub
        self._bus = bus
        self._heartbeat = heartbeat
        self._limits = limits
        self._time = time
        self._clients: dict[Client, None] = {}  # in order of arrival
        self._addresses = Counter[str]()
        self._elsewhere: dict[str, dict[int, User]] = {}
        self._left_at: dict[int, int] = {}
        # Since when every node's users have been known. None while some node cannot be heard.
        self._known_since: int | None = None
        self._listeners: list[Callable[[int | None], None]] = []
        bus.listen(UsersOnline, self._on_users_online)
        bus.listen(PresenceChanged, self._on_presence_changed)
        bus.on_connect(self._ask_who_is_online)

    async def start(self) -> None:
        await self._check_nodes()
        self._time.every(INTERVAL, self._check_nodes)

    def listen(self, listener: Callable[[int | None], None]) -> None:
        """`listener` gets the id of a user who may have come or gone, or None if anybody may have."""
        self._listeners.append(listener)

    @property
    def sockets(self) -> int:
        return len(self._clients)

    def is_here(self, user_id: int) -> bool:
        return self._hub.has_clients(user_topic(user_id))

    def is_online(self, user_id: int) -> bool:
        if self.is_here(user_id) or self._known_since is None:
            return True
        return any(user_id in users for users in self._elsewhere.values())

    def is_gone(self, user_id: int) -> bool:
        """Offline for longer than the grace. Within it, a user is neither online nor gone."""
        if self.is_online(user_id):
            return False
        return self._time.now() >= max(self._left_at.get(user_id, 0), self._known_since or 0) + GRACE

    def online_users(self) -> list[User]:
        everyone = self._users_here()
        for users in self._elsewhere.values():
            everyone |= users
        return list(everyone.values())

    def connect(self, client: Client) -> None:
        topic = user_topic(client.user.id)
        own = len(self._hub.clients(topic))
        self._limits.check_sockets(own, self._addresses[client.address], len(self._clients))
        self._hub.subscribe(client, topic)
        self._clients[client] = None
        self._addresses[client.address] += 1
        if not own:
            self._bus.send(PresenceChanged(client.user, True))
            self._notify(client.user.id)

    def disconnect(self, client: Client) -> None:
        del self._clients[client]
        self._addresses[client.address] -= 1
        if not self._addresses[client.address]:
            del self._addresses[client.address]
        for topic in list(client.topics):
            self._hub.unsubscribe(client, topic)
        if not self.is_here(client.user.id):
            self._bus.send(PresenceChanged(client.user, False))
            self._begin_grace(client.user.id)

    def clients(self) -> Iterable[Client]:
        return list(self._clients)

    def _users_here(self) -> dict[int, User]:
        return {client.user.id: client.user for client in self._clients}

    def _begin_grace(self, user_id: int) -> None:
        left_at = self._left_at[user_id] = self._time.now()

        async def end_grace() -> None:
            if self._left_at.get(user_id) == left_at:
                del self._left_at[user_id]
                self._notify(user_id)

        self._time.call_at(left_at + GRACE, end_grace)

    def _notify(self, user_id: int | None) -> None:
        notify(self._listeners, user_id)

    def _ask_who_is_online(self) -> None:
        self._elsewhere.clear()
        self._mark_unknown()
        self._bus.send(UsersOnline(list(self._users_here().values()), wants_reply=True))

    def _on_users_online(self, message: UsersOnline, node: str) -> None:
        self._elsewhere[node] = {user.id: user for user in message.users}
        self._mark_unknown()  # its users may have come and gone while its messages were lost
        if message.wants_reply:
            self._bus.send(UsersOnline(list(self._users_here().values()), wants_reply=False))

    def _on_presence_changed(self, message: PresenceChanged, node: str) -> None:
        users = self._elsewhere.get(node, {})
        if message.present:
            users[message.user.id] = message.user
            self._notify(message.user.id)
        else:
            users.pop(message.user.id, None)
            self._begin_grace(message.user.id)

    def _mark_unknown(self) -> None:
        if self._known_since is not None:
            self._known_since = None
            self._notify(None)

    async def _check_nodes(self) -> None:
        """Take note of nodes that have come, gone or fallen silent."""
        peers = self._heartbeat.peers
        for node in self._elsewhere.keys() - peers:
            del self._elsewhere[node]
            self._mark_unknown()
        if self._heartbeat.is_cut_off:
            self._mark_unknown()
        elif peers - self._elsewhere.keys():
            self._ask_who_is_online()
        elif self._known_since is None:
            self._known_since = self._time.now()

            async def end_grace() -> None:
                self._notify(None)

            self._time.call_at(self._known_since + GRACE, end_grace)
