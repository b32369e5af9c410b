"""What leaving a slow tournament does to the games that wait for the player."""

from dataclasses import dataclass, replace

from wuzi.rules import Seat
from wuzi.services.play.cache import GameCache
from wuzi.services.tournaments.edit import Edit
from wuzi.services.tournaments.game_sweep import GameSweep
from wuzi.services.tournaments.snapshot import Snapshot
from wuzi.services.tournaments.states import TournamentStates
from wuzi.store.tournaments.values import Board, Tournament, forfeited_by


@dataclass(kw_only=True)
class Forfeits:
    states: TournamentStates
    games: GameCache
    sweep: GameSweep

    async def after_leaving(self, snapshot: Snapshot) -> Snapshot:
        """Whoever has left forfeits the games that they have not moved in, so that nobody waits for days.

        The others go on, or leaving would save a rating. After a crash here, the deadlines do the same.
        """
        tournament, id = snapshot.tournament, snapshot.tournament.head.id
        if not tournament.plan.is_slow:
            return snapshot
        has_acted = {
            board.game: (await self.games.current(board.game)).game.has_acted
            for board in tournament.boards()
            if board.game and board.outcome is None and _seats_left(tournament, board)
        }

        def act(edit: Edit) -> None:
            for board in edit.tournament.boards():
                if board.outcome is None and (acted := has_acted.get(board.game or "")):
                    absent = tuple(seat for seat in _seats_left(edit.tournament, board) if not acted[seat])
                    if absent:
                        edit.put_board(replace(board, scores=forfeited_by(absent), outcome="forfeit"))

        changed = await self.states.change(id, act)
        await self.sweep.call_off_closed(id)
        return changed


def _seats_left(tournament: Tournament, board: Board) -> list[Seat]:
    return [seat for seat, id in board.entrants if tournament.entrants[id].status != "active"]
