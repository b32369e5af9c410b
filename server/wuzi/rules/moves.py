"""What the seat to move may do, and what comes of it."""

from dataclasses import dataclass
from typing import Literal

from wuzi.rules import clocks
from wuzi.rules.board import Board, Color
from wuzi.rules.commands import Move
from wuzi.rules.events import Ended, Event, Moved, Reason, Result, Seat
from wuzi.rules.fives import has_room_for_five, winning_line
from wuzi.rules.fouls import Foul, foul_at, foul_points
from wuzi.rules.game import Game
from wuzi.rules.point import Point
from wuzi.rules.refusal import Refusal, RefusalCode

MOVES_BEFORE_A_PASS = 3

_FOUL_CODES: dict[Foul, RefusalCode] = {
    Foul.OVERLINE: "foul_overline",
    Foul.DOUBLE_FOUR: "foul_double_four",
    Foul.DOUBLE_THREE: "foul_double_three",
}


@dataclass(frozen=True, slots=True)
class Next:
    """Who acts, with which color, and how. A null `zone` is the whole board."""

    seat: Seat
    color: Color
    actions: tuple[Literal["move", "pass"], ...]
    zone: None
    forbidden: tuple[Point, ...]


def next_turn(game: Game) -> Next | None:
    if game.result is not None:
        return None
    color = game.color_of(game.to_move)
    forbidden = foul_points(game.board, color) if game.settings.rule.has_fouls(color) else ()
    actions: tuple[Literal["move", "pass"], ...] = ("move", "pass") if _may_pass(game) else ("move",)
    return Next(game.to_move, color, actions, None, tuple(forbidden))


def is_resent(game: Game, seat: Seat | None, move: Move) -> bool:
    """Whether this very move is already on the board."""
    return move.version < game.version and any(
        (ply.version, ply.seat, ply.point) == (move.version, seat, move.point) for ply in game.plies
    )


def play(game: Game, seat: Seat, move: Move, now: int, lag: int) -> tuple[Event, ...]:
    if move.version != game.version:
        raise Refusal(
            "stale_version", f"That move was for version {move.version}; the game is at {game.version}."
        )
    if seat != game.to_move:
        raise Refusal("not_your_turn", "It is your opponent's turn.")

    color, rule = game.color_of(seat), game.settings.rule
    line: tuple[Point, ...] = ()
    draw: Reason | None
    if move.point is None:
        _check_pass(game)
        draw = "passes" if game.plies[-1].point is None else None
    else:
        board = game.board.place(move.point, color)
        if rule.has_fouls(color) and (foul := foul_at(game.board, move.point, color)):
            raise Refusal(_FOUL_CODES[foul], f"{move.point} is a foul for {color.title()}: {foul}.")
        line = winning_line(board, move.point, color, rule)
        draw = _dead_end(game, board)

    times, quota = clocks.after_move(game, now, lag)
    moved = Moved(at=now, seat=seat, color=color, point=move.point, clocks=times, lag_quota=quota)
    if line:
        return moved, Ended(at=now, result=Result(seat, "five"), clocks=times, line=line)
    if draw:
        return moved, Ended(at=now, result=Result(None, draw), clocks=times)
    return (moved,)


def _may_pass(game: Game) -> bool:
    return game.settings.rule.allows_pass and len(game.plies) >= MOVES_BEFORE_A_PASS


def _check_pass(game: Game) -> None:
    if not _may_pass(game):
        raise Refusal(
            "pass_not_allowed", f"Only Renju has passes, and not in the first {MOVES_BEFORE_A_PASS} moves."
        )


def _dead_end(game: Game, board: Board) -> Reason | None:
    if not board.empty_bits:
        return "full_board"
    rule = game.settings.rule
    if has_room_for_five(board, Color.BLACK, rule) or has_room_for_five(board, Color.WHITE, rule):
        return None
    return "no_five_possible"
