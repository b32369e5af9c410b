"""What passes, pickled, between a runner and its worker."""

from dataclasses import dataclass, field
from typing import Literal

from wuzi.engine.terms import Probe, Stop
from wuzi.players import Turn

READY = "ready"
HURRY = "hurry"


@dataclass(frozen=True, slots=True)
class Question:
    """Call a method of the player with that name. The answer is whatever it returns."""

    player: str
    method: Literal["play", "place", "act", "accepts_draw"]
    turn: Turn

    @property
    def stop(self) -> Stop:
        return self.turn.stop


@dataclass(frozen=True, slots=True)
class Study:
    """The answer is an `Analysis`, and whether it was hurried."""

    probe: Probe
    stop: Stop = field(default_factory=Stop)
