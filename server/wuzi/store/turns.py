"""Whose turn it is in the games that wait for their players: slow and untimed ones between two people.

A game's row is written along with its events. Lists, the sweep for deadlines and fair play read these rows,
so such a game need not be in memory.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Executable,
    RowMapping,
    bindparam,
    case,
    delete,
    exists,
    or_,
    select,
    tuple_,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi import rules
from wuzi.rules import SEATS, Board, Color, Game, Seat
from wuzi.rules.events import OfferKind
from wuzi.rules.likeness import fingerprint
from wuzi.rules.position_keys import Images
from wuzi.store.db.database import Database, in_pages, upsert_in
from wuzi.store.db.tables.columns import Instant
from wuzi.store.db.tables.play import games, turns
from wuzi.store.outages import total_downtime
from wuzi.system.pacing import paced

# In epoch milliseconds, with every outage refunded.
DEADLINE = turns.c.due + total_downtime()
TURN_COLUMNS = (
    turns.c.seat.label("turn_seat"),
    turns.c.began_at.label("turn_began_at"),
    DEADLINE.label("turn_deadline"),
    turns.c.offer.label("turn_offer"),
)
_DUE = bindparam("deadline", type_=BigInteger) - total_downtime(bindparam("updated_at", type_=Instant))
_ANY_GUARDED = select(exists().where(turns.c.guarded.is_not(None)))
_POSITIONS_OF = (
    select(turns.c.position_key, turns.c.fingerprint, games.c.started_at)
    .join(games)
    .where(
        or_(
            *(
                (games.c[f"seat{seat}_user_id"] == bindparam("user")) & games.c.ended_at.is_(None)
                for seat in SEATS
            )
        ),
        turns.c.position_key.is_not(None),
    )
)


class Turn(NamedTuple):
    """An untimed game has no `deadline`. An `offer` is one of `seat`'s own, which the other has to answer."""

    seat: Seat
    began_at: int
    deadline: int | None
    offer: OfferKind | None


class Due(NamedTuple):
    due: int
    game_id: str


class SlowPosition(NamedTuple):
    key: int
    fingerprint: int | None
    started_at: int


class TurnRows(NamedTuple):
    """What `write_turns` takes: the rows of games that go on, and the ids of those that have ended."""

    rows: list[dict[str, Any]]
    ended: list[str]


def waits(game: Game) -> bool:
    return not (game.is_live or game.solo)


def turn_of(game: Game) -> Turn | None:
    is_listed = game.result is None and waits(game)
    return Turn(game.to_move, game.turn_began, rules.deadline(game), _offer(game)) if is_listed else None


def _offer(game: Game) -> OfferKind | None:
    return next((offer.kind for offer in reversed(game.offers) if offer.seat == game.to_move), None)


def read_turn(row: RowMapping) -> Turn | None:
    """From a row with `TURN_COLUMNS`."""
    return None if row["turn_seat"] is None else Turn(*(row[column.name] for column in TURN_COLUMNS))


def position_key(board: Board) -> int:
    """Whoever is to move, so that a pass does not make it another position."""
    stones = ((point, color) for color in Color for point in board.stones(color))
    return Images.of(board.size, stones).key(Color.BLACK)


def turn_values(game: Game) -> dict[str, Any]:
    """The row of an unfinished game that waits, without its id."""
    found = fingerprint(game.board) if game.is_slow else None
    is_guarded = game.settings.rated or not game.policy.may_use_engine
    return {
        "seat": game.to_move,
        "began_at": game.turn_began,
        "offer": _offer(game),
        "deadline": rules.deadline(game),
        "updated_at": game.updated_at,
        "position_key": position_key(game.board) if game.is_slow else None,
        "fingerprint": found,
        "guarded": found if is_guarded and game.version > game.policy.prescribed_turns else None,
    }


async def turn_rows(states: Iterable[tuple[str, Game]]) -> TurnRows | None:
    """None if none of these games waits. Each is given with its id."""
    if not (waiting := [(id, game) for id, game in states if waits(game)]):
        return None
    rows = [{"game_id": id, **turn_values(game)} async for id, game in paced(waiting) if game.result is None]
    return TurnRows(rows, [id for id, game in waiting if game.result is not None])


async def write_turns(connection: AsyncConnection, changes: TurnRows) -> None:
    await in_pages(connection, _writing(connection.dialect.name), changes.rows)
    if changes.ended:
        await connection.execute(delete(turns).where(turns.c.game_id.in_(changes.ended)))


@cache
def _writing(dialect: str) -> Executable:
    add = upsert_in(dialect, turns).values(due=_DUE)
    changed: dict[str, Any] = {
        column.name: add.excluded[column.name] for column in turns.c if not column.primary_key
    }
    # A refund moves the clock's start, but it is still the same turn, of which its player has been told.
    changed["began_at"] = case(
        (turns.c.seat == add.excluded.seat, turns.c.began_at), else_=changed["began_at"]
    )
    return add.on_conflict_do_update(index_elements=["game_id"], set_=changed)


class TurnStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def due(self, by: int, after: Due | None, limit: int) -> list[Due]:
        """The slow games that have run out `by` a time, from which all outages have been taken."""
        key = turns.c.due, turns.c.game_id
        query = select(*key).where(turns.c.due <= by).order_by(*key).limit(limit)
        async with self._database.read() as connection:
            rows = await connection.execute(query.where(tuple_(*key) > after) if after else query)
        return [Due(*row) for row in rows]

    async def positions_of(self, user_id: int) -> Sequence[SlowPosition]:
        """What is on the board in each of a user's slow games."""
        async with self._database.read() as connection:
            return [SlowPosition(*row) for row in await connection.execute(_POSITIONS_OF, {"user": user_id})]

    async def any_guarded(self) -> bool:
        async with self._database.read() as connection:
            return bool(await connection.scalar(_ANY_GUARDED))

    async def guarded_among(self, fingerprints: Collection[int], started_by: int | None) -> set[int]:
        """Those that are on the board in a slow game that bars the engine for everybody."""
        query = select(turns.c.guarded).distinct().where(turns.c.guarded.in_(fingerprints))
        if started_by is not None:
            query = query.join(games).where(games.c.started_at <= started_by)
        async with self._database.read() as connection:
            return set(await connection.scalars(query))
