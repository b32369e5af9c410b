"""Taking a user out of the site: for a ban, or for good when the account is deleted."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from wuzi.services.accounts.accounts import Accounts
from wuzi.store.db.rows import User
from wuzi.store.users import UserStore


@dataclass(kw_only=True)
class UserRemoval:
    """Each of `withdrawals` ends what a user has under way in one feature, such as seeks or games.

    `before_deletion` hands on what others need of a user who asks to be deleted, or refuses.
    """

    accounts: Accounts
    users: UserStore
    withdrawals: Sequence[Callable[[User], Awaitable[None]]]
    before_deletion: Callable[[User], Awaitable[None]]

    async def withdraw(self, user: User) -> None:
        for withdraw in self.withdrawals:
            await withdraw(user)

    async def delete_account(self, user: User, password: str) -> None:
        if not user.guest:
            await self.accounts.confirm_password(user, password)
        await self.before_deletion(user)
        for bot in await self.users.bots_of(user):
            await self.erase(bot)
        await self.erase(user)

    async def erase(self, user: User) -> None:
        # Signed out first, so that no game starts between giving up the last one and the erasure.
        await self.accounts.sign_out_everywhere(user)
        await self.withdraw(user)
        await self.accounts.erase(user)
