"""Blocking a user hides their chat and offers, and keeps the two from playing or following each other."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from wuzi.protocol.errors import Rejection
from wuzi.rules import Answer
from wuzi.services.play.cache import GameCache
from wuzi.services.play.live_game import LiveGame
from wuzi.store.blocks import BlockStore
from wuzi.store.db.rows import User
from wuzi.store.games import GameStore
from wuzi.store.users import UserStore

MAX_BLOCKS = 1000


@dataclass(kw_only=True)
class Blocking:
    """`on_block` ends what is open between the two users, such as a challenge."""

    store: BlockStore
    users: UserStore
    games: GameCache
    game_store: GameStore
    on_block: Callable[[User, User], Awaitable[None]]

    async def blocked_names(self, user: User) -> list[str]:
        return await self.store.blocked_names(user.id)

    async def block(self, user: User, name: str) -> None:
        other = await self._other_person(user, name)
        if len(await self.blocked_names(user)) >= MAX_BLOCKS:
            raise Rejection("too_many_blocks", f"You may block {MAX_BLOCKS} users.")
        await self.store.block(user.id, other.id)
        await self.on_block(user, other)
        await self._decline_offers(user, other)

    async def check_may_offer(self, user: User, live: LiveGame) -> None:
        opponents = set(live.user_ids) - {user.id}
        if opponents and opponents & await self.store.blockers_of(user.id):
            raise Rejection("offers_blocked", "Your opponent takes no offers from you.")

    async def _decline_offers(self, user: User, other: User) -> None:
        for summary in await self.game_store.unfinished(user.id):
            if other.id not in summary.user_ids:
                continue
            live = await self.games.current(summary.id)
            for kind, seat in live.game.offers:
                if live.user_ids[seat] == other.id:
                    with suppress(Rejection):  # it has just lapsed
                        await live.command(user.id, None, Answer(kind, False))

    async def unblock(self, user: User, name: str) -> None:
        await self.store.unblock(user.id, (await self._other_person(user, name)).id)

    async def _other_person(self, user: User, name: str) -> User:
        account = await self.users.by_name(name)
        if account is None:
            raise Rejection("user_not_found", "There is no user by that name.")
        if account.user.id == user.id or account.user.is_computer:
            raise Rejection("invalid_request", "You can block only other people.")
        return account.user
