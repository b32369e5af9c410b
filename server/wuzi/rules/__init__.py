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
from wuzi.rules.commands import Abort, Answer, Command, Move, Offer, Presence, Resign, Resume, Tick
from wuzi.rules.events import (
    SEATS,
    Clocks,
    Declined,
    Ended,
    Event,
    Left,
    Moved,
    Offered,
    OfferKind,
    Reason,
    Result,
    Resumed,
    Returned,
    Seat,
    Started,
    Undone,
    other,
)
from wuzi.rules.fives import winning_line
from wuzi.rules.fouls import Foul, foul_at, foul_points
from wuzi.rules.game import Game, apply, replay, start
from wuzi.rules.glicko import Rating
from wuzi.rules.moves import Next, next_turn
from wuzi.rules.offers import plies_to_undo
from wuzi.rules.point import Point
from wuzi.rules.referee import decide
from wuzi.rules.refusal import Refusal, RefusalCode
from wuzi.rules.settings import Rule, Settings, TimeControl

__all__ = [
    "SEATS",
    "Abort",
    "Answer",
    "Board",
    "Clocks",
    "Color",
    "Command",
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
    "Point",
    "Presence",
    "Rating",
    "Reason",
    "Refusal",
    "RefusalCode",
    "Resign",
    "Result",
    "Resume",
    "Resumed",
    "Returned",
    "Rule",
    "Seat",
    "Settings",
    "Started",
    "Tick",
    "TimeControl",
    "Undone",
    "apply",
    "clocks_at",
    "countdowns",
    "deadline",
    "decide",
    "foul_at",
    "foul_points",
    "next_turn",
    "other",
    "plies_to_undo",
    "replay",
    "running_clock",
    "start",
    "winning_line",
]
