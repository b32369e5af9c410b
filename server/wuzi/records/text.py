"""Lines of text, and text that is safe to put in a file or on a terminal."""

import re

NumberedLines = list[tuple[int, str]]

# Controls, overrides of the writing direction, and what XML or UTF-8 cannot hold.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")
_LINE_END = re.compile(r"\r\r?\n?")


def with_newlines(text: str) -> str:
    return _LINE_END.sub("\n", text)


def paragraphs(text: str) -> str:
    return _UNSAFE.sub(" ", with_newlines(text)).strip()


def one_line(text: str) -> str:
    return paragraphs(text).replace("\n", " ")


def filled_lines(text: str) -> NumberedLines:
    """The lines that are not blank, trimmed, each with its number."""
    return [(number, line) for number, raw in enumerate(text.split("\n"), 1) if (line := raw.strip())]


class LineCounter:
    """Line numbers for offsets that mostly grow, so that a long collection is counted only once."""

    def __init__(self, text: str) -> None:
        self._text, self._offset, self._line = text, 0, 1

    def at(self, offset: int) -> int:
        self._line += self._text.count("\n", self._offset, offset)
        self._line -= self._text.count("\n", offset, self._offset)
        self._offset = offset
        return self._line
