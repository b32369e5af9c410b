"""Where an opening stands in a position, so that a game from there can go on with its next step."""

from dataclasses import dataclass, replace

from wuzi.rules.board import Board, Color
from wuzi.rules.openings import STEPS, OpeningAction, Steps, choices
from wuzi.rules.point import Point
from wuzi.rules.refusal import Refusal
from wuzi.rules.setup import Decision, Setup

# How many fifth moves are proposed if the position is past the declaration and does not give it.
_USUAL_COUNT = 2


@dataclass(frozen=True, slots=True)
class Progress:
    """`steps` are what is left, and `steps_at` what was left as each stone was placed.

    `acted` is the color held by whoever took the last step.
    """

    steps: Steps = ()
    steps_at: tuple[Steps, ...] = ()
    acted: Color = Color.BLACK
    declared: int | None = None
    proposals: tuple[Point, ...] = ()

    @property
    def to_act(self) -> Color:
        """The color held by whoever takes the next step."""
        holder = Color.WHITE if len(self.steps_at) % 2 else Color.BLACK
        return {"holder": holder, "same": self.acted, "other": self.acted.opponent}[self.steps[0].by]


def progress(setup: Setup) -> Progress:
    """Files and variations leave decisions out, so any that must have come before a stone counts as made.

    Set-up stones and passes are part of no opening, and end it.
    """
    if setup.opening is None or setup.black or setup.white or setup.first is not Color.BLACK:
        return Progress()
    state = Progress(STEPS[setup.opening.name])
    for stones in range(len(setup.moves) + 1):
        for decision in setup.opening.decisions:
            if decision.after == stones:
                state = _decide(state, decision)
        if stones == len(setup.moves) or not state.steps:
            break
        if setup.moves[stones] == "pass":
            return Progress()
        state = _place(state)
    return state


def check(setup: Setup, board: Board) -> None:
    """Refuses decisions that the game could not go on from."""
    for decision in setup.opening.decisions if setup.opening else ():
        Board.of(board.size, black=decision.points)
    for point in progress(setup).proposals:
        board.place(point, setup.to_move)


def _take(state: Progress, action: OpeningAction) -> Progress:
    declared = state.declared or (_USUAL_COUNT if action == "declare" else None)
    return replace(state, steps=choices(state.steps)[action][1:], acted=state.to_act, declared=declared)


def _skip_to(state: Progress, *actions: OpeningAction) -> Progress:
    """Takes the decisions that come before one of `actions`, and stops at a stone."""
    while state.steps and choices(state.steps).keys().isdisjoint((*actions, "move", "select")):
        state = _take(state, state.steps[0].action)
    return state


def _place(state: Progress) -> Progress:
    state = _skip_to(state)
    if not state.steps:
        return state
    after = _take(state, "move" if "move" in choices(state.steps) else "select")
    return replace(after, steps_at=(*state.steps_at, state.steps), proposals=())


def _decide(state: Progress, decision: Decision) -> Progress:
    """A decision that the opening has no place for is ignored."""
    action: OpeningAction = "choose_color" if decision.color else "propose" if decision.points else "declare"
    ready = _skip_to(state, action)
    if action not in choices(ready.steps):
        return state
    if action == "declare" and not 1 <= (decision.count or 0) <= (most := ready.steps[0].number or 0):
        raise Refusal("wrong_count", f"Declare from 1 to {most} fifth moves.")
    return replace(
        _take(replace(ready, declared=decision.count or ready.declared), action), proposals=decision.points
    )
