"""Who is online, and in which games. Any socket on any node counts, so closing one of two tabs is nothing."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from wuzi.services.node.bus import EVERY_NODE, Bus
from wuzi.services.node.heartbeat import INTERVAL, Heartbeat
from wuzi.services.node.hub import Attended, Client, Hub, game_topic, user_topic
from wuzi.services.node.limits import Limits
from wuzi.services.node.listeners import notify
from wuzi.services.node.time_source import TimeSource
from wuzi.store.db.rows import User
from wuzi.system.pacing import SOCKETS_PER_TURN, FewPerTurn

# Long enough to reload a page, or to reconnect after the server restarts.
GRACE = 5000


@dataclass(frozen=True, slots=True)
class Visitor:
    """A user with sockets on one node."""

    user: User
    attends: Attended


@dataclass(frozen=True, slots=True)
class UsersOnline:
    """Everyone who is on the sending node. With `wants_reply`, the other nodes answer with their own."""

    visitors: list[Visitor]
    wants_reply: bool


@dataclass(frozen=True, slots=True)
class PresenceChanged:
    visitor: Visitor
    present: bool


@dataclass(frozen=True, slots=True)
class GamesAttended:
    """The games that these users of the sending node attend by now."""

    by_user: dict[int, Attended]


class Presence:
    """While any node's users are unknown, everybody counts as online.

    Given a `game`, a question is about the sockets that attend it.
    """

    def __init__(self, hub: Hub, bus: Bus, heartbeat: Heartbeat, limits: Limits, time: TimeSource) -> None:
        self._hub = hub
        self._bus = bus
        self._heartbeat = heartbeat
        self._limits = limits
        self._time = time
        self._clients: dict[Client, None] = {}  # in order of arrival
        self._addresses = Counter[str]()
        self._here_since: dict[int, int] = {}
        # The users here who have gone to another game, or left one, which only its nodes have been told.
        self._moved: dict[int, User] = {}
        self._elsewhere: dict[str, dict[int, Visitor]] = {}
        self._left_at: dict[int, int] = {}
        self._turns = FewPerTurn(SOCKETS_PER_TURN)
        # Since when every node's users have been known. None while some node cannot be heard.
        self._known_since: int | None = None
        self._listeners: list[Callable[[int | None], None]] = []
        bus.listen(UsersOnline, self._on_users_online)
        bus.listen(PresenceChanged, self._on_presence_changed)
        bus.listen(GamesAttended, self._on_games_attended)
        bus.on_connect(self._ask_who_is_online)

    async def start(self) -> None:
        await self._check_nodes()
        self._time.every(INTERVAL, self._check_nodes)
        self._time.every(INTERVAL, self._tell_games_attended)

    def listen(self, listener: Callable[[int | None], None]) -> None:
        """`listener` gets the id of a user who may have come or gone, or None if anybody may have."""
        self._listeners.append(listener)

    @property
    def sockets(self) -> int:
        return len(self._clients)

    @property
    def here_since(self) -> Mapping[int, int]:
        """Since when each user on this node has had a socket here."""
        return self._here_since

    def is_here(self, user_id: int, game: str | None = None) -> bool:
        return any(_includes(client.attends, game) for client in self._hub.clients(user_topic(user_id)))

    def is_elsewhere(self, user_id: int, game: str | None = None) -> bool:
        """Known to be on another node."""
        return any(
            user_id in visitors and _includes(visitors[user_id].attends, game)
            for visitors in self._elsewhere.values()
        )

    def is_online(self, user_id: int, game: str | None = None) -> bool:
        return self._known_since is None or self.is_known_online(user_id, game)

    def is_known_online(self, user_id: int, game: str | None = None) -> bool:
        """For showing to people, who should not see everybody online while a node cannot be heard."""
        return self.is_here(user_id, game) or self.is_elsewhere(user_id, game)

    def is_surely_online(self, user_id: int, game: str) -> bool:
        """Without the users of a node that has fallen silent, who are listed until it is known to be dead."""
        heard = self._bus.heard_lately() - self._heartbeat.dead.keys()
        visitors = (self._elsewhere.get(node, {}).get(user_id) for node in heard)
        return self.is_here(user_id, game) or any(it and _includes(it.attends, game) for it in visitors)

    def is_gone(self, user_id: int, game: str | None = None) -> bool:
        """Offline for longer than the grace. Within it, a user is neither online nor gone."""
        if self.is_online(user_id, game):
            return False
        return self._time.now() >= max(self._left_at.get(user_id, 0), self._known_since or 0) + GRACE

    def offline_among(self, user_ids: Iterable[int]) -> set[int]:
        """As `is_online` tells, for thousands at once."""
        if self._known_since is None:
            return set()
        return set(user_ids).difference(self._here_since, *self._elsewhere.values())

    def online_users(self) -> list[User]:
        everyone = {client.user.id: client.user for client in self._clients}
        for visitors in self._elsewhere.values():
            everyone |= {user_id: visitor.user for user_id, visitor in visitors.items()}
        return list(everyone.values())

    def connect(self, client: Client) -> None:
        topic = user_topic(client.user.id)
        own = len(self._hub.clients(topic))
        self._limits.check_sockets(own, self._addresses[client.address], len(self._clients))
        with self._telling_changes(client.user):
            self._hub.subscribe(client, topic)
        self._clients[client] = None
        self._addresses[client.address] += 1

    def attend(self, client: Client, game: str | None) -> None:
        """From now on this socket makes its user present in that game only, or in none."""
        with self._telling_changes(client.user):
            client.attends = frozenset(() if game is None else (game,))

    def disconnect(self, client: Client) -> None:
        del self._clients[client]
        self._addresses[client.address] -= 1
        if not self._addresses[client.address]:
            del self._addresses[client.address]
        with self._telling_changes(client.user):
            for topic in list(client.topics):
                self._hub.unsubscribe(client, topic)

    def clients(self) -> Iterable[Client]:
        return list(self._clients)

    def _visitor(self, user: User) -> Visitor | None:
        """What the user's sockets on this node add up to."""
        attended = [client.attends for client in self._hub.clients(user_topic(user.id))]
        if not attended:
            return None
        named = [games for games in attended if games is not None]
        return Visitor(user, frozenset[str]().union(*named) if named == attended else None)

    def _visitors(self) -> list[Visitor]:
        users = {client.user.id: client.user for client in self._clients}
        return [visitor for user in users.values() if (visitor := self._visitor(user))]

    @contextmanager
    def _telling_changes(self, user: User) -> Iterator[None]:
        before = self._visitor(user)
        yield
        after = self._visitor(user)
        if after is None:
            self._here_since.pop(user.id, None)
        elif before is None:
            self._here_since[user.id] = self._time.now()
        if after != before:
            self._tell_nodes(user, before, after)
            self._changed(user.id, before, after)

    def _tell_nodes(self, user: User, before: Visitor | None, after: Visitor | None) -> None:
        """Every node lists who is online. But going from game to game is urgent only to those games."""
        topics = [EVERY_NODE]
        if before and after and before.attends is not None and after.attends is not None:
            topics = [*map(game_topic, before.attends ^ after.attends)]
            self._moved[user.id] = user
        self._bus.send(PresenceChanged(after or Visitor(user, None), present=after is not None), to=topics)

    async def _tell_games_attended(self) -> None:
        """For a node that opens or adopts one of these games later."""
        visitors, self._moved = [*filter(None, map(self._visitor, self._moved.values()))], {}
        if visitors:
            self._bus.send(GamesAttended({visitor.user.id: visitor.attends for visitor in visitors}))

    def _changed(self, user_id: int, before: Visitor | None, after: Visitor | None) -> None:
        if after is None or (before and not _includes_all(after.attends, before.attends)):
            self._begin_grace([user_id])
        if after is not None:
            self._notify(user_id)

    def _begin_grace(self, user_ids: list[int]) -> None:
        left_at = self._time.now()
        self._left_at |= dict.fromkeys(user_ids, left_at)

        async def end_grace() -> None:
            await self._turns.wait()  # thousands may have dropped at once, and each one's games will commit
            for user_id in user_ids:
                if self._left_at.get(user_id) == left_at:
                    del self._left_at[user_id]
                    self._notify(user_id)

        self._time.call_at(left_at + GRACE, end_grace)

    def _notify(self, user_id: int | None) -> None:
        notify(self._listeners, user_id)

    def _ask_who_is_online(self) -> None:
        self._elsewhere.clear()
        self._mark_unknown()
        self._bus.send(UsersOnline(self._visitors(), wants_reply=True))

    def _on_users_online(self, message: UsersOnline, node: str) -> None:
        self._elsewhere[node] = {visitor.user.id: visitor for visitor in message.visitors}
        self._mark_unknown()  # its users may have come and gone while its messages were lost
        if message.wants_reply:
            self._bus.send(UsersOnline(self._visitors(), wants_reply=False))

    def _on_presence_changed(self, message: PresenceChanged, node: str) -> None:
        visitors, user_id = self._elsewhere.get(node, {}), message.visitor.user.id
        before = visitors.pop(user_id, None)
        if message.present:
            visitors[user_id] = message.visitor
        self._changed(user_id, before, visitors.get(user_id))

    def _on_games_attended(self, message: GamesAttended, node: str) -> None:
        visitors, moved = self._elsewhere.get(node, {}), list[int]()
        for user_id, attends in message.by_user.items():
            if (before := visitors.get(user_id)) and before.attends != attends:
                visitors[user_id] = Visitor(before.user, attends)
                moved.append(user_id)
        if moved:
            self._begin_grace(moved)
        for user_id in moved:
            self._notify(user_id)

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


def _includes(attended: Attended, game: str | None) -> bool:
    return attended is None or game is None or game in attended


def _includes_all(attended: Attended, others: Attended) -> bool:
    return attended is None or (others is not None and attended >= others)
