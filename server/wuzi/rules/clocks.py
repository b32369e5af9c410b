"""Everything in a game that runs out: the clocks, and the countdowns for not starting and for leaving."""

from typing import Literal, NamedTuple

from wuzi.rules import lag
from wuzi.rules.events import SEATS, Clocks, Ended, Result, Seat, other, with_seat
from wuzi.rules.game import Game
from wuzi.rules.settings import DaysPerMove

AWAY_LIMIT = 60_000
AWAY_LIMIT_IN_FAST_GAMES = 30_000
FAST_GAME_SECONDS = 180
# Players who vanish this close together were probably cut off by the same fault.
LEFT_TOGETHER = 10_000


class Countdown(NamedTuple):
    ends_at: int
    kind: Literal["first_move", "away"]
    seat: Seat


def running_clock(game: Game) -> Seat | None:
    is_running = game.clocks and game.clocks_run and game.result is None and not game.is_held
    return game.to_move if is_running else None


def clocks_at(game: Game, now: int) -> Clocks | None:
    if game.clocks is None or not game.clocks_run or game.result is not None:
        return game.clocks
    return with_seat(game.clocks, game.to_move, max(0, game.clocks[game.to_move] - game.time_used(now)))


def after_action(game: Game, now: int, measured_lag: int, *, hands_over: bool) -> tuple[Clocks | None, int]:
    """The clocks, and the mover's lag quota, once it has acted. Only handing over earns the increment."""
    seat, control = game.to_move, game.settings.clock
    quota = game.lag_quotas[seat]
    if control is None or game.clocks is None or not game.clocks_run:
        return game.clocks, quota
    elapsed = game.time_used(now)
    if isinstance(control, DaysPerMove):
        left = control.initial * 1000 if hands_over else game.clocks[seat] - elapsed
        return with_seat(game.clocks, seat, left), quota
    refunded = min(elapsed, lag.refund(quota, measured_lag))
    left = game.clocks[seat] - elapsed + refunded + (control.increment * 1000 if hands_over else 0)
    return with_seat(game.clocks, seat, left), lag.quota_after_move(control, quota, refunded)


def has_countdowns(game: Game) -> bool:
    """Only a live game between two people, or one that must be attended, ends for waiting or leaving."""
    return game.result is None and game.is_live and (game.policy.must_attend or not game.solo)


def countdowns(game: Game) -> list[Countdown]:
    is_going_on = game.away_since == (None, None) and game.has_acted == (True, True)
    if is_going_on or not has_countdowns(game):
        return []
    found = [
        Countdown(since + limit, "away", seat)
        for seat, since in zip(SEATS, game.away_since, strict=True)
        if since is not None and (limit := _away_limit(game, seat))
    ]
    awaits_first_move = not game.under_way or (game.policy.must_attend and not game.has_acted[game.to_move])
    if awaits_first_move and not game.is_held:
        found.append(Countdown(game.turn_began + game.policy.first_move_wait, "first_move", game.to_move))
    return found


def deadline(game: Game) -> int | None:
    """When the game will end by itself if nobody acts."""
    return _first_to_run_out(game, lag.MAX_REFUND)[0]


def expiry(game: Game, now: int, mover_lag: int) -> Ended | None:
    """The end of a game that has run out of time. The flag allows for a move that is `mover_lag` late."""
    at, countdown = _first_to_run_out(game, mover_lag)
    if at is None or at > now:
        return None
    late = countdown.seat if countdown else game.to_move
    if game.policy.must_attend and not game.has_acted[late]:
        absent = tuple(seat for seat in SEATS if seat == late or _is_missing_too(game, seat, now))
        return Ended(at=now, result=Result(None, "aborted"), clocks=clocks_at(game, now), absent=absent)
    result = _result_of(game, countdown)
    aborted_by = late if result.reason == "aborted" else None
    return Ended(at=now, result=result, clocks=clocks_at(game, now), aborted_by=aborted_by)


def _away_limit(game: Game, seat: Seat) -> int | None:
    if game.policy.must_attend and not game.has_acted[seat]:
        return game.policy.first_move_wait
    is_opponent_missing = not game.has_acted[other(seat)] and game.away_since[other(seat)] is not None
    if game.policy.must_attend and (not game.under_way or is_opponent_missing):
        return None  # they have come, and it is the opponent who is awaited
    is_fast = game.settings.clock is not None and game.settings.clock.initial < FAST_GAME_SECONDS
    return AWAY_LIMIT_IN_FAST_GAMES if is_fast else AWAY_LIMIT


def _is_missing_too(game: Game, seat: Seat, now: int) -> bool:
    """A player who waited, and looked away just before the end, is not missing."""
    since = game.away_since[seat]
    return not game.has_acted[seat] and since is not None and now - since >= game.policy.first_move_wait // 3


def _first_to_run_out(game: Game, mover_lag: int) -> tuple[int | None, Countdown | None]:
    """When something runs out, and which countdown that is. With none, it is the running clock."""
    at, first, seat = None, None, running_clock(game)
    if seat is not None and game.clocks is not None:
        at = game.turn_began + game.clocks[seat] + lag.refund(game.lag_quotas[seat], mover_lag)
    for countdown in reversed(countdowns(game)):
        if at is None or countdown.ends_at <= at:
            at, first = countdown.ends_at, countdown
    return at, first


def _result_of(game: Game, countdown: Countdown | None) -> Result:
    if not game.under_way and (countdown or not game.policy.must_attend):
        return Result(None, "aborted")
    if countdown is None:
        return Result(other(game.to_move), "timeout")
    first, second = game.away_since
    if first is not None and second is not None and abs(first - second) <= LEFT_TOGETHER:
        return Result(None, "abandoned")
    return Result(other(countdown.seat), "left")
