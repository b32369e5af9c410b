"""Telling those who have a user on their screen that the user now goes by another name."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from wuzi.protocol.messages import UserChanged
from wuzi.services.accounts.views import user_view
from wuzi.services.node.hub import LOBBY, Hub, game_topic, user_topic
from wuzi.services.node.inbox_changes import tell_of_inbox
from wuzi.services.social.chat import chat_topics
from wuzi.store.db.database import Unavailable
from wuzi.store.db.rows import User
from wuzi.store.games import Filter, GameStore
from wuzi.store.seeks import SeekStore

# Players stay on a finished game's screen to talk, or to wait for a rematch.
_FINISHED_GAMES = 5


@dataclass(kw_only=True)
class Renames:
    """`correct_seeks` puts the new name on seeks that the lobby has yet to show."""

    games: GameStore
    seeks: SeekStore
    correct_seeks: Callable[[User], None]
    hub: Hub

    async def announce(self, former: User, user: User) -> None:
        self.correct_seeks(user)
        changed = UserChanged(former=user_view(former), user=user_view(user))
        with suppress(Unavailable):  # the change is stored, and must not seem to have failed
            self.hub.broadcast(await self._audience(user), changed, except_users=set())
        if former.id != user.id:  # a guest has brought their games along
            tell_of_inbox(self.hub, [user.id])

    async def _audience(self, user: User) -> list[str]:
        topics = {user_topic(user.id)}
        finished = await self.games.finished(Filter(user_id=user.id), None, _FINISHED_GAMES)
        for game in *await self.games.unfinished(user.id), *finished:
            topics.update(map(user_topic, game.user_ids), [game_topic(game.id)], chat_topics(game.id))
        for seek in await self.seeks.by_or_for(user.id):
            parties = [party.id for party in (seek.user, seek.opponent) if party]
            if user.id in parties:
                topics.update(map(user_topic, parties), [LOBBY] if seek.kind == "anyone" else [])
        return list(topics)
