"""Opening stones that an organizer has prescribed.

They are ordinary events at the start of the log, and not a set-up position. So the game can be rated, its
opening rule goes on from them, and whatever reads a log or a game's moves finds them.
"""

from collections.abc import Sequence
from dataclasses import replace

from wuzi.rules.commands import ChooseColor, Command, Move
from wuzi.rules.events import Event, Started
from wuzi.rules.game import apply, start
from wuzi.rules.point import Point
from wuzi.rules.referee import decide
from wuzi.rules.refusal import Refusal
from wuzi.rules.turns import actions


def prescribed_start(started: Started, stones: Sequence[Point]) -> tuple[Started, list[Event]]:
    """A game's first event, and those that place `stones`. Any chance to swap among them is passed over."""
    game, events = start(started), list[Event]()

    def carry_out(command: Command) -> None:
        nonlocal game
        for event in decide(game, game.to_move, command, started.at):
            events.append(event)
            game = replace(apply(game, event), has_acted=(False, False))  # so no clock runs

    for number, point in enumerate(stones, 1):
        if "move" not in actions(game) and "choose_color" in actions(game):
            carry_out(ChooseColor(game.version, game.color_of(game.to_move)))
        if "move" not in actions(game):
            raise Refusal("wrong_action", f"Stone {number} follows a choice that is the players' to make.")
        carry_out(Move(game.version, point))
        if game.result is not None:
            raise Refusal("position_is_over", f"Stone {number} ends the game.")
    return replace(started, policy=replace(started.policy, prescribed_turns=len(events))), events
