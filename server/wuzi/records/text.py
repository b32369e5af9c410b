"""Bytes into text, and text that is safe to put in a file or on a terminal."""

import codecs
import re

NumberedLines = list[tuple[int, str]]

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# A declared encoding is believed only if it is one of these. Files that claim UTF-8 or GB2312 are wrong too
# often.
_DECLARED = re.compile(
    rb"""(?:CA\[|encoding=["'])(big5|shift[-_]jis|euc-(?:jp|kr)|koi8-r|windows-125[0-8]|iso-8859-[1-9])\b""",
    re.IGNORECASE,
)
_ACCENT = re.compile(rb"(?<![\x80-\xff])[A-Za-z][\xc0-\xff]")
_HAN = re.compile(rb"[\x80-\xff]{2}")
# Controls, overrides of the writing direction, and what XML or UTF-8 cannot hold.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")
_LINE_END = re.compile(r"\r\r?\n?")


def encoding_of(data: bytes, *, is_whole: bool = True) -> str:
    for mark, encoding in _BOMS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:4096:2], data[1:4096:2]
    for high, low, encoding in (odd, even, "utf-16-le"), (even, odd, "utf-16-be"):
        if high.count(0) > len(high) // 4 + 4 * low.count(0):
            return encoding
    return code_page_of(data, is_whole=is_whole)


def code_page_of(data: bytes, *, is_whole: bool = True) -> str:
    declared = _DECLARED.search(data, 0, 4096)
    # An accented letter and the ] after it are also one valid GBK character, which would swallow a move.
    is_western = _ACCENT.search(data, 0, 65536) and not _HAN.search(data, 0, 65536)
    for encoding in "utf-8", declared[1].decode() if declared else "", "cp1252" if is_western else "gb18030":
        try:
            codecs.getincrementaldecoder(encoding)().decode(data, is_whole)
        except (UnicodeError, LookupError):
            continue
        return encoding
    return "latin-1"


def decode(data: bytes, *, is_whole: bool = True) -> str:
    """The text, with every line ending a newline."""
    text = data.decode(encoding_of(data, is_whole=is_whole), "replace")
    return _LINE_END.sub("\n", text).lstrip("\ufeff").rstrip("\x00\x1a")


def paragraphs(text: str) -> str:
    return _UNSAFE.sub(" ", _LINE_END.sub("\n", text)).strip()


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
