"""From a round's pairings to its boards and their games."""

from collections.abc import Sequence
from dataclasses import replace

from wuzi.players.levels import level_near
from wuzi.rules import Policy, Rating, Seat
from wuzi.services.computer.opponents import ComputerOpponents
from wuzi.services.play.origins import board_origin
from wuzi.services.play.starter import NewGame
from wuzi.store.db.rows import User, new_id
from wuzi.store.tournaments.values import Board, Pairing, Tournament


def boards_for(
    tournament: Tournament, pairings: Sequence[Pairing], computers: ComputerOpponents, ahead: int = 0
) -> list[Board]:
    """A bye has its result at once, and so has a round robin's board whose player has left.

    They are for the next round, or for one that is `ahead` of that.
    """
    plan, active, fixed = tournament.plan, set(tournament.active_ids()), set(tournament.head.fixed)
    boards = []
    for number, pairing in enumerate(pairings, 1):
        first, second = pairing.players
        board = Board(
            round=tournament.head.round + 1 + ahead,
            number=number,
            players=pairing.players,
            fixed=pairing in fixed,
        )
        if second is None and plan.computer and computers.levels and first in active:
            board = _against_the_computer(tournament, board, computers)
        elif second is None:
            board = replace(board, scores=(int(plan.format == "swiss"), 0), outcome="bye")
        elif not active.issuperset(pairing.players):
            board = replace(board, scores=(int(first in active), int(second in active)), outcome="forfeit")
        else:
            board = replace(board, over_the_board=plan.over_the_board or pairing.over_the_board)
        boards.append(board)
    return boards


def with_game(board: Board) -> Board:
    return board if board.outcome or board.over_the_board else replace(board, game=new_id())


def games_for(tournament: Tournament, boards: Sequence[Board], computers: ComputerOpponents) -> list[NewGame]:
    def user(id: int) -> User:
        return computers.users.get(id) or tournament.entrants[id].user

    plan = tournament.plan
    policy = Policy(
        may_abort=False,
        may_undo=plan.undo,
        first_move_wait=1000 * plan.wait,
        may_rematch=False,
        may_use_engine=False,
        must_attend=True,
    )
    return [
        NewGame(
            id=board.game,
            users=(user(board.players[0]), user(board.players[1])),
            settings=plan.settings if board.computer is None else replace(plan.settings, rated=False),
            origin=board_origin(tournament.head.id, board.round, board.number),
            policy=policy,
            opening=plan.opening_in(board.round),
        )
        for board in boards
        if board.game and board.players[1]
    ]


def _against_the_computer(tournament: Tournament, board: Board, computers: ComputerOpponents) -> Board:
    """The player opens, unless they have opened more games than not."""
    player = board.players[0]
    rating = tournament.entrants[player].rating or Rating().rating
    computer = computers.at_level(tournament.plan.computer_level or level_near(rating)).id
    seats = [old.players.index(player) for old in tournament.boards() if old.game and player in old.players]
    seat: Seat = 0 if seats.count(0) > seats.count(1) else 1
    return replace(board, players=(player, computer) if seat else (computer, player), computer=seat)
