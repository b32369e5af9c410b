"""Checking tournaments: boards against their games, and stored standings against the boards."""

from collections import Counter
from collections.abc import AsyncIterator, Iterator

from sqlalchemy import exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.rules import Ended, Seat
from wuzi.store.db.tables.play import game_notices, games
from wuzi.store.db.tables.tournaments import tournament_boards, tournament_entrants, tournaments
from wuzi.store.event_log import read_event, stored_logs
from wuzi.store.games import SUMMARIES, Summary, read_summary
from wuzi.store.tournaments.loading import load
from wuzi.store.tournaments.standings import Place, places
from wuzi.store.tournaments.values import Board, Tournament, result_of_game


async def tournament_problems(connection: AsyncConnection) -> AsyncIterator[str]:
    """The connection must see one moment of the database."""
    versions = select(tournaments.c.id, tournaments.c.ranked_version).order_by(tournaments.c.id)
    for id, ranked_version in (await connection.execute(versions)).all():
        try:
            tournament = await load(connection, id)
            assert tournament
            found = [*_check_rounds(tournament), *await _check_games(connection, tournament)]
            head = tournament.head
            # A large tournament's stored standings are marked as behind until the server has counted them.
            if head.round and ranked_version == head.version:
                found += await _check_standings(connection, tournament)
        except (ValueError, LookupError) as error:
            found = [f"it cannot be read ({str(error).partition(chr(10))[0]})"]
        for problem in found:
            yield f"Tournament {id}: {problem}."
    on_a_board = exists().where(tournament_boards.c.game_id == games.c.id)
    for id in await connection.scalars(select(games.c.id).where(games.c.origin == "tournament", ~on_a_board)):
        yield f"Game {id}: it was started for a tournament, and is on none of its boards."


def _check_rounds(tournament: Tournament) -> Iterator[str]:
    head = tournament.head
    for name, stored, right in (
        ("rounds begun", head.round, len(tournament.rounds)),
        ("open boards", head.playing, sum(board.outcome is None for board in tournament.boards())),
        ("players", head.player_count, len(tournament.field())),
    ):
        if stored != right:
            yield f"it counts {stored} {name}, and has {right}"
    for round, boards in enumerate(tournament.rounds, 1):
        for user_id, count in Counter(id for board in boards for _, id in board.entrants).items():
            if count > 1:
                yield f"{tournament.entrants[user_id].user.name} is on {count} boards in round {round}"


async def _check_games(connection: AsyncConnection, tournament: Tournament) -> list[str]:
    problems = []
    is_waiting = exists().where(game_notices.c.game_id == games.c.id, game_notices.c.handler == "tournaments")
    for boards in tournament.rounds:
        by_game = {board.game: board for board in boards if board.game}
        query = SUMMARIES.add_columns(is_waiting.label("is_waiting")).where(games.c.id.in_(by_game))
        for row in (await connection.execute(query)).mappings().all():
            game, board = read_summary(row), by_game[row["id"]]
            where = f"board {board.number} of round {board.round}"
            if game.user_ids != board.players:
                problems.append(f"{where} has other players than its game")
            elif not (board.corrected or row["is_waiting"] or await _agrees(connection, board, game)):
                problems.append(f"the result on {where} is not that of its game, {game.id}")
    return problems


async def _agrees(connection: AsyncConnection, board: Board, game: Summary) -> bool:
    """A board is void if the tournament was ended before its game was.

    A player who leaves a slow one forfeits boards, whose games are then called off.
    """
    is_given_up = board.outcome == "forfeit" and game.settings.pace == "slow"
    if game.result and game.result.counts:
        right = ((0, 0), "void") if game.voided else result_of_game(game.result, ())
    elif board.outcome == "void":
        right = (0, 0), "void"
    elif game.result:
        absent = await _absent(connection, game.id)
        if is_given_up and not absent:
            return True
        right = result_of_game(game.result, absent)
    else:
        return board.outcome is None or is_given_up
    return (board.scores, board.outcome) == right


async def _absent(connection: AsyncConnection, game_id: str) -> tuple[Seat, ...]:
    last = read_event((await stored_logs(connection, [game_id]))[game_id][-1][1])
    return last.absent if isinstance(last, Ended) else ()


async def _check_standings(connection: AsyncConnection, tournament: Tournament) -> list[str]:
    entrant = tournament_entrants.c
    query = select(*entrant[Place._fields]).where(entrant.tournament_id == tournament.head.id)
    stored = {row.user_id: Place(*row) for row in await connection.execute(query)}
    return [
        f"{tournament.entrants[right.user_id].user.name} is stored with {_describe(stored[right.user_id])},"
        f" and the boards give {_describe(right)}"
        for right in places(tournament)
        if stored[right.user_id] != right
    ]


def _describe(place: Place) -> str:
    return f"rank {place.rank}, score {place.score} and tie-breaks {place.tiebreaks}"
