"""Talk in a game. Players and spectators have separate rooms, so that nobody is coached."""

from dataclasses import dataclass
from math import ceil

from wuzi.protocol.errors import Rejection
from wuzi.protocol.messages import ChatSaid
from wuzi.protocol.views import ChatLine, Room
from wuzi.services.accounts.mutes import check_not_muted
from wuzi.services.accounts.user_text import tidy
from wuzi.services.node.hub import Client, Hub
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import GameCache
from wuzi.services.play.origins import board_of
from wuzi.services.social.rooms import RoomLine, Rooms
from wuzi.store.audit import Place
from wuzi.store.blocks import BlockStore
from wuzi.store.chat import ChatStore
from wuzi.store.db.rows import User
from wuzi.store.games import Summary
from wuzi.store.membership import MembershipStore
from wuzi.store.silences import SilenceStore
from wuzi.store.users import Account, UserStore

MAX_LENGTH = 300
LINES_SHOWN = 100


@dataclass(kw_only=True)
class Chat:
    is_on: bool
    games: GameCache
    store: ChatStore
    membership: MembershipStore
    blocks: BlockStore
    users: UserStore
    silences: SilenceStore
    rooms: Rooms
    hub: Hub
    limits: Limits
    time: TimeSource

    async def join(self, client: Client, game_id: str) -> tuple[Room, list[ChatLine]]:
        room = room_for(client.user, await self.games.summary(game_id))
        self.limits.check_watching(client, _topic(game_id, room))
        self.hub.subscribe(client, _topic(game_id, room))
        if not await self.may_read(client.user):
            return room, []
        lines = await self.store.last_lines(game_id, room, client.user.id, LINES_SHOWN)
        # Earlier releases stored lines as they came.
        shown = (line._replace(text=tidy(line.text)) for line in lines)
        return room, [ChatLine(**line._asdict()) for line in shown if line.text]

    def leave(self, client: Client, game_id: str) -> None:
        for topic in chat_topics(game_id):
            self.hub.unsubscribe(client, topic)

    async def say(self, user: User, game_id: str, text: str) -> None:
        game, now = await self.games.summary(game_id), self.time.now()
        room, board = room_for(user, game), board_of(game.origin)
        text, blockers = await self.admit(user, text, Place("tournament", board.id) if board else None)
        line_id = await self.store.add_line(game_id, room, user.id, text, now)
        said = ChatSaid(
            game=game_id, line=ChatLine(id=line_id, user_id=user.id, name=user.name, text=text, at=now)
        )
        await self.rooms.spread(RoomLine(_topic(game_id, room), said.frame().decode(), blockers))

    async def admit(self, user: User, text: str, place: Place | None = None) -> tuple[str, set[int]]:
        """For a line in any room: its text as it is to be shown, and the users who must not get it.

        `place` is the tournament or the club to which the room belongs, whose hosts may silence somebody.
        """
        if not self.is_on:
            raise Rejection("chat_off", "Chat is off on this site.")
        text = _clean(text)
        self.limits.chat.take(user.id)
        await self._check_class_allows(user)
        account = await check_not_muted(self.users, user, self.time.now())
        if place:
            await self._check_not_silenced(account, place)
        return text, await self.blocks.blockers_of(user.id)

    async def may_read(self, user: User) -> bool:
        """A pupil whose chat is off is not written to either."""
        rules = await self.membership.rules(user.id)
        return rules is None or rules.chat

    async def check_not_muted(self, user: User) -> None:
        """For any other text that the public reads."""
        await self._check_class_allows(user)
        await check_not_muted(self.users, user, self.time.now())

    async def _check_class_allows(self, user: User) -> None:
        if not await self.may_read(user):
            raise Rejection("class_chat_off", "Your teacher has turned your chat off.")

    async def _check_not_silenced(self, account: Account, place: Place) -> None:
        now, speakers = self.time.now(), {account.user.id, account.owner_id or account.user.id}
        if until := await self.silences.end_for(speakers, place, now):
            seconds = ceil((until - now) / 1000)
            raise Rejection(
                "silenced", f"You are silenced here for {ceil(seconds / 60)} more minutes.", seconds
            )


def room_for(user: User, game: Summary) -> Room:
    return "players" if user.id in game.user_ids else "spectators"


def chat_topics(game_id: str) -> list[str]:
    return [_topic(game_id, "players"), _topic(game_id, "spectators")]


def _topic(game_id: str, room: Room) -> str:
    return f"chat:{game_id}:{room}"


def _clean(text: str) -> str:
    text = tidy(text)
    if not 1 <= len(text) <= MAX_LENGTH:
        raise Rejection("invalid_chat", f"A chat line has from 1 to {MAX_LENGTH} characters.")
    return text
