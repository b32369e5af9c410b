"""Which public seeks belong together."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations

from wuzi.rules import Settings
from wuzi.store.membership import Circles
from wuzi.store.seeks import Seek

BASE_WINDOW = 100
WIDENING_PER_SECOND = 20
# Seeks that differ only in rating pile up only if they cannot meet each other. The earliest are considered.
MAX_ALIKE = 30


def best_pair(
    seeks: Iterable[Seek], blocked_pairs: set[frozenset[int]], circles: Circles, now: int
) -> tuple[Seek, Seek] | None:
    """The two seeks nearest in rating that can be paired now. Between equals, the earlier in `seeks` win."""
    pools: dict[Settings, list[Seek]] = {}
    alike = Counter[object]()
    for seek in seeks:
        pool = pools.setdefault(seek.settings, [])
        kind = id(pool), seek.seat, seek.bots, seek.user.bot, id(circles.members.get(seek.user.id))
        alike[kind] += 1
        if alike[kind] <= MAX_ALIKE:
            pool.append(seek)
    pairs = (pair for pool in pools.values() for pair in combinations(pool, 2) if _fit(*pair, now))
    pairs = (pair for pair in pairs if frozenset(seek.user.id for seek in pair) not in blocked_pairs)
    pairs = (pair for pair in pairs if circles.may_meet(pair[0].user.id, pair[1].user.id))
    return min(pairs, key=lambda pair: _gap(*pair), default=None)


def _gap(first: Seek, second: Seek) -> float:
    return abs(first.rating.rating - second.rating.rating)


def _fit(first: Seek, second: Seek, now: int) -> bool:
    if first.user.id == second.user.id or (first.seat is not None and first.seat == second.seat):
        return False
    if not (first.welcomes(second.user) and second.welcomes(first.user)):
        return False
    # An uncertain rating says little about a mismatch, so it widens the window too.
    uncertainty = (first.rating.deviation + second.rating.deviation) / 2
    waited = (now - min(first.created_at, second.created_at)) / 1000
    return _gap(first, second) <= BASE_WINDOW + uncertainty + WIDENING_PER_SECOND * waited
