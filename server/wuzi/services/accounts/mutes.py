"""Whether a user may write anything that others read."""

from math import ceil

from wuzi.protocol.errors import Rejection
from wuzi.store.db.rows import User
from wuzi.store.users import Account, UserStore


async def check_not_muted(users: UserStore, user: User, now: int) -> Account:
    """A bot speaks for its owner, so it is muted while its owner is muted or banned."""
    account = await users.by_id(user.id)
    if account is None:
        raise _muted(None, now)
    owner = await users.by_id(account.owner_id) if account.owner_id else None
    for each in filter(None, (account, owner)):
        if each.banned or each.is_muted(now):
            raise _muted(None if each.banned else each.muted_until, now)
    return account


def _muted(until: int | None, now: int) -> Rejection:
    if until is None:
        return Rejection("muted", "The operator has turned your chat off.")
    seconds = ceil((until - now) / 1000)
    return Rejection("muted", f"You are muted for {ceil(seconds / 60)} more minutes.", seconds)
