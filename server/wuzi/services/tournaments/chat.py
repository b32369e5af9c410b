"""A tournament's chat: one room, for whoever watches its page. A club's is for its members."""

import asyncio
from dataclasses import dataclass
from functools import partial
from weakref import WeakValueDictionary

from wuzi.protocol.errors import Rejection
from wuzi.protocol.tournaments import TournamentChatSaid, TournamentChatShown
from wuzi.protocol.views import ChatLine
from wuzi.services.node.bus import Bus
from wuzi.services.node.hub import Client, Hub
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.social.chat import LINES_SHOWN, Chat
from wuzi.services.tournaments.crowd import send_gently
from wuzi.services.tournaments.states import TournamentStates
from wuzi.store.audit import Place
from wuzi.store.chat import RoomStore
from wuzi.store.db.rows import User
from wuzi.store.membership import MembershipStore
from wuzi.store.tournaments.values import Tournament


@dataclass(frozen=True, slots=True)
class TournamentLine:
    """For other nodes."""

    said: TournamentChatSaid
    except_users: set[int]


class TournamentChat:
    def __init__(
        self,
        *,
        states: TournamentStates,
        store: RoomStore,
        membership: MembershipStore,
        chat: Chat,
        hub: Hub,
        bus: Bus,
        limits: Limits,
        time: TimeSource,
    ) -> None:
        self._states = states
        self._store = store
        self._membership = membership
        self._chat = chat
        self._hub = hub
        self._bus = bus
        self._limits = limits
        self._time = time
        self._in_order = WeakValueDictionary[str, asyncio.Lock]()
        bus.listen(TournamentLine, lambda line, _node: self._show(line))

    async def join(self, client: Client, id: str) -> None:
        """A line that is said meanwhile may come twice. Its id tells."""
        tournament, lines = (await self._states.current(id)).tournament, []
        if await is_inside(self._membership, tournament, client.user) and await self._chat.may_read(
            client.user
        ):
            self._hub.subscribe(client, chat_topic(id))
            lines = await self._store.last_lines(id, client.user.id, LINES_SHOWN)
        client.send(
            TournamentChatShown(tournament=id, lines=[ChatLine(**line._asdict()) for line in lines]).frame()
        )

    def leave(self, client: Client, id: str) -> None:
        self._hub.unsubscribe(client, chat_topic(id))

    async def say(self, user: User, id: str, text: str) -> None:
        tournament = (await self._states.current(id)).tournament
        entrant = tournament.entrants.get(user.id)
        is_removed = entrant is not None and entrant.status == "removed"
        is_closed = (
            is_removed or not tournament.plan.chat or not await is_inside(self._membership, tournament, user)
        )
        if is_closed and not tournament.is_directed_by(user):
            raise Rejection("chat_closed", "This tournament's chat is closed to you.")
        text, blockers = await self._chat.admit(user, text, Place("tournament", id))
        self._limits.tournament_chat.take(id)
        now = self._time.now()
        line_id = await self._store.add_line(id, user.id, text, now)
        line = ChatLine(id=line_id, user_id=user.id, name=user.name, text=text, at=now)
        message = TournamentLine(TournamentChatSaid(tournament=id, line=line), blockers)
        self._bus.send(message)
        self._show(message)

    def _show(self, line: TournamentLine) -> None:
        topic = chat_topic(line.said.tournament)
        if readers := [
            client for client in self._hub.clients(topic) if client.user.id not in line.except_users
        ]:
            self._time.spawn(partial(self._send, readers, topic, line.said.frame()))

    async def _send(self, readers: list[Client], topic: str, frame: bytes) -> None:
        async with self._in_order.setdefault(topic, asyncio.Lock()):
            await send_gently(readers, topic, frame)


async def is_inside(membership: MembershipStore, tournament: Tournament, user: User) -> bool:
    club = tournament.plan.club
    return not club or tournament.is_directed_by(user) or bool(await membership.role(club, user.id))


def chat_topic(id: str) -> str:
    return f"tournament_chat:{id}"
