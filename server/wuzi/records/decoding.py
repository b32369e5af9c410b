"""Bytes into text, in the encoding that the user names, that the file declares, or that chardet guesses."""

import codecs
import re
from itertools import islice
from typing import NamedTuple

import chardet

from wuzi.records.errors import RecordError, quoted
from wuzi.records.phrases import phrase
from wuzi.records.record import Note, note
from wuzi.records.text import with_newlines

_UNICODE = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"
# The code pages of countries where the game is played. EUC-JP and Thai are left out, because short Chinese
# text is often taken for them.
_CODE_PAGES = (
    *("gb18030", "big5hkscs", "cp932", "cp949"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1257", "iso8859-2", "koi8-r"),
)
# Python's codecs also include some that are no encodings of text, such as zlib and punycode.
_TEXT_CODECS = re.compile(r"utf-[^7]|ascii|cp\d|iso\d|koi8|gb|big5|shift_jis|euc_|mac-|tis-")
# Files that go by these names hold the characters that Windows added to them.
_SUPERSETS = {
    "ascii": "utf-8",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "big5hkscs",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "iso8859-1": "cp1252",
}
_DECLARATION = re.compile(
    rb"""(?:(?<![A-Z])CA\s*\[\s*|<\?xml[^>]{1,99}encoding\s*=\s*["'])([\w-]{1,40})""", re.I
)
_DECLARATION_BYTES = 4096
# Words from their first byte beyond ASCII on. The second byte of a character may be a letter, ] or \.
_WORDS = re.compile(rb"[\x80-\xff][0-~\x80-\xff]?+(?:[ A-Za-z]|[\x80-\xff][0-~\x80-\xff]?+)*+")
_SAMPLED_WORDS = 4000
# The place before the ] that ends an SGF value. After a backslash it counts only if a whole move follows.
_VALUE_END = re.compile(
    rb"""(?<=[\x80-\xff])
    (?: (?=\][\s;()]*+(?:[A-Z]{1,9}\[|\[[a-z]{2}[]:]|\Z))
      | \\{1,2}(?=\][\s()]*+;\s*+[BW]\[[a-z]{0,2}\]) )""",
    re.VERBOSE,
)
_GUARD = re.compile(r"(\\\\)|\\?\0(?=\])")
# DOS and some transfers leave these at a file's end.
_PADDING = "\x00\x1a"


class Encoding(NamedTuple):
    """A name that `bytes.decode` takes, and the note that a guess needs."""

    name: str
    notes: tuple[Note, ...] = ()


def checked_encoding(name: str) -> str:
    """Python's name for an encoding that the user named."""
    if codec := _codec(name):
        return codec
    raise RecordError("unknown_format", phrase("no_such_encoding", text=quoted(name)))


def encoding_for(data: bytes, named: str | None = None, declared: str | None = None) -> Encoding:
    """The user's word comes first. Unicode comes before the file's word, since it shows in the bytes."""
    if named:
        return Encoding(named)
    allowed = "ascii", *_UNICODE, *_CODE_PAGES
    found = chardet.detect(_sample(data), compat_names=False, include_encodings=allowed)["encoding"]
    if found in _UNICODE:
        return Encoding(str(found))
    if declared or found not in _CODE_PAGES:
        return Encoding(declared or "utf-8")
    # Released clients refuse a note with a new code, so the phrase tells this one from the others.
    return Encoding(str(found), (note("text_skipped", phrase("encoding_guessed", encoding=found)),))


def encoding_of_file(data: bytes, named: str | None = None) -> Encoding:
    """As `encoding_for`, with what SGF's `CA` or XML's first line declares."""
    match = _DECLARATION.search(data, 0, _DECLARATION_BYTES)
    declared = match and _codec(match[1].decode())
    # Programs write UTF-8 there whatever they save, so that says nothing.
    return encoding_for(data, named, None if declared in _UNICODE else declared)


def decode(data: bytes, encoding: str) -> str:
    """The text, with every line ending a newline."""
    text = data.decode(encoding, "replace") if encoding in _UNICODE else _from_code_page(data, encoding)
    return with_newlines(text).lstrip("\ufeff").rstrip(_PADDING)


def _from_code_page(data: bytes, encoding: str) -> str:
    """A wrong encoding may garble an SGF comment, but must not make it swallow the move after it.

    Half a character could take the ] for its other half, or be read as a backslash that escapes it.
    So a NUL, which is half of no character, stands before the ] while the text is decoded.
    """
    text = _VALUE_END.sub(b"\\g<0>\0", data).decode(encoding, "replace")
    return _GUARD.sub(r"\1", text)


def _codec(name: str) -> str | None:
    try:
        codec = codecs.lookup(name).name
    except (LookupError, ValueError):
        return None
    return _SUPERSETS.get(codec, codec) if _TEXT_CODECS.match(codec) else None


def _sample(data: bytes) -> bytes:
    """The words without the moves. chardet scores only the first 16 KB, and would take moves for English."""
    data = data.rstrip(_PADDING.encode())
    if b"\0" in data:  # UTF-16 and UTF-32 cannot be cut into words before they are decoded
        return data
    words = list[bytes]()
    for match in islice(_WORDS.finditer(data), _SAMPLED_WORDS):
        before = data[match.start() - 1 : match.start()]
        words.append(before + match[0] if before.isalpha() else match[0])
    return b" ".join(words) or data
