"""Which public seeks belong together."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import combinations
from math import inf

from wuzi.rules import Settings
from wuzi.store.membership import Circles
from wuzi.store.seeks import Seek

BASE_WINDOW = 100
WIDENING_PER_SECOND = 20
# Seeks that differ only in rating pile up only if they cannot meet each other. The earliest are considered.
MAX_ALIKE = 30


def best_pairs(
    seeks: Sequence[Seek], blocked_pairs: set[frozenset[int]], circles: Circles, now: int
) -> Iterator[tuple[Seek, Seek]]:
    """Again and again, the two seeks nearest in rating that can be paired now. A user is paired once.

    Between equals, the earlier in `seeks` win.
    """

    def may_pair(first: Seek, second: Seek) -> bool:
        users = first.user.id, second.user.id
        return fit(first, second, now) and frozenset(users) not in blocked_pairs and circles.may_meet(*users)

    by_settings: dict[Settings, _Candidates] = {}
    by_user: dict[int, set[_Candidates]] = {}
    for place, seek in enumerate(seeks):
        if (group := by_settings.get(seek.settings)) is None:
            group = by_settings[seek.settings] = _Candidates(seeks)
        group.add(place, kind_of(seek, id(circles.members.get(seek.user.id))))
        by_user.setdefault(seek.user.id, set()).add(group)

    # Each group's best pair. An entry is out of date once its group has changed.
    leaders: list[_Best] = []
    changed: Iterable[_Candidates] = by_settings.values()
    paired = set[int]()
    while True:
        for group in changed:
            if best := group.best(may_pair):
                heappush(leaders, best)
        if not leaders:
            return
        best = heappop(leaders)
        first, second = seeks[best[2]], seeks[best[3]]
        changed = ()
        if best == by_settings[first.settings].best(may_pair):
            yield first, second
            paired |= {first.user.id, second.user.id}
            changed = by_user[first.user.id] | by_user[second.user.id]
            for group in changed:
                group.remove(paired)


def kind_of(seek: Seek, circle: Hashable) -> Hashable:
    """Seeks with equal settings are alike if this is equal too. `circle` names a kept pupil's class."""
    return seek.seat, seek.bots, seek.user.bot, circle


def fit(first: Seek, second: Seek, now: int) -> bool:
    """For two seeks with equal settings. Blocks and classes are not considered."""
    waited = (now - min(first.created_at, second.created_at)) / 1000
    window = _first_window(first, second) + WIDENING_PER_SECOND * waited
    return _gap(first, second) <= window and _are_compatible(first, second)


def first_fit(seeks: Iterable[Seek]) -> float:
    """The time before which no two of these fit."""
    return min((_fit_from(*pair) for pair in combinations(seeks, 2) if _are_compatible(*pair)), default=inf)


def _fit_from(first: Seek, second: Seek) -> int:
    seconds = (_gap(first, second) - _first_window(first, second)) / WIDENING_PER_SECOND
    return min(first.created_at, second.created_at) + int(1000 * seconds) - 1  # never late by rounding


def _gap(first: Seek, second: Seek) -> float:
    return abs(first.rating.rating - second.rating.rating)


def _first_window(first: Seek, second: Seek) -> float:
    """An uncertain rating says little about a mismatch, so it widens the window."""
    return BASE_WINDOW + (first.rating.deviation + second.rating.deviation) / 2


def _are_compatible(first: Seek, second: Seek) -> bool:
    if first.user.id == second.user.id or (first.seat is not None and first.seat == second.seat):
        return False
    return first.welcomes(second.user) and second.welcomes(first.user)


# A pair's gap in rating, the place of its group's earliest seek, and the places of its own two.
_Best = tuple[float, int, int, int]


class _Candidates:
    """The seeks with one choice of settings, each known by its place in `seeks`."""

    def __init__(self, seeks: Sequence[Seek]) -> None:
        self._seeks = seeks
        self._considered: dict[int, tuple[float, Hashable]] = {}
        self._counts = Counter[Hashable]()
        # Those behind the earliest `MAX_ALIKE` of their kind.
        self._behind = defaultdict[Hashable, deque[int]](deque)
        # A heap of every two that were considered together. They are checked only on reaching the top.
        self._pairs: list[tuple[float, int, int]] = []

    def add(self, place: int, kind: Hashable) -> None:
        if self._counts[kind] >= MAX_ALIKE:
            self._behind[kind].append(place)
            return
        rating = self._seeks[place].rating.rating
        for other, (other_rating, _) in self._considered.items():
            gap = abs(rating - other_rating)
            heappush(self._pairs, (gap, other, place) if other < place else (gap, place, other))
        self._considered[place] = rating, kind
        self._counts[kind] += 1

    def remove(self, user_ids: set[int]) -> None:
        """Drop these users' seeks, and let others of their kinds move up."""
        for place in [it for it in self._considered if self._seeks[it].user.id in user_ids]:
            _, kind = self._considered.pop(place)
            self._counts[kind] -= 1
            behind = self._behind[kind]
            while behind and self._counts[kind] < MAX_ALIKE:
                if self._seeks[following := behind.popleft()].user.id not in user_ids:
                    self.add(following, kind)

    def best(self, may_pair: Callable[[Seek, Seek], bool]) -> _Best | None:
        considered, seeks = self._considered, self._seeks
        while self._pairs and len(considered) > 1:
            gap, first, second = self._pairs[0]
            if first in considered and second in considered and may_pair(seeks[first], seeks[second]):
                return gap, min(considered), first, second
            heappop(self._pairs)
        return None
