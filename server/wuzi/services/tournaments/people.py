"""Finding the users that a director names."""

from collections.abc import Sequence
from dataclasses import dataclass

from wuzi.protocol.errors import Rejection
from wuzi.rules import Rule
from wuzi.services.accounts.user_text import tidy
from wuzi.store.blocks import BlockStore
from wuzi.store.db.rows import User
from wuzi.store.ratings import RatingStore
from wuzi.store.users import UserStore, name_key
from wuzi.system.pacing import paced

_NAMES_IN_A_MESSAGE = 10


@dataclass(kw_only=True)
class People:
    users: UserStore
    blocks: BlockStore
    ratings: RatingStore

    async def named(self, names: Sequence[str]) -> list[User]:
        """In the order given, each once. Blank names, as a pasted list has, are skipped."""
        wanted = {name_key(name): name async for name in paced(map(tidy, names)) if name}
        found = {name_key(user.name): user for user in await self.users.in_good_standing(wanted.keys())}
        if unknown := [name for key, name in wanted.items() if key not in found]:
            listed = ", ".join(unknown[:_NAMES_IN_A_MESSAGE]) + ("…" if unknown[_NAMES_IN_A_MESSAGE:] else "")
            raise Rejection("user_not_found", f"There is no user by the name of {listed}.")
        return [found[key] for key in wanted]

    async def check_not_blocked(self, director: User, users: Sequence[User]) -> None:
        """Somebody who has blocked a director cannot be brought in, or brought back after withdrawing."""
        blockers = await self.blocks.blockers_of(director.id) if users else set()
        for user in users:
            if user.id in blockers:
                raise Rejection("blocked", f"You cannot bring {user.name} into a tournament.")

    async def own_ids(self, director: User) -> set[int]:
        return {director.id, *(bot.id for bot in await self.users.bots_of(director))}

    async def with_ratings(self, users: Sequence[User], rule: Rule) -> list[tuple[User, int | None]]:
        ratings = await self.ratings.rounded([user.id for user in users if not user.guest], rule)
        return [(user, ratings.get(user.id)) for user in users]
