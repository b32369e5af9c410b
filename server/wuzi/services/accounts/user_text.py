"""Text that one person writes and others see."""

import re
import unicodedata

# Overrides and embeddings of the writing direction, obsolete controls, and what UTF-8 cannot hold.
# Joiners, variation selectors, the tags of flags and the two direction marks are real text, and stay.
_REMOVED = re.compile("[\u202a-\u202e\u2066-\u206f\ufeff\ufff9-\ufffb\ufffe\uffff\ud800-\udfff]")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")
# These draw nothing, though Unicode files them under letters and symbols, or keeps them for later.
_BLANKS = re.compile("[ \u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufff8\U0001d159\U000e0000-\U000e0fff]")
# Accents that go on a letter of any script, each above or below the last.
_ACCENTS = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]")
_WITHOUT_WIDTH = "Mn", "Me", "Cf"

# On one letter. A Tibetan stack has up to 8 marks, the flag of Scotland 6 tags, and Greek up to 3 accents.
MAX_MARKS, MAX_ACCENTS, MAX_REPEATS = 10, 4, 2


def tidy(text: str) -> str:
    """One line that cannot turn round or cover the text near it. It is empty if it would show nothing."""
    text = " ".join(_CONTROLS.sub(" ", _REMOVED.sub("", text)).split())
    kept, marks, shows = list[str](), "", False
    for character in text:
        if unicodedata.category(character) not in _WITHOUT_WIDTH:
            marks, shows = "", shows or not _BLANKS.match(character)
        elif _has_room(marks, character):
            marks += character
        else:
            continue
        kept.append(character)
    return "".join(kept) if shows else ""


def _has_room(marks: str, mark: str) -> bool:
    if len(marks) == MAX_MARKS or marks.count(mark) == MAX_REPEATS:
        return False
    return not _ACCENTS.match(mark) or len(_ACCENTS.findall(marks)) < MAX_ACCENTS
