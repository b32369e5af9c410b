"""Tournaments as clients see them."""

from collections.abc import Mapping, Sequence

from wuzi.protocol.tournaments import (
    BoardView,
    CrosstableCell,
    CrosstableRow,
    LogEntry,
    PrescribedOpening,
    RoundView,
    TournamentDetails,
    TournamentStanding,
    TournamentSummary,
    TournamentView,
)
from wuzi.rules import Point, opening_name, other
from wuzi.services.accounts.views import user_view
from wuzi.services.tournaments.admission import closed_because
from wuzi.store.db.rows import User
from wuzi.store.tournaments.standings import Place
from wuzi.store.tournaments.values import Board, Head, LogLine, Tournament
from wuzi.system.pacing import gently

# The users that the computer plays as, by id.
Computers = Mapping[int, User]


def summary_view(head: Head) -> TournamentSummary:
    plan = head.plan
    return TournamentSummary(
        id=head.id,
        version=head.version,
        name=plan.name,
        format=plan.format,
        status=head.status,
        settings=plan.settings,
        director=user_view(head.director),
        round=head.round,
        rounds=plan.rounds,
        cycles=plan.cycles or 1,
        playing=head.playing,
        player_count=head.player_count,
        entry=plan.entry,
        players=plan.players,
        guests=plan.guests,
        paused=head.paused,
        obstacle=head.obstacle,
        starts_at=plan.starts_at,
        next_round_at=head.next_round_at,
        created_at=head.created_at,
        started_at=head.started_at,
        ended_at=head.ended_at,
        club=plan.club,
    )


def details_view(tournament: Tournament) -> TournamentDetails:
    plan = tournament.plan
    return TournamentDetails(
        **dict(summary_view(tournament.head)),
        description=plan.description,
        helpers=[*map(user_view, tournament.helpers)],
        pause=plan.pause,
        wait=plan.wait,
        late_entry=plan.late_entry,
        takes_entries=closed_because(tournament, 1, by_director=False) is None,
        openings=[opening_view(stones, plan.settings.size) for stones in plan.openings],
        tiebreaks=list(plan.tiebreaks),
        undo=plan.undo,
        computer=plan.computer,
        computer_level=plan.computer_level,
        over_the_board=plan.over_the_board,
        chat=plan.chat,
    )


async def tournament_view(
    tournament: Tournament, places: Sequence[Place], computers: Computers
) -> TournamentView:
    seeds = {entrant.user.id: seed for seed, entrant in enumerate(tournament.field(), 1)}
    standings = []
    async for user_id, rank, score, tiebreaks in gently(places):
        entrant = tournament.entrants[user_id]
        standings.append(
            TournamentStanding(
                **vars(user_view(entrant.user)),
                rating=entrant.rating,
                seed=seeds[user_id],
                status=entrant.status,
                rank=rank,
                score=score,
                tiebreaks=tiebreaks,
            )
        )
    boards = tournament.rounds[-1] if tournament.rounds else ()
    earlier = [board for board in tournament.current_boards() if board.round < tournament.head.round]
    return TournamentView(
        **dict(details_view(tournament)),
        standings=standings,
        invited=[each.user.name for each in tournament.entrants.values() if each.status == "invited"],
        boards=[_board_view(tournament, board, computers) async for board in gently(boards)],
        message=tournament.message and log_entry(tournament.message),
        earlier_boards=[_board_view(tournament, board, computers) async for board in gently(earlier)],
    )


def round_view(
    tournament: Tournament, round: int, boards: Sequence[Board], computers: Computers
) -> RoundView:
    stones = tournament.plan.opening_in(round)
    return RoundView(
        round=round,
        opening=opening_view(stones, tournament.plan.settings.size) if stones else None,
        items=[_board_view(tournament, board, computers) for board in boards],
    )


def crosstable_rows(
    tournament: Tournament, standings: Sequence[TournamentStanding], computers: Computers
) -> list[CrosstableRow]:
    rows = {row.id: CrosstableRow(**vars(row), cells=[None] * len(tournament.rounds)) for row in standings}
    for board in tournament.boards():
        for seat, user_id in board.entrants:
            if user_id in rows:
                opponent = board.players[other(seat)]
                computer = computers.get(opponent or 0)
                rows[user_id].cells[board.round - 1] = CrosstableCell(
                    board=board.number,
                    opponent=opponent,
                    computer_level=computer.computer_level if computer else None,
                    seat=seat,
                    score=board.scores and board.scores[seat],
                    outcome=board.outcome,
                    game=board.game,
                )
    return list(rows.values())


def opening_view(stones: tuple[Point, ...], size: int) -> PrescribedOpening:
    return PrescribedOpening(name=opening_name([*map(str, stones)], size), moves=stones)


def log_entry(line: LogLine) -> LogEntry:
    return LogEntry(
        id=line.id,
        at=line.at,
        kind=line.kind,
        by=line.by and line.by.name,
        round=line.round,
        board=line.board,
        players=[player.name for player in line.players],
        scores=line.scores,
        previous=line.previous,
        text=line.text,
    )


def _board_view(tournament: Tournament, board: Board, computers: Computers) -> BoardView:
    def name(user_id: int) -> str:
        return (computers.get(user_id) or tournament.entrants[user_id].user).name

    first, second = board.players
    return BoardView(
        board=board.number,
        players=(name(first), None if second is None else name(second)),
        player_ids=board.players,
        game=board.game,
        scores=board.scores,
        outcome=board.outcome,
        computer=board.computer,
        over_the_board=board.over_the_board,
        corrected=board.corrected,
        fixed=board.fixed,
        round=board.round,
    )
