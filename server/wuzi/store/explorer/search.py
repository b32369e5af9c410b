"""What the index says of one position. The rows read depend on the filter, not on the size of the index."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from sqlalchemy import BigInteger, Executable, Integer, bindparam, func, select, tuple_, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.rules import Rule
from wuzi.store.db.database import Database
from wuzi.store.db.tables.explorer import explorer_counts, explorer_positions
from wuzi.store.explorer.entries import BANDS, UNDATED
from wuzi.store.explorer.index import TALLY, popular_among
from wuzi.store.explorer.listing import HIT, Hit, ListedGame, latest_of, listed_games, place
from wuzi.store.explorer.player_games import Player, games_of
from wuzi.store.explorer.positions import Orientation

_FIRST_MONTH, _LAST_MONTH = 1000_01, 9998_12

_position, _count = explorer_positions.c, explorer_counts.c
_KEY = bindparam("key", type_=BigInteger)
_FIRST_DAY, _LAST_DAY = bindparam("first_day", type_=Integer), bindparam("last_day", type_=Integer)

_FROM_POSITIONS = (
    select(_position.move, *TALLY)
    .where(_position.key == _KEY, _position.band >= bindparam("min_rating"))
    .where(_position.day.between(_FIRST_DAY, _LAST_DAY))
    .group_by(_position.move)
)
_cells = union_all(
    *(
        select(explorer_counts)
        .where(_count.key == _KEY, _count.min_rating == bindparam("min_rating"))
        .where(_count.period.between(bindparam(f"from_{span}"), bindparam(f"to_{span}")))
        for span in range(3)
    )
).subquery()
_FROM_COUNTS = select(
    _cells.c.move, func.sum(_cells.c.black), func.sum(_cells.c.draws), func.sum(_cells.c.white)
).group_by(_cells.c.move)


@dataclass(frozen=True, slots=True, kw_only=True)
class Filter:
    """`since` and `until` are months like 202401, and are included. Either leaves out undated games."""

    rules: Sequence[Rule]
    min_rating: int = 0
    since: int | None = None
    until: int | None = None
    player: Player | None = None

    @property
    def months(self) -> tuple[int, int]:
        return self.since or _FIRST_MONTH, self.until or _LAST_MONTH

    @property
    def days(self) -> tuple[int, int]:
        first, last = self.months
        return 100 * first if self.since or self.until else UNDATED, 100 * last + 99

    @property
    def periods(self) -> list[tuple[int, int]]:
        """Three spans of periods that together are these months: whole years, and the months around them."""
        nothing = 1, 0
        if not (self.since or self.until):
            return [(0, 0), nothing, nothing]
        first, last = self.months
        first_year, last_year = first // 100 + (first % 100 > 1), last // 100 - (last % 100 < 12)
        if first_year > last_year:
            return [(first, last), nothing, nothing]
        return [(first, 100 * first_year), (first_year, last_year), (100 * last_year + 13, last)]


@dataclass(slots=True)
class Found:
    """`tallies` has Black's wins, the draws and White's wins after each stored move."""

    tallies: dict[int, list[int]] = field(default_factory=lambda: defaultdict(lambda: [0, 0, 0]))
    games: list[ListedGame] = field(default_factory=list)
    is_partial: bool = False


class ExplorerSearch:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(
        self, position: Orientation, wanted: Filter, before: tuple[int, int] | None, limit: int
    ) -> Found:
        """The games are the latest before `before`, which is a day and an id."""
        found, hits = Found(), list[Hit]()
        first_day, last_day = wanted.days
        before = min(before or (last_day, 0), (last_day, 0))
        async with self._database.snapshot() as connection:
            for rule in wanted.rules:
                values: dict[str, Any] = {
                    "key": position.key_under(rule),
                    "min_rating": wanted.min_rating,
                    "first_day": first_day,
                    "last_day": last_day,
                    "before_day": before[0],
                    "before_game": before[1],
                    "limit": limit,
                }
                is_popular = bool(await popular_among(connection, [values["key"]]))
                if wanted.player:
                    values |= {"rule": rule.value, "size": position.size}
                    theirs = await games_of(connection, wanted.player, values, is_popular=is_popular)
                    for (move, result), count in theirs.counts.items():
                        found.tallies[move][result] += count
                    hits += theirs.hits
                    found.is_partial |= theirs.is_partial
                else:
                    await _add_up(connection, wanted, values, found, is_popular=is_popular)
                    hits += map(Hit._make, await connection.execute(_latest(wanted.min_rating), values))
            found.games = await listed_games(connection, sorted(hits, reverse=True)[:limit])
        return found


async def _add_up(
    connection: AsyncConnection, wanted: Filter, values: dict[str, Any], found: Found, *, is_popular: bool
) -> None:
    if is_popular:
        spans = {
            f"{end}_{span}": period
            for span, ends in enumerate(wanted.periods)
            for end, period in zip(("from", "to"), ends, strict=True)
        }
        rows = await connection.execute(_FROM_COUNTS, values | spans)
    else:
        rows = await connection.execute(_FROM_POSITIONS, values)
    for move, *tally in rows:
        found.tallies[move] = [old + new for old, new in zip(found.tallies[move], tally, strict=True)]


@cache
def _latest(min_rating: int) -> Executable:
    """One short walk down each band. A walk down all games could be long before it met a high rating."""
    return latest_of(
        select(*HIT)
        .where(_position.key == _KEY, _position.band == band, _position.day >= _FIRST_DAY)
        .where(tuple_(_position.day, _position.game) < place("before"))
        .order_by(_position.day.desc(), _position.game.desc())
        for band in BANDS
        if band >= min_rating
    )
