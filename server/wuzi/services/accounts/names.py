"""What a user may be called."""

import secrets
import unicodedata

from wuzi.protocol.errors import Rejection
from wuzi.store.users import LONGEST_TYPED_NAME, name_key

MIN_LENGTH, MAX_LENGTH = 2, 32
_GUEST_PREFIX, COMPUTER_PREFIX = "Guest-", "Computer-"
_PUNCTUATION = "_-.·"
# Unicode files these under letters and marks, but they draw nothing, so they could forge a name.
_INVISIBLE = ("FILLER", "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT")


def clean_name(name: str) -> str:
    """The name as it will be shown, or a rejection that says what is wrong with it."""
    name = unicodedata.normalize("NFKC", name.strip()[:LONGEST_TYPED_NAME])
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH:
        raise Rejection("invalid_name", f"A name has from {MIN_LENGTH} to {MAX_LENGTH} characters.")
    if not name[0].isalnum() or not all(map(_is_allowed, name)):
        raise Rejection(
            "invalid_name", "A name has letters, digits and _ - . only, and starts with a letter or digit."
        )
    for prefix in _GUEST_PREFIX, COMPUTER_PREFIX, "Deleted-":
        if name_key(name).startswith(name_key(prefix)):
            raise Rejection("name_taken", f"Names that start with {prefix} are reserved.")
    return name


def guest_name() -> str:
    """Without the look-alikes 0, O, 1, I and L, since a friend may have to type it."""
    return _GUEST_PREFIX + "".join(secrets.choice("23456789ABCDEFGHJKMNPQRSTUVWXYZ") for _ in range(6))


def deleted_name(user_id: int) -> str:
    return f"Deleted-{user_id}"


def _is_allowed(character: str) -> bool:
    if any(word in unicodedata.name(character, "") for word in _INVISIBLE):
        return False
    category = unicodedata.category(character)
    return category[0] == "L" or category in ("Mn", "Mc", "Nd", "Nl") or character in _PUNCTUATION
