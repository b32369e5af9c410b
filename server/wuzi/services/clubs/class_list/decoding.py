"""A list's bytes as text."""

import codecs
from typing import NamedTuple

import chardet

from wuzi.services.clubs.class_list.problems import Unreadable

# What spreadsheets save: Unicode, and the code pages of Windows.
_LIKELY = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp932", "cp949", "cp874", *(f"cp{page}" for page in range(1250, 1259))),
)
_KNOWN = {*_LIKELY, "gbk", "gb2312", "big5", "cp950", "shift_jis", "euc_kr", "iso8859-1", "mac-roman"}
# A few short names are little to go by. A guess with this share of the best one's confidence is a rival.
_RIVAL = 0.5


class Decoded(NamedTuple):
    text: str
    encoding: str
    is_doubtful: bool = False


def decode(data: bytes, encoding: str | None) -> Decoded:
    if encoding:
        return _decoded(data, _known(encoding))
    guesses = chardet.detect_all(data, ignore_threshold=True, compat_names=False, include_encodings=_LIKELY)
    if guesses[0]["encoding"] is None:
        raise Unreadable("not_text")
    enough = _RIVAL * guesses[0]["confidence"]
    best, *rivals = (
        _decoded(data, it["encoding"] or "utf-8") for it in guesses if it["confidence"] >= enough
    )
    return best._replace(is_doubtful=any(rival.text != best.text for rival in rivals))


def _decoded(data: bytes, encoding: str) -> Decoded:
    return Decoded(data.decode(encoding, "replace").lstrip("\ufeff").rstrip("\x00\x1a"), encoding)


def _known(encoding: str) -> str:
    try:
        if (name := codecs.lookup(encoding).name) in _KNOWN:
            return name
    except (LookupError, ValueError):
        pass
    raise Unreadable("unknown_encoding")
