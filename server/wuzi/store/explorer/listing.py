"""A page of the games that a search finds. Users' names are read now, so renames and deletions hold."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Integer, RowMapping, Select, Tuple, bindparam, select, tuple_, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.rules import Rule, other
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.explorer import explorer_games, explorer_positions, imported_games
from wuzi.store.db.tables.play import games

Query = Select[*tuple[Any, ...]]


class Hit(NamedTuple):
    """A row of `explorer_positions`. Later games compare as greater."""

    day: int
    game: int
    ply: int
    move: int
    result: int


HIT = tuple(explorer_positions.c[name] for name in Hit._fields)


class ListedPlayer(NamedTuple):
    name: str
    rating: int | None
    user_id: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ListedGame:
    hit: Hit
    rule: Rule
    black: ListedPlayer
    white: ListedPlayer
    date: str
    opening_name: str | None
    game_id: str | None = None
    collection: str | None = None
    event: str = ""


_seat0, _seat1 = users.alias("seat0"), users.alias("seat1")
_HEADINGS = (
    select(
        *explorer_games.c["id", "game_id", "rule"],
        *games.c["black_seat", "seat0_user_id", "seat1_user_id", "seat0_rating", "seat1_rating"],
        games.c.opening_name.label("played_opening"),
        _seat0.c.name.label("seat0_name"),
        _seat1.c.name.label("seat1_name"),
        *imported_games.c["collection", "black", "white", "black_rating", "white_rating"],
        *imported_games.c["event", "date", "opening_name"],
    )
    .select_from(explorer_games)
    .outerjoin(games, games.c.id == explorer_games.c.game_id)
    .outerjoin(_seat0, _seat0.c.id == games.c.seat0_user_id)
    .outerjoin(_seat1, _seat1.c.id == games.c.seat1_user_id)
    .outerjoin(imported_games, imported_games.c.id == explorer_games.c.id)
    .where(explorer_games.c.id.in_(bindparam("ids", expanding=True)))
)


def place(name: str) -> Tuple:
    """Parameters for a place in the order of games."""
    return tuple_(bindparam(f"{name}_day", type_=Integer), bindparam(f"{name}_game", type_=BigInteger))


def latest_of(walks: Iterable[Query]) -> Query:
    """One page out of several lists of hits, each of which has the latest first."""
    limit = bindparam("limit", type_=Integer)
    every = union_all(*(walk.limit(limit).subquery().select() for walk in walks)).subquery()
    return select(every).order_by(every.c.day.desc(), every.c.game.desc()).limit(limit)


async def listed_games(connection: AsyncConnection, hits: Sequence[Hit]) -> list[ListedGame]:
    found = await connection.execute(_HEADINGS, {"ids": [hit.game for hit in hits]})
    rows = {row["id"]: row for row in found.mappings()}
    return [(_played if rows[hit.game]["game_id"] else _imported)(hit, rows[hit.game]) for hit in hits]


def _played(hit: Hit, row: RowMapping) -> ListedGame:
    black, white = (
        ListedPlayer(row[f"seat{seat}_name"], row[f"seat{seat}_rating"], row[f"seat{seat}_user_id"])
        for seat in (row["black_seat"], other(row["black_seat"]))
    )
    return ListedGame(
        hit=hit,
        rule=Rule(row["rule"]),
        black=black,
        white=white,
        date=f"{hit.day // 10_000}-{hit.day // 100 % 100:02}-{hit.day % 100:02}",
        opening_name=row["played_opening"],
        game_id=row["game_id"],
    )


def _imported(hit: Hit, row: RowMapping) -> ListedGame:
    return ListedGame(
        hit=hit,
        rule=Rule(row["rule"]),
        black=ListedPlayer(row["black"], row["black_rating"]),
        white=ListedPlayer(row["white"], row["white_rating"]),
        date=row["date"],
        opening_name=row["opening_name"],
        collection=row["collection"],
        event=row["event"],
    )
