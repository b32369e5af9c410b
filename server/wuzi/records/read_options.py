"""What the caller of `read` says about a file, for when the file itself does not."""

from typing import NamedTuple

from wuzi.records.errors import RecordError
from wuzi.records.phrases import phrase
from wuzi.records.progress import Progress, unwatched
from wuzi.records.record import Note, note
from wuzi.rules import Rule
from wuzi.rules.settings import MAX_SIZE, MIN_SIZE

USUAL_SIZE = 15


class ReadOptions(NamedTuple):
    size: int | None = None
    rule: Rule | None = None
    rows_from_top: bool = False
    encoding: str | None = None
    large: bool = True
    progress: Progress = unwatched

    def size_or(self, guess: int = USUAL_SIZE) -> tuple[int, tuple[Note, ...]]:
        """The size for a file that states none, and the note that a guess needs."""
        if self.size:
            return self.size, ()
        return guess, (note("size_assumed", phrase("size_assumed", size=guess)),)


def checked_size(width: int, height: int, line: int | None = None) -> int:
    """The size of a board, which is refused unless Wuzi can play on it."""
    if width != height or not MIN_SIZE <= width <= MAX_SIZE:
        cause = phrase("odd_board", width=width, height=height, least=MIN_SIZE, most=MAX_SIZE)
        raise RecordError("other_game", cause, line)
    return width
