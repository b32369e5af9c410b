"""From a game that has ended, or was voided, to its board's result."""

from dataclasses import dataclass, replace

from wuzi.rules import Ended, Result, Seat
from wuzi.services.play.batches import pages
from wuzi.services.play.origins import board_of
from wuzi.services.tournaments.edit import Edit
from wuzi.services.tournaments.states import TournamentStates
from wuzi.store.event_log import EventLog
from wuzi.store.games import GameStore
from wuzi.store.notices import GameNotice
from wuzi.store.tournaments.values import Board, Tournament, result_of_game


@dataclass(kw_only=True)
class GameResults:
    states: TournamentStates
    games: GameStore
    log: EventLog

    async def handle(self, notice: GameNotice) -> None:
        place, result = board_of(notice.game.origin), notice.game.result
        if place is None or result is None:
            return
        absent = () if result.counts else await self._absent(notice.game.id)

        def act(edit: Edit) -> None:
            board = edit.tournament.rounds[place.round - 1][place.board - 1]
            if notice.kind == "voided":
                _void(edit, board)
            elif board.outcome is None or (result.counts and _was_cut_short(board)):
                _record(edit, board, result, absent)
                if notice.game.voided:  # its notice may have come first
                    _void(edit, edit.tournament.rounds[place.round - 1][place.board - 1])

        await self.states.change(place.id, act, notice=notice)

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
