"""A tournament's chat: one room, for whoever watches its page. A club's is for its members."""

from dataclasses import dataclass

from wuzi.protocol.errors import Rejection
from wuzi.protocol.tournaments import TournamentChatSaid, TournamentChatShown
from wuzi.protocol.views import ChatLine
from wuzi.services.node.hub import Client, Hub
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.social.chat import LINES_SHOWN, Chat
from wuzi.services.social.rooms import RoomLine
from wuzi.services.tournaments.states import TournamentStates
from wuzi.store.audit import Place
from wuzi.store.chat import RoomStore
from wuzi.store.db.rows import User
from wuzi.store.membership import MembershipStore
from wuzi.store.tournaments.values import Tournament


@dataclass(kw_only=True)
class TournamentChat:
    states: TournamentStates
    store: RoomStore
    membership: MembershipStore
    chat: Chat
    hub: Hub
    limits: Limits
    time: TimeSource

    async def join(self, client: Client, id: str) -> None:
        """A line that is said meanwhile may come twice. Its id tells."""
        tournament, lines = (await self.states.current(id)).tournament, []
        self.hub.subscribe(client, chat_topic(id))
        user = client.user
        if await is_inside(self.membership, tournament, user) and await self.chat.may_read(user):
            lines = await self.store.last_lines(id, user.id, LINES_SHOWN)
        client.send(
            TournamentChatShown(tournament=id, lines=[ChatLine(**line._asdict()) for line in lines]).frame()
        )

    def leave(self, client: Client, id: str) -> None:
        self.hub.unsubscribe(client, chat_topic(id))

    async def say(self, user: User, id: str, text: str) -> None:
        tournament = (await self.states.current(id)).tournament
        entrant = tournament.entrants.get(user.id)
        is_removed = entrant is not None and entrant.status == "removed"
        is_closed = (is_removed or not tournament.plan.chat) and not tournament.is_directed_by(user)
        if is_closed or not await is_inside(self.membership, tournament, user):
            raise Rejection("chat_closed", "This tournament's chat is closed to you.")
        text, blockers = await self.chat.admit(user, text, Place("tournament", id))
        self.limits.tournament_chat.take(id)
        now = self.time.now()
        line_id = await self.store.add_line(id, user.id, text, now)
        line = ChatLine(id=line_id, user_id=user.id, name=user.name, text=text, at=now)
        frame = TournamentChatSaid(tournament=id, line=line).frame().decode()
        await self.chat.rooms.spread(RoomLine(chat_topic(id), frame, blockers, tournament.plan.club))


async def is_inside(membership: MembershipStore, tournament: Tournament, user: User) -> bool:
    club = tournament.plan.club
    return not club or bool(await membership.role(club, user.id))


def chat_topic(id: str) -> str:
    return f"tournament_chat:{id}"
