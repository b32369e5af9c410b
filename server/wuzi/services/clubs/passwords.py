"""New passwords, many at a time."""

import asyncio
from dataclasses import dataclass, field

from wuzi.services.accounts.accounts import Accounts
from wuzi.services.clubs.easy_words import easy_password
from wuzi.services.node.limits import Limits
from wuzi.store.db.rows import User


@dataclass(kw_only=True)
class Passwords:
    accounts: Accounts
    limits: Limits
    # All classes together hash one at a time, in turn. So a sign-in waits behind one of these at most.
    _turn: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)

    async def make(self, count: int, leader: User, address: str) -> list[tuple[str, str]]:
        """Each password with its hash."""
        # By address too, since a leader's account costs little.
        for key in leader.id, address:
            self.limits.pupil_passwords.check(key)
        for key in leader.id, address:
            self.limits.pupil_passwords.spend(key, count)
        made = []
        for password in (easy_password() for _ in range(count)):
            async with self._turn:
                made.append((password, await self.accounts.hash(password)))
        return made
