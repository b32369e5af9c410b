"""Entry codes: short enough to copy from a blackboard, with no characters that look alike."""

import secrets
import unicodedata

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


def is_code(typed: str, code: str) -> bool:
    """Case, character width, spaces and hyphens do not matter."""
    plain = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
    return secrets.compare_digest(plain.encode(), code.encode())
