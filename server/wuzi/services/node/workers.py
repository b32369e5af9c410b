"""The engine's worker processes, which the computer's seats, hints and analysis share."""

from wuzi.protocol.errors import Rejection
from wuzi.runners.pool import Pool


def require_pool(pool: Pool | None) -> Pool:
    """A server whose computer is turned off has no pool."""
    if pool is None:
        raise Rejection("computer_off", "This server's computer opponent is turned off.")
    return pool
