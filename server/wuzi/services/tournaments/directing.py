"""What a director does to a tournament as a whole, and to a board's result."""

from dataclasses import dataclass, replace

from wuzi.protocol.errors import Rejection
from wuzi.protocol.tournaments import MAX_MESSAGE, BoardResult
from wuzi.services.accounts.user_text import tidy
from wuzi.services.node.limits import Limits
from wuzi.services.social.chat import Chat
from wuzi.services.tournaments.edit import Edit, check_unfinished, round_of
from wuzi.services.tournaments.game_sweep import GameSweep
from wuzi.services.tournaments.progress import finish
from wuzi.services.tournaments.snapshot import Snapshot
from wuzi.services.tournaments.states import Act, TournamentStates
from wuzi.store.db.rows import User
from wuzi.store.tournaments.values import Board, Outcome


@dataclass(kw_only=True)
class Directing:
    states: TournamentStates
    sweep: GameSweep
    chat: Chat
    limits: Limits

    async def set_paused(self, user: User, id: str, paused: bool) -> Snapshot:
        """While it is paused no round starts by itself. Games that have started go on."""

        def act(edit: Edit) -> None:
            check_unfinished(edit.tournament)
            if paused and edit.head.plan.is_slow and edit.head.round:
                raise Rejection(
                    "tournament_started", "All its games have started, so there is no round to hold."
                )
            if edit.head.paused != paused:
                edit.set(paused=paused)
                edit.note("paused" if paused else "resumed")

        return await self._direct(user, id, act)

    async def end(self, user: User, id: str) -> Snapshot:
        """The standings become final as they are, and games that still run are called off."""

        def act(edit: Edit) -> None:
            check_unfinished(edit.tournament)
            for board in edit.tournament.current_boards():
                _check_not_own_rated_game(edit, board, user)
            finish(edit)
            edit.note("ended")

        ended = await self._direct(user, id, act)
        await self.sweep.call_off_closed(id)
        return ended

    async def set_result(self, user: User, id: str, round: int, number: int, result: BoardResult) -> Snapshot:
        """Of any board, also after the end. A game that still runs is called off, and ratings stay."""

        def act(edit: Edit) -> None:
            boards = round_of(edit.tournament, round)
            if not 1 <= number <= len(boards):
                raise Rejection("board_not_found", f"Round {round} has boards 1 to {len(boards)}.")
            old = boards[number - 1]
            _check_not_own_rated_game(edit, old, user)
            board = replace(old, scores=result.scores, outcome=_outcome(old, result), corrected=True)
            if board != old:
                edit.put_board(board)
                edit.note_board("result_set", board, scores=board.scores, previous=old.scores)
            if old.outcome == "forfeit" and board.outcome == "played" and round == edit.head.round:
                _excuse(edit, board)

        changed = await self._direct(user, id, act)
        await self.sweep.call_off_closed(id)
        return changed

    async def post_message(self, user: User, id: str, text: str) -> Snapshot:
        await self.chat.check_not_muted(user)

        def act(edit: Edit) -> None:
            if not (message := tidy(text)):
                raise Rejection("invalid_chat", f"A message has from 1 to {MAX_MESSAGE} characters.")
            edit.note("message", text=message)
            if edit.head.status != "finished":
                edit.call("message", edit.tournament.active_ids())

        return await self._direct(user, id, act)

    async def _direct(self, user: User, id: str, act: Act) -> Snapshot:
        self.limits.tournament_acts.take(user.id)
        return await self.states.change(id, act, by=user)


def _check_not_own_rated_game(edit: Edit, board: Board, user: User) -> None:
    """Calling it off would save the director from a loss."""
    is_running = board.game and board.outcome is None
    if is_running and edit.head.plan.settings.rated and any(id == user.id for _, id in board.entrants):
        raise Rejection("own_game_running", "Finish your own rated game first.")


def _outcome(board: Board, result: BoardResult) -> Outcome:
    if board.players[1] is None:
        if result.scores[1]:
            raise Rejection("invalid_result", "A bye has no second player to score.")
        return "bye"
    if sum(result.scores) > 1:
        raise Rejection("invalid_result", "A board has one point to give.")
    if result.forfeit:
        return "forfeit"
    return "played" if any(result.scores) else "void"


def _excuse(edit: Edit, board: Board) -> None:
    """They were not missing after all, but playing on a real board."""
    for _, user_id in board.entrants:
        if edit.tournament.entrants[user_id].status == "paused":
            edit.set_status(user_id, "active")
            edit.call("added", [user_id])
