"""What an account that a class looks after may not do, because it would slip the class's rules."""

from wuzi.protocol.errors import Rejection
from wuzi.store.db.rows import User
from wuzi.store.membership import MembershipStore


async def check_no_pupil(membership: MembershipStore, user: User, act: str) -> None:
    if await membership.rules(user.id):
        raise not_for_pupils(act)


def not_for_pupils(act: str) -> Rejection:
    return Rejection("pupil_account", f"A class's account cannot {act}. Ask your teacher.")


def kept_to_class() -> Rejection:
    return Rejection("kept_to_class", "A pupil of that class plays only within it, or against the computer.")
