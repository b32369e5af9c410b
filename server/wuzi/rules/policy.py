"""What the organizer of a game allows. The players agree on `Settings`, and have no say in this."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Policy:
    """`first_move_wait` is the milliseconds that each player of a live game has for their first move.

    With `must_attend` the countdowns run in any game but a slow one, also against the computer. A
    player who never acts cannot lose it: it is aborted, and its end names them as absent. The first
    `prescribed_turns` are the organizer's, so they start no clock and cannot be undone.
    """

    may_abort: bool = True
    may_undo: bool = True
    first_move_wait: int = 30_000
    may_rematch: bool = True
    may_use_engine: bool = True
    must_attend: bool = False
    prescribed_turns: int = 0

    def __post_init__(self) -> None:
        if self.first_move_wait <= 0:
            raise ValueError("first_move_wait must be positive.")
