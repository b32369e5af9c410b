"""Telling each client once of every seek that opens or closes, whichever node did it."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal

from wuzi.protocol.inbox import InboxChanged
from wuzi.protocol.messages import SeekClosed, SeekOpened
from wuzi.protocol.views import ClosedSeek, SeekEnding, SeekView
from wuzi.services.lobby.views import seek_view
from wuzi.services.lobby.waiting import is_settled
from wuzi.services.node.bus import Bus
from wuzi.services.node.hub import LOBBY, Hub, user_topic
from wuzi.services.node.presence import Presence
from wuzi.store.blocks import BlockStore
from wuzi.store.membership import MembershipStore
from wuzi.store.seeks import Seek, Withdrawn

# Why the server closed a seek that nobody answered or took back. docs/protocol.md explains each.
Cause = Literal["playing", "away", "old", "blocked", "account_closed", "pairing_wait", "no_slow_games"]

# A node remembers how the latest seeks of its latest users ended, for those who were offline just then.
REMEMBERED_USERS, REMEMBERED_SEEKS = 5000, 10


@dataclass(frozen=True, slots=True)
class SeekAdded:
    seek: SeekView
    audience: list[str]
    except_users: set[int]
    opponent_online: bool | None = None


@dataclass(frozen=True, slots=True)
class SeekRemoved:
    id: str
    audience: list[str]
    reason: SeekEnding
    cause: str | None = None
    game: str | None = None


class SeekFeed:
    def __init__(
        self, hub: Hub, bus: Bus, blocks: BlockStore, membership: MembershipStore, presence: Presence
    ) -> None:
        self._hub = hub
        self._bus = bus
        self._blocks = blocks
        self._membership = membership
        self._presence = presence
        # Each seek that this node has sent to its clients. Invite links and settled seeks are not tracked.
        self._shown: dict[str, SeekAdded] = {}
        self._closed_meanwhile: set[str] = set()
        self._endings = OrderedDict[str, list[ClosedSeek]]()
        bus.listen(SeekAdded, lambda message, _: self._show(message))
        bus.listen(SeekRemoved, lambda message, _: self._hide(message))

    def opened(self, seek: Seek, blocked: set[int], opponent_online: bool | None) -> None:
        message = SeekAdded(seek_view(seek), audience(seek), blocked, opponent_online)
        self._bus.send(message)
        self._show(message)

    async def kept_apart_from(self, seek: Seek) -> set[int]:
        """The users online who are not shown a public seek, because a class's rules would refuse the game."""
        if seek.kind != "anyone" or not (circles := await self._membership.circles()).members:
            return set()
        return {it.id for it in self._presence.online_users() if not circles.may_meet(seek.user.id, it.id)}

    def is_unwanted(self, seek: Seek) -> bool:
        """Whether it offers a slow game to a bot that watches the lobby here without asking for those."""
        if seek.opponent is None or seek.settings.pace != "slow":
            return False
        clients = self._hub.clients(user_topic(seek.opponent.id))
        return any(LOBBY in it.topics for it in clients) and not any(it.takes_slow for it in clients)

    def closed(
        self, seek: Seek, reason: SeekEnding, *, cause: Cause | None = None, game: str | None = None
    ) -> None:
        self._remove(SeekRemoved(seek.id, audience(seek), reason, cause, game))

    def withdrawn(self, seek: Withdrawn) -> None:
        topics = _topics(seek.is_public, seek.user_id, seek.opponent_id)
        self._remove(SeekRemoved(seek.id, topics, "canceled", "playing"))

    def hide_from(self, user_id: int, seek: Seek) -> None:
        """Take a public seek, which stays open, off one user's list."""
        closed = SeekClosed(seek=seek.id, reason="canceled", cause="blocked")
        self._hub.broadcast([user_topic(user_id)], closed, except_users=set())

    def latest_endings(self, user_id: int) -> list[ClosedSeek]:
        """How the last few seeks by or for a user ended, as far as this node has heard."""
        return self._endings.get(user_topic(user_id), [])

    async def reconcile(self, read: Callable[[], Awaitable[list[Seek]]], now: int) -> list[Seek]:
        """Read the open seeks, and make up for any message about them that was lost."""
        before, self._closed_meanwhile = set(self._shown), set()
        seeks = await read()
        for seek_id in (before & self._shown.keys()) - {seek.id for seek in seeks}:
            shown = self._shown.pop(seek_id)
            if not is_settled(shown.seek.expires_at, now):
                self._hide(SeekRemoved(seek_id, shown.audience, "canceled"))
        for seek in seeks:
            if seek.kind != "link" and seek.id not in self._shown and not is_settled(seek.expires_at, now):
                blocked = await self._blocks.blocked_either_way(seek.user.id)
                blocked |= await self.kept_apart_from(seek)
                if seek.id not in self._closed_meanwhile:
                    self._show(SeekAdded(seek_view(seek), audience(seek), blocked))
        return seeks

    def _show(self, message: SeekAdded) -> None:
        if message.seek.id not in self._shown:
            if message.seek.kind != "link":
                self._shown[message.seek.id] = message
            opened = SeekOpened(seek=message.seek, opponent_online=message.opponent_online)
            hidden_from = message.except_users | self._not_asking(message)
            self._hub.deliver(message.audience, opened.frame(), hidden_from)
            if message.seek.opponent_id is not None:
                self._hub.publish([user_topic(message.seek.opponent_id)], InboxChanged())

    def _not_asking(self, message: SeekAdded) -> set[int]:
        """The bots here that are not to be shown a slow seek."""
        if message.seek.settings.pace != "slow":
            return set()
        bots = [it for topic in message.audience for it in self._hub.clients(topic) if it.user.bot]
        asking = {it.user.id for it in bots if it.takes_slow}
        return {it.user.id for it in bots} - asking - {message.seek.user.id}

    def _remove(self, message: SeekRemoved) -> None:
        self._bus.send(message)
        self._hide(message)

    def _hide(self, message: SeekRemoved) -> None:
        self._shown.pop(message.id, None)
        self._closed_meanwhile.add(message.id)
        closed = ClosedSeek(seek=message.id, reason=message.reason, cause=message.cause, game=message.game)
        self._hub.publish(message.audience, SeekClosed(**dict(closed)))
        if LOBBY not in message.audience or message.reason == "expired" or message.cause:
            self._hub.publish(set(message.audience) - {LOBBY}, InboxChanged())
        for topic in set(message.audience) - {LOBBY}:
            others = [old for old in self._endings.pop(topic, []) if old.seek != closed.seek]
            self._endings[topic] = [*others, closed][-REMEMBERED_SEEKS:]
            if len(self._endings) > REMEMBERED_USERS:
                self._endings.popitem(last=False)


def audience(seek: Seek) -> list[str]:
    return _topics(seek.kind == "anyone", seek.user.id, seek.opponent.id if seek.opponent else None)


def _topics(is_public: bool, *user_ids: int | None) -> list[str]:
    topics = [user_topic(user_id) for user_id in user_ids if user_id is not None]
    return [*topics, LOBBY] if is_public else topics
