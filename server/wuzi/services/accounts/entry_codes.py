"""Entry codes: short enough to copy from a blackboard, with no characters that look alike."""

import secrets
import unicodedata

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


def read_code(typed: str) -> str:
    """Case, character width, spaces and hyphens do not matter."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()


def is_code(typed: str, code: str) -> bool:
    return secrets.compare_digest(read_code(typed).encode(), code.encode())
