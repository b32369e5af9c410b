"""What the index says of one position. The rows read depend on the filter, never on the number of games."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    BindParameter,
    Executable,
    Integer,
    Select,
    bindparam,
    func,
    select,
    tuple_,
    union_all,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.rules import Color, Rule
from wuzi.store.db.database import Database
from wuzi.store.db.tables.explorer import explorer_counts, explorer_players, explorer_positions
from wuzi.store.explorer.entries import BANDS, UNDATED, named_player, user_player
from wuzi.store.explorer.index import TALLY, popular_among
from wuzi.store.explorer.listing import Hit, ListedGame, listed_games
from wuzi.store.explorer.positions import Orientation
from wuzi.system.pacing import paced

# A search for a player looks at this many of their games under each rule, the latest that pass the filter.
MAX_PLAYER_GAMES = 5000
_FIRST_MONTH, _LAST_MONTH = 1000_01, 9998_12

Query = Select[*tuple[Any, ...]]

_position, _count = explorer_positions.c, explorer_counts.c
_KEY = bindparam("key", type_=BigInteger)
_FIRST_DAY, _LAST_DAY = bindparam("first_day", type_=Integer), bindparam("last_day", type_=Integer)
_HIT = _position.day, _position.game, _position.ply, _position.move, _position.result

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


class Player(NamedTuple):
    """The user of that name, if there is one, and whoever has it in imported games."""

    name: str
    user_id: int | None
    color: Color | None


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
                }
                if wanted.player:
                    values |= {"rule": rule.value, "size": position.size}
                    theirs = await _of_player(connection, wanted.player, values, found)
                    hits += [hit for hit in theirs if hit[:2] < before][:limit]
                else:
                    await _add_up(connection, wanted, values, found)
                    values |= {"day": before[0], "game": before[1], "limit": limit}
                    hits += map(Hit._make, await connection.execute(_latest(wanted.min_rating), values))
            found.games = await listed_games(connection, sorted(hits, reverse=True)[:limit])
        return found


async def _add_up(connection: AsyncConnection, wanted: Filter, values: dict[str, Any], found: Found) -> None:
    if await popular_among(connection, [values["key"]]):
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
    before = tuple_(bindparam("day", type_=Integer), bindparam("game", type_=BigInteger))
    limit = bindparam("limit", type_=Integer)
    walks = (
        select(*_HIT)
        .where(_position.key == _KEY, _position.band == band, _position.day >= _FIRST_DAY)
        .where(tuple_(_position.day, _position.game) < before)
        .order_by(_position.day.desc(), _position.game.desc())
        .limit(limit)
        for band in BANDS
        if band >= min_rating
    )
    return _merged(walks, limit)


async def _of_player(
    connection: AsyncConnection, player: Player, values: dict[str, Any], found: Found
) -> list[Hit]:
    """Counts the player's games that reached the position, and gives them all, the latest first."""
    values = values | {
        "user": None if player.user_id is None else user_player(player.user_id),
        "name": named_player(player.name),
        "most": MAX_PLAYER_GAMES + 1,
    }
    rows = (await connection.execute(_players_games(player.color), values)).all()
    found.is_partial |= len(rows) > MAX_PLAYER_GAMES
    # A record may give one name to both players.
    hits = dict.fromkeys(
        [Hit._make(row) async for row in paced(rows[:MAX_PLAYER_GAMES]) if row[0] is not None]
    )
    for hit in hits:
        found.tallies[hit.move][hit.result] += 1
    return list(hits)


@cache
def _players_games(color: Color | None) -> Executable:
    """A row for each of a player's latest games, which is null if the game did not reach the position."""
    most, seat = bindparam("most", type_=Integer), explorer_players.c
    walk = (
        select(seat.day, seat.game, seat.band)
        .where(seat.rule == bindparam("rule"), seat.size == bindparam("size"))
        .where(seat.day.between(_FIRST_DAY, _LAST_DAY), seat.band >= bindparam("min_rating"))
        .where(*[seat.is_black == (color is Color.BLACK)] if color else [])
        .order_by(seat.day.desc(), seat.game.desc())
        .limit(most)
    )
    own = _merged([walk.where(seat.player == bindparam(each)) for each in ("user", "name")], most).subquery()
    is_there = (_position.key == _KEY) & (_position.band == own.c.band) & (_position.day == own.c.day)
    return (
        select(*_HIT)
        .select_from(own.outerjoin(explorer_positions, is_there & (_position.game == own.c.game)))
        .order_by(own.c.day.desc(), own.c.game.desc())
    )


def _merged(walks: Iterable[Query], limit: BindParameter[int]) -> Query:
    every = union_all(*(walk.subquery().select() for walk in walks)).subquery()
    return select(every).order_by(every.c.day.desc(), every.c.game.desc()).limit(limit)
