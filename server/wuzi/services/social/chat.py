"""Talk in a game, and blocking. Players and spectators have separate rooms, so that nobody is coached."""

import unicodedata

from wuzi.protocol.errors import Rejection
from wuzi.protocol.messages import ChatSaid
from wuzi.protocol.views import ChatLine, Room
from wuzi.services.node.hub import Client, Hub
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import Games
from wuzi.store.chat import SocialStore
from wuzi.store.db.rows import User
from wuzi.store.users import UserStore

MAX_LENGTH = 300
LINES_SHOWN = 100
MAX_BLOCKS = 1000


class Chat:
    def __init__(
        self, games: Games, store: SocialStore, users: UserStore, hub: Hub, limits: Limits, time: TimeSource
    ) -> None:
        self._games = games
        self._store = store
        self._users = users
        self._hub = hub
        self._limits = limits
        self._time = time

    async def join(self, client: Client, game_id: str) -> tuple[Room, list[ChatLine]]:
        room = await self._room_for(client.user, game_id)
        self._limits.check_watching(client, _topic(game_id, room))
        self._hub.subscribe(client, _topic(game_id, room))
        lines = await self._store.last_lines(game_id, room, client.user.id, LINES_SHOWN)
        return room, [ChatLine(**line._asdict()) for line in lines]

    def leave(self, client: Client, game_id: str) -> None:
        self._hub.unsubscribe(client, _topic(game_id, "players"))
        self._hub.unsubscribe(client, _topic(game_id, "spectators"))

    async def say(self, user: User, game_id: str, text: str) -> None:
        text, room, now = _clean(text), await self._room_for(user, game_id), self._time.now()
        self._limits.chat.take(user.id)
        account = await self._users.by_id(user.id)
        if account is None or account.muted:
            raise Rejection("muted", "The operator has turned your chat off.")
        blockers = await self._store.blockers_of(user.id)
        line_id = await self._store.add_line(game_id, room, user.id, text, now)
        said = ChatSaid(
            game=game_id, line=ChatLine(id=line_id, user_id=user.id, name=user.name, text=text, at=now)
        )
        self._hub.broadcast([_topic(game_id, room)], said, but_not=blockers)

    async def blocked_names(self, user: User) -> list[str]:
        return await self._store.blocked_names(user.id)

    async def set_blocked(self, user: User, name: str, blocked: bool) -> None:
        account = await self._users.by_name(name)
        if account is None:
            raise Rejection("user_not_found", "There is no user by that name.")
        if account.user.id == user.id or account.user.is_computer:
            raise Rejection("invalid_request", "You can block only other people.")
        if blocked and len(await self.blocked_names(user)) >= MAX_BLOCKS:
            raise Rejection("too_many_blocks", f"You may block {MAX_BLOCKS} users.")
        await (self._store.block if blocked else self._store.unblock)(user.id, account.user.id)

    async def _room_for(self, user: User, game_id: str) -> Room:
        return "players" if user.id in (await self._games.summary(game_id)).user_ids else "spectators"


def _topic(game_id: str, room: Room) -> str:
    return f"chat:{game_id}:{room}"


def _clean(text: str) -> str:
    """One line, without control characters."""
    spaced = (" " if unicodedata.category(character) == "Cc" else character for character in text)
    text = " ".join("".join(spaced).split())
    if not 1 <= len(text) <= MAX_LENGTH:
        raise Rejection("invalid_chat", f"A chat line has from 1 to {MAX_LENGTH} characters.")
    return text
