"""What a person may do who plays alone, on both seats or against the computer."""

from dataclasses import replace

from wuzi.rules import moves
from wuzi.rules.clocks import clocks_at
from wuzi.rules.commands import ChangeSides, Move, Redo
from wuzi.rules.events import Event, Moved, SidesChanged
from wuzi.rules.game import Game, apply
from wuzi.rules.refusal import Refusal
from wuzi.rules.turns import check_version

MAX_SIDE_CHANGES = 1000


def can_redo(game: Game) -> bool:
    return game.solo and game.result is None and bool(game.redoable)


def can_change_sides(game: Game) -> bool:
    return game.solo and game.result is None and not game.steps and game.side_changes < MAX_SIDE_CHANGES


def redo(game: Game, command: Redo, now: int) -> tuple[Event, ...]:
    check_version(game, command.version)
    if not can_redo(game):
        raise Refusal("nothing_to_redo", "Redo follows an undo, against the computer or on one device.")
    events = list[Event]()
    for point in game.redoable[-1]:
        # These moves stood before without ending the game, so each gives one event.
        (moved,) = moves.play(game, game.to_move, Move(game.version, point), now, 0)
        assert isinstance(moved, Moved)
        events.append(replace(moved, redone=True))
        game = apply(game, events[-1])
    return tuple(events)


def change_sides(game: Game, command: ChangeSides, now: int) -> Event:
    check_version(game, command.version)
    if not can_change_sides(game):
        raise Refusal(
            "sides_are_fixed",
            f"Sides change only in a solo game, after its opening, at most {MAX_SIDE_CHANGES} times.",
        )
    return SidesChanged(at=now, clocks=clocks_at(game, now))
