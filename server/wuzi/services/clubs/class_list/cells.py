"""One cell as a name, or as a real name."""

import re
import unicodedata

from wuzi.protocol.errors import Rejection
from wuzi.services.accounts.names import MAX_LENGTH, MIN_LENGTH, clean_name
from wuzi.services.accounts.user_text import tidy

# Spreadsheets are made to keep 007 as text by writing '007 or ="007". No name starts like either.
_AS_TEXT = re.compile('\'(.+)|="(.+)"')


def typed_name(cell: str) -> str:
    match = _AS_TEXT.fullmatch(cell)
    return unicodedata.normalize("NFKC", match[1] or match[2] if match else cell)


def name_fault(cell: str) -> str | None:
    """The key of the problem that it has as a name."""
    if not (name := typed_name(cell)):
        return "no_name"
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH:
        return "name_length"
    try:
        clean_name(name)
    except Rejection as rejection:
        return "name_reserved" if rejection.code == "name_taken" else "name_characters"
    return None


def is_name(cell: str) -> bool:
    return name_fault(cell) is None


def clean_real_name(text: str) -> str:
    return unicodedata.normalize("NFC", tidy(text))
