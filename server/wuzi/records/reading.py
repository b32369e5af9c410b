"""Tells a file's format from its content, and reads it."""

from collections.abc import Iterator
from typing import BinaryIO

from wuzi.records.errors import RecordError
from wuzi.records.hints import Hints
from wuzi.records.limits import MAX_BYTES
from wuzi.records.record import Record
from wuzi.records.results import judged
from wuzi.records.sgf import reader as sgf
from wuzi.records.source import pieces
from wuzi.records.text import decode
from wuzi.rules import Rule


def read(
    source: bytes | BinaryIO,
    *,
    size: int | None = None,
    rule: Rule | None = None,
    rows_from_top: bool = False,
    max_bytes: int = MAX_BYTES,
) -> Iterator[Record]:
    for game in sgf.read(decode(b"".join(pieces(source, max_bytes))), Hints(size, rule, rows_from_top)):
        if isinstance(game, RecordError):
            raise game
        yield judged(game)
