"""The one way in which reading or writing a record fails."""

from collections.abc import Callable
from typing import Literal, ParamSpec

from wuzi.records.phrases import Phrase, phrase
from wuzi.records.record import Record

P = ParamSpec("P")

RecordErrorCode = Literal[
    "unknown_format", "damaged_record", "other_game", "record_too_large", "cannot_write"
]


class RecordError(ValueError):
    """Its message gives the place and the `cause`. `game`, `line` and `move` count from 1."""

    def __init__(
        self, code: RecordErrorCode, cause: str | Phrase, line: int | None = None, move: int | None = None
    ) -> None:
        super().__init__(code, str(cause))
        self.code: RecordErrorCode = code
        self.cause, self.line, self.move = str(cause), line, move
        self.game: int | None = None
        self._said = (cause,) if isinstance(cause, Phrase) else tuple[Phrase, ...]()

    def advising(self, advice: Phrase) -> "RecordError":
        """Adds what the user can do about it."""
        self.cause += f" {advice}"
        self._said += (advice,)
        return self

    @property
    def phrases(self) -> tuple[Phrase, ...]:
        """The message as keys and values. A mistake that only a program can make has none."""
        return (*self._place(), *self._said) if self._said else ()

    def _place(self) -> tuple[Phrase, ...]:
        places = ("game", self.game), ("line", self.line), ("move", self.move)
        known = {name: number for name, number in places if number}
        return (phrase("place", **known),) if known else ()

    def __str__(self) -> str:
        return " ".join([*map(str, self._place()), self.cause])


def damaged(cause: str | Phrase, line: int | None = None, move: int | None = None) -> RecordError:
    return RecordError("damaged_record", cause, line, move)


def too_large(limit: Phrase, line: int | None = None) -> RecordError:
    return RecordError("record_too_large", limit, line)


def quoted(text: str) -> str:
    """A file's own words for a message: short, and with control characters escaped."""
    return repr(text if len(text) <= 30 else f"{text[:27]}...")


def record_or_error(
    read_game: Callable[P, Record], *args: P.args, **kwargs: P.kwargs
) -> Record | RecordError:
    """One game of a collection, or what is wrong with it, so that the games after it can still be read."""
    try:
        return read_game(*args, **kwargs)
    except RecordError as error:
        return error
