"""One change to a tournament, in the making. Nothing of it is stored or told until it is complete."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from wuzi.protocol.errors import Rejection
from wuzi.protocol.tournaments import CallReason, LogKind
from wuzi.store.db.rows import User
from wuzi.store.tournaments.values import Board, Entrant, EntrantStatus, Head, LogLine, Tournament


class Edit:
    """`by` is the director who makes it. `calls` are the players to be told, by reason."""

    def __init__(self, before: Tournament, now: int, by: User | None = None) -> None:
        self.before = self.tournament = before
        self.now = now
        self.by = by
        self.log: list[LogLine] = []
        self.calls: dict[CallReason, list[int]] = {}

    @property
    def head(self) -> Head:
        return self.tournament.head

    def set(self, **fields: Any) -> None:
        self.tournament = replace(self.tournament, head=replace(self.head, **fields))

    def set_helpers(self, helpers: Iterable[User]) -> None:
        self.tournament = replace(self.tournament, helpers=tuple(sorted(helpers, key=lambda user: user.id)))

    def put_entrants(self, entrants: Iterable[Entrant]) -> None:
        if changed := {entrant.user.id: entrant for entrant in entrants}:
            self.tournament = replace(self.tournament, entrants={**self.tournament.entrants, **changed})

    def drop_entrants(self, user_ids: Iterable[int]) -> None:
        if gone := frozenset(user_ids):
            kept = {id: entrant for id, entrant in self.tournament.entrants.items() if id not in gone}
            self.tournament = replace(self.tournament, entrants=kept)

    def set_status(self, user_id: int, status: EntrantStatus) -> None:
        self.put_entrants([replace(self.tournament.entrants[user_id], status=status)])

    def add_round(self, boards: Iterable[Board]) -> None:
        self.tournament = replace(self.tournament, rounds=(*self.tournament.rounds, tuple(boards)))
        self.set(round=len(self.tournament.rounds))

    def put_board(self, board: Board) -> None:
        rounds = list(self.tournament.rounds)
        boards = rounds[board.round - 1]
        rounds[board.round - 1] = (*boards[: board.number - 1], board, *boards[board.number :])
        self.tournament = replace(self.tournament, rounds=tuple(rounds))

    def note(self, kind: LogKind, **details: Any) -> None:
        """Write a line of the public log."""
        self.set(log_length=self.head.log_length + 1)
        details.setdefault("by", self.by)
        line = LogLine(id=self.head.log_length, at=self.now, kind=kind, **details)
        self.log.append(line)
        if kind == "message":
            self.tournament = replace(self.tournament, message=line)

    def note_board(self, kind: LogKind, board: Board, **details: Any) -> None:
        players = tuple(self.tournament.entrants[id].user for _, id in board.entrants)
        self.note(kind, **{"round": board.round, "board": board.number, "players": players} | details)

    def call(self, reason: CallReason, user_ids: Iterable[int]) -> None:
        self.calls.setdefault(reason, []).extend(user_ids)


def check_director(tournament: Tournament, user: User) -> None:
    if not tournament.is_directed_by(user):
        raise Rejection("not_director", "Only the tournament's director and their helpers can do that.")


def check_unfinished(tournament: Tournament) -> None:
    if tournament.head.status == "finished":
        raise Rejection("tournament_over", "The tournament is over.")


def round_of(tournament: Tournament, round: int) -> tuple[Board, ...]:
    if not 1 <= round <= len(tournament.rounds):
        raise Rejection("board_not_found", f"Round {round} has not started. Rounds count from 1.")
    return tournament.rounds[round - 1]
