"""Stones, passes and foul claims, and what comes of them."""

from wuzi.rules import clocks, openings
from wuzi.rules.board import Board, Color
from wuzi.rules.commands import ClaimFoul, Move
from wuzi.rules.events import ClaimFailed, Ended, Event, Moved, Reason, Result, Seat, other, with_seat
from wuzi.rules.fives import has_room_for_five, winning_line
from wuzi.rules.fouls import Foul, foul_at
from wuzi.rules.game import Game, following_seat
from wuzi.rules.point import Point
from wuzi.rules.refusal import Refusal, RefusalCode
from wuzi.rules.turns import check_turn

WRONG_CLAIM_PENALTY = 30_000

_FOUL_CODES: dict[Foul, RefusalCode] = {
    Foul.OVERLINE: "foul_overline",
    Foul.DOUBLE_FOUR: "foul_double_four",
    Foul.DOUBLE_THREE: "foul_double_three",
}


def is_resent(game: Game, seat: Seat | None, move: Move) -> bool:
    """Whether this very move is already on the board."""
    return 0 <= move.version < game.version and any(
        (ply.version, ply.seat, ply.point) == (move.version, seat, move.point) for ply in game.plies
    )


def play(game: Game, seat: Seat, move: Move, now: int, lag: int) -> tuple[Event, ...]:
    check_turn(game, seat, move.version, "pass" if move.point is None else "move")
    line: tuple[Point, ...] = ()
    if move.point is None:
        result = Result(None, "passes") if game.plies and game.plies[-1].point is None else None
    else:
        result, line = _judge(game, move.point)
    times, quota = clocks.after_action(game, now, lag, hands_over=following_seat(game, "move") != seat)
    moved = Moved(at=now, seat=seat, color=game.stone_color, point=move.point, clocks=times, lag_quota=quota)
    return (moved, Ended(at=now, result=result, clocks=times, line=line)) if result else (moved,)


def claim(game: Game, seat: Seat, command: ClaimFoul, now: int) -> tuple[Event, ...]:
    check_turn(game, seat, command.version, "claim_foul")
    last, times = game.plies[-1], clocks.clocks_at(game, now)
    if last.point and foul_at(game.board.remove(last.point), last.point, last.color):
        return (Ended(at=now, result=Result(seat, "foul"), clocks=times),)
    if times is None:
        return (ClaimFailed(at=now, seat=seat, penalty=0),)
    failed = ClaimFailed(at=now, seat=seat, penalty=min(times[seat], WRONG_CLAIM_PENALTY))
    if times[seat] > WRONG_CLAIM_PENALTY:
        return (failed,)
    return failed, Ended(at=now, result=Result(other(seat), "timeout"), clocks=with_seat(times, seat, 0))


def _judge(game: Game, point: Point) -> tuple[Result | None, tuple[Point, ...]]:
    """How a stone on `point` ends the game, if it does, and its winning line."""
    seat, color, settings = game.to_move, game.stone_color, game.settings
    board = game.board.place(point, color)
    zone = openings.choices(game.steps)["move"][0].zone if game.steps else None
    if zone and not zone.holds(point, board.size):
        raise Refusal("outside_zone", f"Stone {len(game.plies) + 1} must go {zone}.")
    if line := winning_line(board, point, color, settings.rule):
        return Result(seat, "five"), line

    foul = foul_at(game.board, point, color) if settings.rule.has_fouls(color) else None
    if foul and settings.fouls == "refuse":
        raise Refusal(_FOUL_CODES[foul], f"{point} is a foul for {color.title()}: {foul}.")
    draw = _dead_end(game, board)
    # A foul that would draw on the spot leaves no time to claim it.
    if foul and (settings.fouls == "lose" or draw):
        return Result(other(seat), "foul"), ()
    return (Result(None, draw) if draw else None), ()


def _dead_end(game: Game, board: Board) -> Reason | None:
    if not board.empty_bits:
        return "full_board"
    rule = game.settings.rule
    if has_room_for_five(board, Color.BLACK, rule) or has_room_for_five(board, Color.WHITE, rule):
        return None
    return "no_five_possible"
