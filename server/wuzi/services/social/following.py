"""Following players, finding them, and seeing who is online or playing.

Nothing is pushed to followers. A client asks while it shows the list, so coming online costs nothing more
for a player with many followers, and every node answers from the database and its own view of presence.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from wuzi.protocol.errors import Rejection
from wuzi.protocol.following import ChallengeSettings, FoundPlayers, PlayerStatus, PlayerStatuses
from wuzi.services.accounts.views import user_view
from wuzi.services.node.presence import Presence
from wuzi.services.social.challenge_settings import challenge_refusal
from wuzi.store.db.rows import User
from wuzi.store.following.changes import MAX_FOLLOWED, FollowStore
from wuzi.store.following.players import PlayerStore, SeenPlayer
from wuzi.store.membership import MembershipStore
from wuzi.store.users import UserStore, name_key
from wuzi.system.pacing import paced

MAX_FOUND = 20


@dataclass(kw_only=True)
class Following:
    """`decline_unwanted` declines the challenges that wait for a user whose setting now refuses them."""

    store: FollowStore
    players: PlayerStore
    users: UserStore
    membership: MembershipStore
    presence: Presence
    decline_unwanted: Callable[[User], Awaitable[None]]

    async def followed(self, user: User) -> PlayerStatuses:
        items = await self._statuses(await self.players.followed(user.id))
        items.sort(key=lambda item: (not item.online, name_key(item.user.name)))
        return PlayerStatuses(items=items)

    async def status(self, user: User, name: str) -> PlayerStatus:
        player = await self.players.one(user.id, (await self._named(name)).id)
        if player is None:
            raise _not_found()
        return (await self._statuses([player]))[0]

    async def find(self, user: User, prefix: str) -> FoundPlayers:
        key = name_key(prefix.strip())
        if not key or not key.isprintable():
            return FoundPlayers(items=[], more=False)
        rules = await self.membership.rules(user.id)
        found = await self.players.find(
            user.id, key, rules.club if rules and rules.kept else None, MAX_FOUND + 1
        )
        return FoundPlayers(items=await self._statuses(found[:MAX_FOUND]), more=len(found) > MAX_FOUND)

    async def follow(self, user: User, name: str) -> None:
        other = await self._named(name)
        if other.id == user.id or other.is_computer:
            raise Rejection("invalid_request", "You can follow only other people and bots.")
        outcome = await self.store.follow(user.id, other.id)
        if outcome == "out_of_reach":
            raise Rejection("cannot_follow", "A block, a ban or a class's rules keep you from that player.")
        if outcome == "full":
            raise Rejection("too_many_followed", f"You may follow {MAX_FOLLOWED} players.")

    async def unfollow(self, user: User, name: str) -> None:
        await self.store.unfollow(user.id, (await self._named(name)).id)
        if await self.store.accept_from(user.id) == "followed":
            await self.decline_unwanted(user)

    async def challenge_settings(self, user: User) -> ChallengeSettings:
        return ChallengeSettings(accept_from=await self.store.accept_from(user.id))

    async def set_challenge_settings(self, user: User, settings: ChallengeSettings) -> None:
        await self.store.set_accept_from(user.id, settings.accept_from)
        if settings.accept_from != "everyone":
            await self.decline_unwanted(user)

    async def _statuses(self, players: list[SeenPlayer]) -> list[PlayerStatus]:
        online = {it.user.id for it in players if it.in_reach and self.presence.is_known_online(it.user.id)}
        games = await self.players.live_games(online)
        return [
            PlayerStatus(
                user=user_view(player.user),
                followed=player.followed,
                online=player.user.id in online,
                game=games.get(player.user.id),
                challenge_refusal=refusal.code if (refusal := challenge_refusal(player)) else None,
            )
            async for player in paced(players)
        ]

    async def _named(self, name: str) -> User:
        account = await self.users.by_name(name)
        if account is None:
            raise _not_found()
        return account.user


def _not_found() -> Rejection:
    return Rejection("user_not_found", "There is no user by that name.")
