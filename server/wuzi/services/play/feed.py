"""Sending what happens in games to the sockets that watch them, and to the other nodes."""

from collections.abc import Sequence
from dataclasses import dataclass

from wuzi.protocol.messages import GameStarted, RematchStarted, TurnChanged
from wuzi.rules import Ended, Event, Game, Started
from wuzi.services.node.bus import Bus
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.hub import Hub, game_topic, user_topic
from wuzi.services.node.inbox_changes import inbox_changed, tell_of_inbox
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.views import event_messages, game_view
from wuzi.store.endings import RatingChanges
from wuzi.store.event_log import TaggedEvent
from wuzi.store.games import Summary
from wuzi.store.turns import turn_of

# Far longer than the time for which nodes look for games whose start they have missed.
_REMEMBER_FOR = 60_000


def rematch_topic(game_id: str) -> str:
    """Apart from the game's own topic, which closes when the game ends."""
    return f"rematch:{game_id}"


@dataclass(frozen=True, slots=True)
class GameCreated:
    """For other nodes: a game has been stored. `prescribed` are the events that place its opening stones."""

    summary: Summary
    started: Started
    prescribed: Sequence[TaggedEvent] = ()

    @property
    def events(self) -> list[Event]:
        return [self.started, *self.prescribed]


@dataclass(slots=True)  # not frozen, which is several times slower to make, and every move makes one
class Committed:
    """Events that have been stored in a game's log, following the one numbered `after`."""

    game_id: str
    user_ids: tuple[int, int]
    after: int
    events: Sequence[TaggedEvent]
    changes: RatingChanges


class GameFeed:
    def __init__(self, *, hub: Hub, bus: Bus, heartbeat: Heartbeat, time: TimeSource) -> None:
        self._hub = hub
        self._bus = bus
        self._heartbeat = heartbeat
        self._time = time
        self._announced_at: dict[str, int] = {}

    def start(self) -> None:
        self._time.every(_REMEMBER_FOR, self._forget_old_announcements)

    def follow(self, game_id: str) -> None:
        """Hear what other nodes commit in a game, until `unfollow`."""
        self._bus.subscribe(game_topic(game_id))

    def unfollow(self, game_id: str) -> None:
        self._bus.unsubscribe(game_topic(game_id))

    def tell_nodes(self, message: GameCreated | Committed) -> None:
        """A game's start and end go to its players' nodes too, which may not be following it."""
        if isinstance(message, GameCreated):
            topics = [*map(user_topic, message.summary.user_ids)]
        else:
            topics = [game_topic(message.game_id)]
            if isinstance(message.events[-1], Ended):
                topics += map(user_topic, message.user_ids)
        self._bus.send(message, to=topics)

    def reserve_announcement(self, game_id: str) -> bool:
        """False if this node has announced the game, or is about to. A node may hear of one twice."""
        if game_id in self._announced_at:
            return False
        if not self._heartbeat.is_alone:
            self._announced_at[game_id] = self._time.now()
        return True

    def cancel_announcement(self, game_id: str) -> None:
        self._announced_at.pop(game_id, None)

    def announce(self, summary: Summary, game: Game) -> None:
        """Tell the players' sockets that their game has started, and have them watch it."""
        players = [user_topic(user_id) for user_id in summary.user_ids]
        for topic in () if game.result else players:
            for client in self._hub.clients(topic):
                self._hub.subscribe(client, game_topic(summary.id))
        self._hub.publish(players, GameStarted(game=game_view(summary, game, self._time.now())))
        if turn := turn_of(game):
            self._hub.publish([players[turn.seat]], inbox_changed(1))

    def announce_rematch(self, game_id: str, rematch_id: str) -> None:
        """Tell the sockets on every node that wait for a finished game's rematch."""
        started = RematchStarted(game=game_id, rematch=rematch_id)
        self._hub.broadcast([rematch_topic(game_id)], started, except_users=set())

    def announce_turn(self, committed: Committed, before: Game, game: Game) -> None:
        """Keep the lists of a waiting game's players right, on every node."""
        if (turn := turn_of(game)) == turn_of(before):
            return
        tell_of_inbox(self._hub, committed.user_ids)
        if turn:
            changed = TurnChanged(
                game=committed.game_id, seq=game.seq, to_move=turn.seat, deadline=turn.deadline
            )
            self._hub.broadcast([*map(user_topic, committed.user_ids)], changed, except_users=set())

    def publish(self, committed: Committed, states: Sequence[Game]) -> None:
        """Send events to this node's sockets. `states` has the game after each."""
        topic = game_topic(committed.game_id)
        if states[-1].result is None and not self._hub.has_clients(topic):
            return
        for message in event_messages(committed.game_id, committed.events, states, committed.changes):
            # The end also goes to the players' sockets that are not watching, to keep their lobbies right.
            players = map(user_topic, committed.user_ids) if isinstance(message.event, Ended) else ()
            self._hub.publish([topic, *players], message)
        if states[-1].result is not None:
            self._hub.close(topic)

    def is_watched(self, game_id: str) -> bool:
        return self._hub.has_clients(game_topic(game_id))

    def is_watched_by(self, game_id: str, user_id: int) -> bool:
        return any(game_topic(game_id) in client.topics for client in self._hub.clients(user_topic(user_id)))

    async def _forget_old_announcements(self) -> None:
        long_ago = self._time.now() - _REMEMBER_FOR
        self._announced_at = {game_id: at for game_id, at in self._announced_at.items() if at > long_ago}
