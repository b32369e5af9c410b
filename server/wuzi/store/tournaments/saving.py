"""Writing the difference between two states of a tournament."""

from collections.abc import Sequence
from functools import cache
from itertools import zip_longest

from sqlalchemy import Executable, Table, bindparam, delete, insert, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.db.database import in_pages, upsert_in
from wuzi.store.db.tables.tournaments import (
    tournament_boards,
    tournament_entrants,
    tournament_helpers,
    tournaments,
)
from wuzi.store.tournaments.heads import head_values
from wuzi.store.tournaments.log import add_lines
from wuzi.store.tournaments.standings import Place
from wuzi.store.tournaments.values import Board, Entrant, LogLine, Tournament

_UPDATE_HEAD = update(tournaments).where(tournaments.c.id == bindparam("tournament"))
_UPDATE_ENTRANT = update(tournament_entrants).where(
    tournament_entrants.c.tournament_id == bindparam("tournament"),
    tournament_entrants.c.user_id == bindparam("user"),
)


async def save(
    connection: AsyncConnection, before: Tournament | None, after: Tournament, log: Sequence[LogLine]
) -> None:
    """The tournament's row must be locked, unless it is new."""
    id, values = after.head.id, head_values(after.head)
    if before is None:
        await connection.execute(insert(tournaments), values)
    else:
        del values["id"]
        await connection.execute(_UPDATE_HEAD, values | {"tournament": id})
    if after.helpers != (before.helpers if before else ()):
        await connection.execute(delete(tournament_helpers).where(tournament_helpers.c.tournament_id == id))
        await _put(connection, tournament_helpers, id, [{"user_id": user.id} for user in after.helpers])

    old = before.entrants if before else {}
    if gone := old.keys() - after.entrants.keys():
        entrant = tournament_entrants.c
        await connection.execute(
            delete(tournament_entrants).where(entrant.tournament_id == id, entrant.user_id.in_(gone))
        )
    entrants = [each for user_id, each in after.entrants.items() if each is not old.get(user_id)]
    await _put(connection, tournament_entrants, id, [*map(_entrant_values, entrants)])

    boards = [
        _board_values(board) | {"version": after.head.version}
        for boards, old_boards in zip_longest(after.rounds, before.rounds if before else (), fillvalue=())
        if boards is not old_boards
        for board, old_board in zip_longest(boards, old_boards)
        if board and board is not old_board
    ]
    await _put(connection, tournament_boards, id, boards)
    await add_lines(connection, id, log)


async def save_standings(
    connection: AsyncConnection, tournament: Tournament, places: Sequence[Place]
) -> None:
    """A copy for profiles and for SQL. It is never replaced by an older one."""
    id, version = tournament.head.id, tournament.head.version
    newer = _UPDATE_HEAD.where(tournaments.c.ranked_version < version).values(ranked_version=version)
    if (await connection.execute(newer, {"tournament": id})).rowcount and places:
        rows = [
            {"tournament": id, "user": user_id, "rank": rank, "score": score, "tiebreaks": tiebreaks}
            for user_id, rank, score, tiebreaks in places
        ]
        await in_pages(connection, _UPDATE_ENTRANT, rows)


async def _put(connection: AsyncConnection, table: Table, id: str, rows: list[dict[str, object]]) -> None:
    if rows:
        put = _putting(connection.dialect.name, table, tuple(rows[0]))
        await in_pages(connection, put, [row | {"tournament_id": id} for row in rows])


@cache
def _putting(dialect: str, table: Table, columns: tuple[str, ...]) -> Executable:
    add, keys = upsert_in(dialect, table), table.primary_key.columns.keys()
    changes = {name: add.excluded[name] for name in columns if name not in keys}
    return add.on_conflict_do_update(index_elements=keys, set_=changes) if changes else add


def _entrant_values(entrant: Entrant) -> dict[str, object]:
    return {
        "user_id": entrant.user.id,
        "status": entrant.status,
        "rating": entrant.rating,
        "number": entrant.number,
        "seed": entrant.seed,
    }


def _board_values(board: Board) -> dict[str, object]:
    first, second = board.scores or (None, None)
    return {
        "round": board.round,
        "number": board.number,
        "seat0_user_id": board.players[0],
        "seat1_user_id": board.players[1],
        "computer_seat": board.computer,
        "game_id": board.game,
        "seat0_score": first,
        "seat1_score": second,
        "outcome": board.outcome,
        "over_the_board": board.over_the_board,
        "corrected": board.corrected,
        "fixed": board.fixed,
    }
