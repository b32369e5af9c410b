"""The one place where commands become events."""

from typing import assert_never

from wuzi.rules import choices, clocks, moves, offers, solo
from wuzi.rules.commands import (
    Abort,
    Answer,
    CallOff,
    ChangeSides,
    ChooseColor,
    ClaimFoul,
    Command,
    Declare,
    Move,
    Offer,
    Presence,
    Propose,
    Redo,
    Resign,
    Resume,
    Select,
    Tick,
)
from wuzi.rules.events import Ended, Event, Left, Result, Resumed, Returned, Seat, other
from wuzi.rules.game import Game
from wuzi.rules.lag import MAX_REFUND
from wuzi.rules.refusal import Refusal


def decide(game: Game, seat: Seat | None, command: Command, now: int, *, lag: int = 0) -> tuple[Event, ...]:
    """The events that `command` causes at the time `now`, or a `Refusal`.

    `seat` is None for `Tick`, `Resume` and `CallOff`, and `lag` is the round trip to its player. No events
    means that there is nothing to do, as for a move sent twice. A command that comes after time has run
    out is not carried out: its only event is the end of the game.
    """
    if isinstance(command, Move) and moves.is_resent(game, seat, command):
        return ()
    if game.result is not None:
        if isinstance(command, Tick | Resume | Presence):
            return ()
        raise Refusal("game_over", "The game is over.")
    if isinstance(command, Resume):
        return _resume(game, command, now)
    if isinstance(command, CallOff):
        return (Ended(at=now, result=Result(None, "aborted"), clocks=clocks.clocks_at(game, now)),)

    from_mover = seat == game.to_move and not isinstance(command, Presence)
    if ended := clocks.expiry(game, now, lag if from_mover else MAX_REFUND):
        return (ended,)
    if isinstance(command, Tick):
        return ()
    if seat is None:
        raise TypeError(f"{command} needs a seat.")

    match command:
        case Move():
            return moves.play(game, seat, command, now, lag)
        case ChooseColor() | Declare() | Propose() | Select():
            return (choices.choose(game, seat, command, now, lag),)
        case ClaimFoul():
            return moves.claim(game, seat, command, now)
        case Redo():
            return solo.redo(game, command, now)
        case ChangeSides():
            return (solo.change_sides(game, command, now),)
        case Offer(kind):
            return (offers.offer(game, seat, kind, now),)
        case Answer(kind, accept):
            return (offers.answer(game, seat, kind, accept, now),)
        case Resign():
            result = Result(other(seat), "resignation")
            return (Ended(at=now, result=result, clocks=clocks.clocks_at(game, now)),)
        case Abort():
            if not game.policy.may_abort:
                raise Refusal("too_late_to_abort", "This game cannot be aborted. Play it, or resign.")
            if not game.can_abort:
                raise Refusal("too_late_to_abort", "The game is under way. Resign, or offer a draw.")
            return (Ended(at=now, result=Result(None, "aborted"), clocks=game.clocks, aborted_by=seat),)
        case Presence(present):
            return _note_presence(game, seat, present, now)
        case _:
            assert_never(command)


def _note_presence(game: Game, seat: Seat, present: bool, now: int) -> tuple[Event, ...]:
    was_present = game.away_since[seat] is None
    is_news = not was_present if present else was_present and clocks.has_countdowns(game)
    if not is_news and game.awaited_since[seat] is None:
        return ()
    return (Returned(at=now, seat=seat) if present else Left(at=now, seat=seat),)


def _resume(game: Game, command: Resume, now: int) -> tuple[Event, ...]:
    if clocks.deadline(game) is None and not game.is_held:
        return ()
    # Every event proves that the server was running at its time.
    gap = max(0, now - max(command.since, game.updated_at))
    return (Resumed(at=now, refund=gap if game.clocks_run else 0, awaited=command.awaited),)
