"""The rules of Gomoku and Renju, as a pure state machine with no I/O and no time source.

>>> game = start(Started(at=0, settings=Settings(), solo=False))
>>> for event in decide(game, 0, Move(game.version, Point.parse("h8")), now=1000):
...     game = apply(game, event)
>>> game.moves, game.to_move
(['h8'], 1)

The names exported here are public. The modules that they come from are internal.
"""

from wuzi.rules.board import Board, Color
from wuzi.rules.clocks import clocks_at, countdowns, deadline, running_clock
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
from wuzi.rules.events import (
    SEATS,
    ClaimFailed,
    Clocks,
    ColorChosen,
    Declared,
    Declined,
    Ended,
    Event,
    Left,
    Moved,
    Offered,
    OfferKind,
    Proposed,
    Reason,
    Result,
    Resumed,
    Returned,
    Seat,
    Selected,
    SidesChanged,
    Started,
    Undone,
    other,
)
from wuzi.rules.fives import winning_line
from wuzi.rules.fouls import Foul, foul_at, foul_points
from wuzi.rules.game import Game, apply, replay, start
from wuzi.rules.glicko import Rating
from wuzi.rules.offers import plies_to_undo
from wuzi.rules.opening_names import opening_name
from wuzi.rules.openings import Opening
from wuzi.rules.point import Point
from wuzi.rules.policy import Policy
from wuzi.rules.referee import decide
from wuzi.rules.refusal import Refusal, RefusalCode
from wuzi.rules.rule import Rule
from wuzi.rules.settings import DaysPerMove, Pace, Settings, TimeControl
from wuzi.rules.setup import Setup, Verdict, verdict
from wuzi.rules.solo import can_change_sides, can_redo
from wuzi.rules.symmetry import distinct_points
from wuzi.rules.turns import Next, next_turn

__all__ = [
    "SEATS",
    "Abort",
    "Answer",
    "Board",
    "CallOff",
    "ChangeSides",
    "ChooseColor",
    "ClaimFailed",
    "ClaimFoul",
    "Clocks",
    "Color",
    "ColorChosen",
    "Command",
    "DaysPerMove",
    "Declare",
    "Declared",
    "Declined",
    "Ended",
    "Event",
    "Foul",
    "Game",
    "Left",
    "Move",
    "Moved",
    "Next",
    "Offer",
    "OfferKind",
    "Offered",
    "Opening",
    "Pace",
    "Point",
    "Policy",
    "Presence",
    "Propose",
    "Proposed",
    "Rating",
    "Reason",
    "Redo",
    "Refusal",
    "RefusalCode",
    "Resign",
    "Result",
    "Resume",
    "Resumed",
    "Returned",
    "Rule",
    "Seat",
    "Select",
    "Selected",
    "Settings",
    "Setup",
    "SidesChanged",
    "Started",
    "Tick",
    "TimeControl",
    "Undone",
    "Verdict",
    "apply",
    "can_change_sides",
    "can_redo",
    "clocks_at",
    "countdowns",
    "deadline",
    "decide",
    "distinct_points",
    "foul_at",
    "foul_points",
    "next_turn",
    "opening_name",
    "other",
    "plies_to_undo",
    "replay",
    "running_clock",
    "start",
    "verdict",
    "winning_line",
]
