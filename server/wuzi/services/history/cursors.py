"""Where the next page of a list begins, as a word that a client hands back."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from wuzi.protocol.errors import Rejection

T = TypeVar("T")

NUMBER, ID = r"([0-9]{1,14})", r"([A-Za-z0-9]{1,32})"


def next_cursor(found: Sequence[T], limit: int, key: Callable[[T], tuple[object, ...]]) -> str | None:
    """`found` has more rows than the page if another page follows."""
    return "_".join(map(str, key(found[limit - 1]))) if len(found) > limit else None


def read_cursor(cursor: str | None, *parts: str) -> tuple[str, ...]:
    if not cursor:
        return ()
    match = re.fullmatch("_".join(parts), cursor)
    if match is None:
        raise Rejection("invalid_request", "cursor: Pass the next_cursor of the previous page.")
    return match.groups()
