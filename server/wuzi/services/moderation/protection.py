"""Whom nobody but the operator may act on."""

from wuzi.protocol.errors import Rejection
from wuzi.store.audit import Actor
from wuzi.store.users import Account, UserStore


async def owner_of(users: UserStore, account: Account) -> Account | None:
    return await users.by_id(account.owner_id) if account.owner_id else None


def is_staff(account: Account, owner: Account | None) -> bool:
    """A moderator, or a moderator's bot."""
    return (owner or account).is_moderator


def check_may_act(actor: Actor, account: Account, owner: Account | None) -> None:
    if account.user.is_computer:
        raise Rejection("protected_user", "That is the computer.")
    if actor.via == "page" and is_staff(account, owner):
        raise Rejection("protected_user", "Only the operator can act on a moderator or a moderator's bot.")
