"""What the caller of `read` says about a file, for when the file itself does not."""

from typing import NamedTuple

from wuzi.records.errors import RecordError
from wuzi.records.record import Note
from wuzi.rules import Rule
from wuzi.rules.settings import MAX_SIZE, MIN_SIZE

USUAL_SIZE = 15


class ReadOptions(NamedTuple):
    size: int | None = None
    rule: Rule | None = None
    rows_from_top: bool = False

    def size_or(self, guess: int = USUAL_SIZE) -> tuple[int, tuple[Note, ...]]:
        """The size for a file that states none, and the note that a guess needs."""
        if self.size:
            return self.size, ()
        return guess, (Note("size_assumed", f"The board's size is not stated. {guess}x{guess} was assumed."),)


def checked_size(width: int, height: int, line: int | None = None) -> int:
    """The size of a board, which is refused unless Wuzi can play on it."""
    if width != height or not MIN_SIZE <= width <= MAX_SIZE:
        raise RecordError(
            "other_game",
            f"The board is {width}x{height}. Wuzi's boards are square, with {MIN_SIZE} to {MAX_SIZE} lines.",
            line,
        )
    return width
