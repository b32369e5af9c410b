"""What passes, pickled, between a runner and its worker."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from wuzi.engine.terms import SearchRequest, Stop
from wuzi.players import Turn
from wuzi.rules import Rule

READY = "ready"
HURRY = "hurry"
# The worker answers this at once, with a `Failed` that says what the player is doing.
EXPLAIN = "explain"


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
class Analyze:
    """Run a search. The answer is an `Analysis`, and whether the search was interrupted."""

    request: SearchRequest
    stop: Stop = field(default_factory=Stop)


@dataclass(frozen=True, slots=True)
class Solve:
    """Call a function that uses the exact solver. The answer is a `SolveOutcome`."""

    call: Callable[[], object]
    stop: Stop = field(default_factory=Stop)


@dataclass(frozen=True, slots=True)
class SolveOutcome:
    """`value` is what was returned or raised."""

    kind: Literal["returned", "raised", "interrupted"]
    value: object = None


@dataclass(frozen=True, slots=True)
class Confinement:
    """For a user's bot: whether it runs in the folder that it lies in, and its most memory in MB."""

    own_folder: bool = False
    memory: int | None = None


@dataclass(frozen=True, slots=True)
class Prepare:
    """Make a new instance of that player, ready for a game. `size` is None if that is not known yet."""

    player: str
    seed: int | None
    rule: Rule
    size: int | None
    confinement: Confinement = Confinement()
    stop: Stop = field(default_factory=Stop)


@dataclass(frozen=True, slots=True)
class Task:
    """Call a function, for at most that much CPU time. The answer is a `TaskOutcome`.

    If it `reports`, it is given a function as `progress`. The numbers passed to that come before the answer.
    """

    call: Callable[..., object]
    seconds: float
    reports: bool = False


@dataclass(frozen=True, slots=True)
class TaskOutcome:
    """`value` is what was returned or raised, and `seconds` the CPU time that it took."""

    kind: Literal["returned", "raised", "out_of_time", "out_of_memory", "died"]
    value: object
    seconds: float


@dataclass(frozen=True, slots=True)
class Failed:
    """Sent in place of an answer, when the player could not give one."""

    cause: str
