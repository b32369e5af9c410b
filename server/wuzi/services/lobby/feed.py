"""Telling each client once of every seek that opens or closes, whichever node did it."""

from collections import OrderedDict
from dataclasses import dataclass, replace
from typing import Literal

from wuzi.protocol.inbox import InboxChanged
from wuzi.protocol.messages import SeekClosed, SeekOpened
from wuzi.protocol.views import ClosedSeek, SeekEnding
from wuzi.services.lobby.batches import Change, LobbyBatches
from wuzi.services.lobby.open_seeks import OpenSeeks
from wuzi.services.lobby.views import seek_view
from wuzi.services.node.bus import EVERY_NODE, Bus
from wuzi.services.node.frames import framed
from wuzi.services.node.hub import LOBBY, Hub, user_topic
from wuzi.store.db.rows import User
from wuzi.store.seekers import Seeker
from wuzi.store.seeks import Seek, Withdrawn

# Why the server closed a seek that nobody answered or took back. docs/protocol.md explains each.
Cause = Literal["playing", "away", "old", "blocked", "account_closed", "pairing_wait", "no_slow_games"]

# A node remembers how the latest seeks of its latest users ended, for those who were offline just then.
REMEMBERED_USERS, REMEMBERED_SEEKS = 5000, 10


@dataclass(frozen=True, slots=True)
class SeekAdded:
    seek: Seek
    seeker: Seeker
    opponent_online: bool | None = None


@dataclass(frozen=True, slots=True)
class SeekRemoved:
    """`user_ids` are its owner, and the user that it challenges."""

    id: str
    user_ids: tuple[int, ...]
    is_public: bool
    reason: SeekEnding
    cause: str | None = None
    game: str | None = None


@dataclass(frozen=True, slots=True)
class SeekHidden:
    """A public seek, which stays open, comes off one user's list."""

    id: str
    user_id: int


@dataclass(frozen=True, slots=True)
class SeekerRenamed:
    user: User


class SeekFeed:
    """Those whom a seek concerns hear at once, and the lobby's watchers in batches."""

    def __init__(self, hub: Hub, bus: Bus, batches: LobbyBatches) -> None:
        self._hub = hub
        self._bus = bus
        self.batches = batches
        self.shown = OpenSeeks()
        # The seeks that have closed since the catching up last emptied this.
        self.closed_lately: set[str] = set()
        self._endings = OrderedDict[int, list[SeekRemoved]]()
        bus.listen(SeekAdded, lambda message, _: self.show(message))
        bus.listen(SeekRemoved, lambda message, _: self._show_closed(message))
        bus.listen(SeekHidden, lambda message, _: self._hide(message))
        bus.listen(SeekerRenamed, lambda message, _: self._rename(message.user))

    def opened(self, seek: Seek, seeker: Seeker, opponent_online: bool | None) -> None:
        if seek.kind == "link":  # no node keeps those, and only their owners hear of them
            opened = SeekOpened(seek=seek_view(seek), opponent_online=None)
            self._hub.broadcast([user_topic(seek.user.id)], opened, except_users=set())
        else:
            message = SeekAdded(seek, seeker, opponent_online)
            self._bus.send(message)
            self.show(message)

    def is_unwanted(self, seek: Seek) -> bool:
        """Whether it offers a slow game to a bot that watches the lobby here without asking for those."""
        if seek.opponent is None or seek.settings.pace != "slow":
            return False
        clients = self._hub.clients(user_topic(seek.opponent.id))
        return any(LOBBY in it.topics for it in clients) and not any(it.takes_slow for it in clients)

    def closed(
        self, seek: Seek, reason: SeekEnding, *, cause: Cause | None = None, game: str | None = None
    ) -> None:
        message = SeekRemoved(seek.id, seek.user_ids, seek.kind == "anyone", reason, cause, game)
        # Other nodes remember endings for users who are offline. A live game starts only if they are not.
        is_owners_only = seek.kind == "link" and reason == "accepted" and seek.settings.pace == "live"
        self._remove(message, to=user_topic(seek.user.id) if is_owners_only else EVERY_NODE)

    def withdrawn(self, seek: Withdrawn) -> None:
        user_ids = (seek.user_id,) if seek.opponent_id is None else (seek.user_id, seek.opponent_id)
        self._remove(SeekRemoved(seek.id, user_ids, seek.is_public, "canceled", "playing"))

    def found_gone(self, seek: Seek) -> None:
        """For a seek whose end this node has missed."""
        self._show_closed(SeekRemoved(seek.id, seek.user_ids, seek.kind == "anyone", "canceled"))

    def hide_from(self, user_id: int, seek: Seek) -> None:
        message = SeekHidden(seek.id, user_id)
        self._bus.send(message)
        self._hide(message)

    def renamed(self, user: User) -> None:
        """An opening that waits for its batch would bring the old name back, after the news of the new."""
        self._bus.send(SeekerRenamed(user))
        self._rename(user)

    def latest_endings(self, user_id: int) -> list[ClosedSeek]:
        """How the last few seeks by or for a user ended, as far as this node has heard."""
        return [
            ClosedSeek(seek=it.id, reason=it.reason, cause=it.cause, game=it.game)
            for it in self._endings.get(user_id, ())
        ]

    def show(self, message: SeekAdded) -> None:
        """To this node's clients, unless they have been shown it."""
        seek, seeker = message.seek, message.seeker
        if seek.id in self.shown.by_id:
            return
        self.shown.add(seek, seeker.kept_in)
        topics = self._topics_here(seek.user_ids)
        is_watched = seek.kind == "anyone" and self._hub.has_clients(LOBBY)
        if not (topics or is_watched):
            return
        frame = SeekOpened(seek=seek_view(seek), opponent_online=message.opponent_online).frame()
        self._hub.deliver(topics, frame, seeker.blocked | self._not_asking(seek))
        if seek.opponent:
            self._hub.publish([user_topic(seek.opponent.id)], InboxChanged())
        if is_watched:
            change = Change(
                frames=framed(frame),
                except_users=seeker.blocked | {seek.user.id},
                is_slow=seek.settings.pace == "slow",
                for_circle_of=seek.user.id if seeker.any_kept else None,
            )
            self.batches.add(seek.id, change)

    def _topics_here(self, user_ids: tuple[int, ...]) -> list[str]:
        return [topic for topic in map(user_topic, user_ids) if self._hub.has_clients(topic)]

    def _not_asking(self, seek: Seek) -> set[int]:
        """A bot is not shown a slow challenge unless one of its sockets here has asked for those."""
        if seek.opponent is None or seek.settings.pace != "slow":
            return set()
        asks = any(it.takes_slow for it in self._hub.clients(user_topic(seek.opponent.id)))
        return set() if asks else {seek.opponent.id}

    def _hide(self, message: SeekHidden) -> None:
        self.batches.hide_from(message.user_id, message.id)
        closed = SeekClosed(seek=message.id, reason="canceled", cause="blocked")
        self._hub.publish([user_topic(message.user_id)], closed)

    def _rename(self, user: User) -> None:
        for seek in self.shown.of_users([user.id]):
            opened = SeekOpened(seek=seek_view(replace(seek, user=user)), opponent_online=None)
            self.batches.correct(seek.id, framed(opened.frame()))

    def _remove(self, message: SeekRemoved, to: str = EVERY_NODE) -> None:
        self._bus.send(message, to=[to])
        self._show_closed(message)

    def _show_closed(self, message: SeekRemoved) -> None:
        self.shown.remove(message.id)
        self.closed_lately.add(message.id)
        for user_id in message.user_ids:
            others = [old for old in self._endings.pop(user_id, []) if old.id != message.id]
            self._endings[user_id] = [*others, message][-REMEMBERED_SEEKS:]
            if len(self._endings) > REMEMBERED_USERS:
                self._endings.popitem(last=False)
        topics = self._topics_here(message.user_ids)
        if not (topics or message.is_public):
            return
        closed = SeekClosed(seek=message.id, reason=message.reason, cause=message.cause, game=message.game)
        frame = closed.frame()
        self._hub.deliver(topics, frame)
        if not message.is_public or message.reason == "expired" or message.cause:
            self._hub.publish(topics, InboxChanged())
        if message.is_public:
            change = Change(frames=framed(frame), except_users=frozenset(message.user_ids))
            self.batches.add(message.id, change)
