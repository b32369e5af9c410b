"""Finding the users that a director names, and whether their clubs let them play."""

from collections.abc import Sequence
from dataclasses import dataclass

from wuzi.protocol.errors import Rejection
from wuzi.rules import Settings
from wuzi.services.accounts.pupils import check_no_pupil, kept_to_class
from wuzi.services.accounts.user_text import tidy
from wuzi.store.blocks import BlockStore
from wuzi.store.db.rows import User
from wuzi.store.membership import MembershipStore
from wuzi.store.ratings import RatingStore, ladder_of
from wuzi.store.tournaments.values import Plan
from wuzi.store.users import UserStore, name_key
from wuzi.system.pacing import paced

_NAMES_IN_A_MESSAGE = 10


@dataclass(kw_only=True)
class People:
    users: UserStore
    blocks: BlockStore
    ratings: RatingStore
    membership: MembershipStore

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

    async def check_may_found(self, director: User, plan: Plan) -> None:
        await check_no_pupil(self.membership, director, "make a tournament")
        if plan.club is not None and await self.membership.role(plan.club, director.id) != "leader":
            raise Rejection("not_leader", "Only a leader of the club can make a tournament for it.")

    async def outsiders(self, plan: Plan, users: Sequence[User]) -> dict[int, Rejection]:
        """Those who are not in the tournament's club, or are kept to another, each with the refusal."""
        rules = await self.membership.rules_of([user.id for user in users])
        found = {id: kept_to_class() for id, each in rules.items() if each.kept and each.club != plan.club}
        if plan.club and users:
            members = await self.membership.member_ids(plan.club)
            for user in (user for user in users if user.id not in members):
                found[user.id] = Rejection(
                    "not_member", f"This tournament is for a club that {user.name} is not in."
                )
        return found

    async def check_no_outsider(self, plan: Plan, users: Sequence[User]) -> None:
        for refusal in (await self.outsiders(plan, users)).values():
            raise refusal

    async def own_ids(self, director: User) -> set[int]:
        """Those for whom a director may agree to rated games."""
        bots = await self.users.bots_of(director)
        return {director.id, *(bot.id for bot in bots), *await self.membership.pupils_led_by(director.id)}

    async def with_ratings(self, users: Sequence[User], settings: Settings) -> list[tuple[User, int | None]]:
        ids = [user.id for user in users if not user.guest]
        ratings = await self.ratings.rounded(ids, settings.rule, ladder_of(settings))
        return [(user, ratings.get(user.id)) for user in users]
