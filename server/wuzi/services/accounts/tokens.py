"""The secrets that sign users in. Only their hashes are stored."""

import hashlib
import secrets

from wuzi.store.users import Token


def new_token(now: int, seconds: int) -> tuple[str, Token]:
    """A secret, and what is stored of it. It never starts with a hyphen, which would look like a flag."""
    secret = f"wz{secrets.token_urlsafe(32)}"
    return secret, Token(hash_token(secret), now, now + seconds * 1000)


def hash_token(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
