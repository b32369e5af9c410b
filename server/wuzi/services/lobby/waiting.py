"""Seeks for slow and untimed games, which wait whether or not their users are online."""

from collections.abc import Sequence

from wuzi.protocol.catalog_builder import SEEK_DAYS
from wuzi.rules import Settings
from wuzi.services.node.limits import Limits, over_cap
from wuzi.store.db.rows import User
from wuzi.store.seeks import Seek

LIFETIME = SEEK_DAYS * 24 * 60 * 60 * 1000
# For this long a waiting seek is swept like any other: paired as its window widens, and announced again if
# the bus lost it. After that it costs nothing until somebody asks for it, or it expires.
FRESH_FOR = 60_000
MAX_TO_ONE_USER = 3


def expiry_of(user: User, settings: Settings, now: int) -> int | None:
    """None for a seek that does not wait. A bot that has stopped would never move in an untimed game."""
    waits = settings.pace == "slow" or (settings.pace == "untimed" and not user.bot)
    return now + LIFETIME if waits else None


def fresh_from(now: int) -> int:
    """The earliest expiry of a waiting seek that is still fresh."""
    return now + LIFETIME - FRESH_FOR


def is_settled(expires_at: int | None, now: int) -> bool:
    """Whether it is a waiting seek that is no longer fresh."""
    return expires_at is not None and expires_at < fresh_from(now)


def check_room(seek: Seek, own: Sequence[Seek], limits: Limits) -> None:
    """Waiting seeks are counted apart, so that they never keep their user from a live game."""
    waiting = [each for each in own if each.expires_at]
    if not seek.expires_at:
        if len(own) - len(waiting) >= limits.seeks:
            raise over_cap("too_many_seeks", f"You may have {limits.seeks} seeks open. Cancel one first.")
    elif len(waiting) >= limits.waiting_seeks:
        raise over_cap(
            "too_many_seeks",
            f"You may have {limits.waiting_seeks} seeks and challenges waiting. Cancel one first.",
        )
    elif seek.opponent and sum(each.opponent == seek.opponent for each in waiting) >= MAX_TO_ONE_USER:
        raise over_cap(
            "too_many_seeks", f"{MAX_TO_ONE_USER} of your challenges are already waiting for that player."
        )
