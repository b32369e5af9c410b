"""Hashing passwords. It is slow on purpose, so a server does it in a thread."""

import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from wuzi.protocol.errors import Rejection

MIN_LENGTH, MAX_LENGTH = 8, 256
# Another keyboard may send a letter as up to four characters. Normalizing thousands of marks is slow.
_LONGEST_TYPED = 4 * MAX_LENGTH
# OWASP's Argon2id minimum. The library's default takes five times as long.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19_456, parallelism=1)


def check_password(password: str) -> None:
    if not MIN_LENGTH <= len(password) <= MAX_LENGTH:
        raise Rejection("invalid_password", f"A password has from {MIN_LENGTH} to {MAX_LENGTH} characters.")


def hash_password(password: str) -> str:
    return _HASHER.hash(_as_bytes(password))


def is_password(password_hash: str | None, password: str) -> bool:
    if len(password) > _LONGEST_TYPED:
        return False
    try:
        return _HASHER.verify(password_hash or "", _as_bytes(password))
    except (InvalidHashError, VerificationError):
        return False


def _as_bytes(password: str) -> bytes:
    """Normalized, so that a password typed on another keyboard or input method still matches."""
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
