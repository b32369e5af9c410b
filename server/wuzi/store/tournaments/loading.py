"""Reading a whole tournament. Given an earlier state, only the boards that have changed since are read."""

from typing import Any

from sqlalchemy import Row, literal, select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.db.rows import read_user
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.tournaments import (
    tournament_boards,
    tournament_entrants,
    tournament_helpers,
    tournaments,
)
from wuzi.store.tournaments.heads import HEADS, read_head
from wuzi.store.tournaments.log import latest_message
from wuzi.store.tournaments.values import Board, Entrant, Tournament

_BOARDS_AT_ONCE = 1000


async def load(connection: AsyncConnection, id: str, known: Tournament | None = None) -> Tournament | None:
    """The connection must see one moment of the tournament: in a snapshot, or with its row locked."""
    row = (await connection.execute(HEADS.where(tournaments.c.id == id))).mappings().first()
    if row is None:
        return None
    helpers = select(users).join(tournament_helpers).where(tournament_helpers.c.tournament_id == id)
    return Tournament(
        head=read_head(row),
        helpers=tuple(map(read_user, (await connection.execute(helpers.order_by(users.c.id))).mappings())),
        entrants=await _entrants(connection, id),
        rounds=await _rounds(connection, id, known),
        message=await latest_message(connection, id),
    )


async def _entrants(connection: AsyncConnection, id: str) -> dict[int, Entrant]:
    entrant = tournament_entrants.c
    query = (
        select(*users.c["id", "name", "guest", "computer_level", "engine", "bot"])
        .add_columns(entrant.status, entrant.rating, entrant.number, entrant.seed)
        .join(tournament_entrants)
        .where(entrant.tournament_id == id)
        .order_by(entrant.number)
    )
    return {
        row["id"]: Entrant(
            user=read_user(row),
            status=row["status"],
            rating=row["rating"],
            number=row["number"],
            seed=row["seed"],
        )
        for row in (await connection.execute(query)).mappings()
    }


async def _rounds(
    connection: AsyncConnection, id: str, known: Tournament | None
) -> tuple[tuple[Board, ...], ...]:
    board = tournament_boards.c
    query = (
        select(tournament_boards)
        .where(board.tournament_id == id, board.version > (known.head.version if known else 0))
        .order_by(board.round, board.number)
        .limit(_BOARDS_AT_ONCE)
    )
    rounds = dict(enumerate(known.rounds if known else (), 1))
    changed: dict[int, dict[int, Board]] = {}
    page = query
    while rows := (await connection.execute(page)).all():
        for row in rows:
            if row.round not in changed:
                changed[row.round] = {old.number: old for old in rounds.get(row.round, ())}
            changed[row.round][row.number] = _read_board(row)
        if len(rows) < _BOARDS_AT_ONCE:
            break
        page = query.where(
            tuple_(board.round, board.number) > tuple_(literal(rows[-1].round), literal(rows[-1].number))
        )
    rounds |= {round: tuple(boards.values()) for round, boards in changed.items()}
    return tuple(rounds.values())


def _read_board(row: Row[*tuple[Any, ...]]) -> Board:
    return Board(
        round=row.round,
        number=row.number,
        players=(row.seat0_user_id, row.seat1_user_id),
        computer=row.computer_seat,
        game=row.game_id,
        scores=None if row.outcome is None else (row.seat0_score, row.seat1_score),
        outcome=row.outcome,
        over_the_board=row.over_the_board,
        corrected=row.corrected,
        fixed=row.fixed,
    )
