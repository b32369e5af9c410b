"""The quota, in milliseconds, from which network lag is refunded.

It refills a little with each move, so a slow line costs nothing and a faked one gains little.
"""

from wuzi.rules.settings import TimeControl

MAX_REFUND = 2000


def _gain(control: TimeControl) -> int:
    expected_seconds = control.initial + 20 * control.increment
    return min(1000, 150 + 4 * expected_seconds)


def initial_quota(control: TimeControl) -> int:
    return 3 * _gain(control)


def refund(quota: int, lag: int) -> int:
    return max(0, min(lag, quota, MAX_REFUND))


def quota_after_move(control: TimeControl, quota: int, refunded: int) -> int:
    gain = _gain(control)
    return min(quota - refunded + gain, 7 * gain)
