"""What passes, pickled, between a runner and its worker."""

from dataclasses import dataclass
from typing import Literal

from wuzi.players import Turn

READY = "ready"
HURRY = "hurry"


@dataclass(frozen=True, slots=True)
class Question:
    """Call a method of the player with that name. The answer is whatever it returns."""

    player: str
    method: Literal["play", "place", "act", "accepts_draw"]
    turn: Turn
