"""From a game that has ended, or was voided, to its board's result."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from wuzi.rules import Ended, Result, Seat
from wuzi.services.play.batches import pages
from wuzi.services.play.origins import board_of
from wuzi.services.tournaments.edit import Edit
from wuzi.services.tournaments.states import TournamentStates
from wuzi.store.event_log import EventLog
from wuzi.store.games import GameStore
from wuzi.store.notices import AlreadyHandled, GameNotice
from wuzi.store.tournaments.values import Board, Tournament, result_of_game


class _Ending(NamedTuple):
    notice: GameNotice
    round: int
    board: int
    result: Result
    absent: tuple[Seat, ...]


@dataclass(kw_only=True)
class GameResults:
    states: TournamentStates
    games: GameStore
    log: EventLog

    async def handle(self, notices: Sequence[GameNotice]) -> None:
        """Games of one tournament that end together are one change to it."""
        by_tournament = defaultdict[str, list[_Ending]](list)
        for notice in notices:
            if (place := board_of(notice.game.origin)) and (result := notice.game.result):
                absent = () if result.counts else await self._absent(notice.game.id)
                by_tournament[place.id].append(_Ending(notice, place.round, place.board, result, absent))
        for id, endings in by_tournament.items():
            await self._enter(id, endings)

    async def _enter(self, id: str, endings: list[_Ending]) -> None:
        def act(edit: Edit) -> None:
            for ending in endings:
                _apply(edit, ending)

        try:
            await self.states.change(id, act, notices=[ending.notice for ending in endings])
        except AlreadyHandled:
            if len(endings) > 1:  # another node has entered some of them, but perhaps not all
                for ending in endings:
                    await self._enter(id, [ending])

    async def catch_up(self, tournament: Tournament) -> Tournament:
        """Do not wait for notices: whoever has seen a round's last game end may start the next at once."""
        boards = {board.game: board for board in tournament.rounds[-1] if board.game and not board.outcome}
        ended = list[tuple[Board, Result, tuple[Seat, ...]]]()
        for page in pages(list(boards)):
            for game in await self.games.many(page):
                if game.result is None:
                    return tournament
                absent = () if game.result.counts else await self._absent(game.id)
                ended.append((boards[game.id], game.result, absent))

        def act(edit: Edit) -> None:
            for board, result, absent in ended:
                if edit.tournament.rounds[board.round - 1][board.number - 1].outcome is None:
                    _record(edit, board, result, absent)

        return (await self.states.change(tournament.head.id, act)).tournament if ended else tournament

    async def _absent(self, game_id: str) -> tuple[Seat, ...]:
        last = (await self.log.read(game_id))[-1]
        return last.absent if isinstance(last, Ended) else ()


def _apply(edit: Edit, ending: _Ending) -> None:
    notice, round, number, result, absent = ending
    board = edit.tournament.rounds[round - 1][number - 1]
    if notice.kind == "voided":
        _void(edit, board)
    elif board.outcome is None or (result.counts and _was_cut_short(board)):
        _record(edit, board, result, absent)
        if notice.game.voided:  # its notice may have come first
            _void(edit, edit.tournament.rounds[round - 1][number - 1])


def _was_cut_short(board: Board) -> bool:
    """The tournament was ended, or a player left, while it was open. Its game may have ended just before."""
    return board.outcome in ("void", "forfeit") and not board.corrected


def _record(edit: Edit, board: Board, result: Result, absent: tuple[Seat, ...]) -> None:
    scores, outcome = result_of_game(result, absent)
    edit.put_board(replace(board, scores=scores, outcome=outcome))
    _pause(edit, board, absent)
    if outcome == "void":
        edit.note_board("game_voided", board, scores=scores)


def _void(edit: Edit, board: Board) -> None:
    """A result that a director has set does not rest on the game, and stands."""
    if board.outcome == "played" and not board.corrected:
        edit.put_board(replace(board, scores=(0, 0), outcome="void"))
        edit.note_board("game_voided", board, scores=(0, 0), previous=board.scores)


def _pause(edit: Edit, board: Board, absent: tuple[Seat, ...]) -> None:
    for seat, user_id in board.entrants:
        if seat in absent:
            entrant = edit.tournament.entrants[user_id]
            edit.note_board("no_show", board, players=(entrant.user,))
            # In a slow tournament they may be busy in their other games, and there is no round to miss.
            if entrant.status == "active" and not edit.head.plan.is_slow:
                edit.set_status(user_id, "paused")
                edit.call("no_show", [user_id])
