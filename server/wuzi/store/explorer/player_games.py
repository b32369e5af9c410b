"""One player's games that reached a position.

The search goes through the position's games if those are few, and otherwise through the player's. It looks
each one up with a subquery. Given a join, PostgreSQL may instead read every game that reached the position.
"""

from collections import Counter
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Executable, bindparam, func, literal_column, select, tuple_, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.rules import Color
from wuzi.store.db.tables.explorer import explorer_players, explorer_positions
from wuzi.store.explorer.entries import RESULTS, named_player, user_player
from wuzi.store.explorer.listing import HIT, Hit, Query, latest_of, place

# In a popular position, only this many of a player's games are looked at: the latest that pass the filter.
MAX_PLAYER_GAMES = 5000

_position, _seat = explorer_positions.c, explorer_players.c
_IS_SAME_GAME = _position.band == _seat.band, _position.day == _seat.day, _position.game == _seat.game
_IS_THE_POSITION = _position.key == bindparam("key")
_KINDS = "user", "name"


class Player(NamedTuple):
    """The user of that name, if there is one, and whoever has it in imported games."""

    name: str
    user_id: int | None
    color: Color | None


class PlayerGames(NamedTuple):
    """`counts` is by stored move and result. `hits` has at least the page that was asked for."""

    counts: dict[tuple[int, int], int]
    hits: list[Hit]
    is_partial: bool = False


async def games_of(
    connection: AsyncConnection, player: Player, values: dict[str, Any], *, is_popular: bool
) -> PlayerGames:
    """`values` are the parameters of the search for one rule."""
    page = {name: values[name] for name in ("before_day", "before_game")}
    values = values | {
        "user": None if player.user_id is None else user_player(player.user_id),
        "name": named_player(player.name),
        "most": MAX_PLAYER_GAMES,
        "after_day": values["first_day"],
        "after_game": 0,
        "before_day": values["last_day"],
        "before_game": 0,
    }
    if not is_popular:
        hits = [*map(Hit._make, await connection.execute(_among_few(player.color), values))]
        counts = Counter((hit.move, hit.result) for hit in hits)
        return PlayerGames(counts, [hit for hit in hits if hit[:2] < tuple(page.values())])
    left_out = (await connection.execute(_first_left_out(player.color), values)).all()
    if left_out:
        values["after_day"], values["after_game"] = max(left_out)
    rows = await connection.execute(_counts(player.color), values)
    return PlayerGames(
        {divmod(outcome, len(RESULTS)): count for outcome, count in rows if outcome is not None},
        [*map(Hit._make, await connection.execute(_latest(player.color), values | page))],
        is_partial=bool(left_out),
    )


@cache
def _among_few(color: Color | None) -> Executable:
    is_theirs = _seat.player.in_([bindparam(kind) for kind in _KINDS])
    seat = _seats(color).where(is_theirs, *_IS_SAME_GAME).with_only_columns(_seat.game).limit(1)
    return select(*HIT).where(
        _IS_THE_POSITION,
        _position.day.between(bindparam("first_day"), bindparam("last_day")),
        seat.scalar_subquery().is_not(None),
    )


@cache
def _first_left_out(color: Color | None) -> Executable:
    walks = (_latest_first(walk).offset(bindparam("most")).limit(1) for walk in _walks(color))
    return union_all(*(walk.subquery().select() for walk in walks))


@cache
def _counts(color: Color | None) -> Executable:
    """A subquery gives one value, so the move and the result share a number."""
    outcome = _there(_position.move * literal_column(str(len(RESULTS))) + _position.result).label("outcome")
    every = union_all(*(walk.add_columns(outcome) for walk in _walks(color))).subquery()
    return select(every.c.outcome, func.count()).group_by(every.c.outcome)


@cache
def _latest(color: Color | None) -> Executable:
    found = [_there(column).label(column.name) for column in HIT[2:]]
    walks = (walk.add_columns(*found).where(_there(_position.ply).is_not(None)) for walk in _walks(color))
    return latest_of(map(_latest_first, walks))


def _walks(color: Color | None) -> tuple[Query, Query]:
    """The user's games, and the imported ones. A record may give one name to both players."""
    at = tuple_(_seat.day, _seat.game)
    walk = _seats(color).where(at > place("after"), at < place("before"))
    played, imported = (walk.where(_seat.player == bindparam(kind)) for kind in _KINDS)
    return played, imported.distinct()


def _seats(color: Color | None) -> Query:
    return (
        select(_seat.day, _seat.game)
        .where(_seat.rule == bindparam("rule"), _seat.size == bindparam("size"))
        .where(_seat.band >= bindparam("min_rating"))
        .where(*[_seat.is_black == (color is Color.BLACK)] if color else [])
    )


def _latest_first(walk: Query) -> Query:
    return walk.order_by(_seat.day.desc(), _seat.game.desc())


def _there(column: ColumnElement[Any]) -> ColumnElement[Any]:
    """A value from the position's row for a seat's game. It is null if the game did not get there."""
    return select(column).where(_IS_THE_POSITION, *_IS_SAME_GAME).scalar_subquery()
