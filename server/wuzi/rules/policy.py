"""What the organizer of a game allows. The players agree on `Settings`, and have no say in this."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Policy:
    """`first_move_wait` is the milliseconds that each player of a timed game has for their first move."""

    may_abort: bool = True
    may_undo: bool = True
    first_move_wait: int = 30_000

    def __post_init__(self) -> None:
        if self.first_move_wait <= 0:
            raise ValueError("first_move_wait must be positive.")
