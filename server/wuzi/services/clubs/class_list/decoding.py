"""A list's bytes as text."""

import codecs
from typing import NamedTuple

import chardet

from wuzi.services.clubs.class_list.problems import Unreadable

# What spreadsheets save: Unicode, and the code pages of Windows. A few names seldom tell the others apart.
_TRUSTED = "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "big5hkscs"
_LIKELY = *_TRUSTED, "cp932", "cp949", "cp874", *(f"cp{page}" for page in range(1250, 1259))
_KNOWN = {*_LIKELY, "gbk", "gb2312", "big5", "cp950", "shift_jis", "euc_kr", "iso8859-1", "mac-roman"}


class Decoded(NamedTuple):
    text: str
    encoding: str
    is_doubtful: bool


def decode(data: bytes, given: str | None) -> Decoded:
    if given:
        encoding: str | None = _known(given)
    else:
        encoding = chardet.detect(data, compat_names=False, include_encodings=_LIKELY)["encoding"]
    if encoding is None:
        raise Unreadable("not_text")
    return Decoded(data.decode(encoding, "replace"), encoding, not given and encoding not in _TRUSTED)


def _known(encoding: str) -> str:
    try:
        if (name := codecs.lookup(encoding).name) in _KNOWN:
            return name
    except (LookupError, ValueError):
        pass
    raise Unreadable("unknown_encoding")
