"""The bodies of the routes for game files. These run in a worker process, which loads no service."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from wuzi import records
from wuzi.protocol.errors import Rejection, explain
from wuzi.puzzles.collection import Found, problems_in
from wuzi.records import FORMATS, Format, Record, RecordError
from wuzi.records.errors import too_large
from wuzi.records.phrases import phrase
from wuzi.rules import Event, Rule

MAX_GAMES = 10_000
MAX_JSON_BYTES = 64 * 2**20

_RECORD = TypeAdapter(Record)
_RECORDS = TypeAdapter(dict[Literal["games"], list[Record]])
_IS_COLLECTION = re.compile(rb'\s*\{\s*"games"')


def file_to_json(
    content: bytes,
    *,
    size: int | None,
    rule: Rule | None,
    rows_from_top: bool,
    max_bytes: int,
    encoding: str | None = None,
) -> bytes:
    """A file's games, as the JSON of `Records`. Only one game at a time is held as a tree."""
    games, length = list[bytes](), 0
    with rejecting():
        for game in records.read(
            content,
            size=size,
            rule=rule,
            rows_from_top=rows_from_top,
            max_bytes=max_bytes,
            encoding=encoding,
            large=False,
        ):
            games.append(_as_json(game))
            length += len(games[-1])
            if len(games) > MAX_GAMES:
                raise too_large(phrase("limit_games", most=MAX_GAMES))
            if length > MAX_JSON_BYTES:
                raise too_large(phrase("limit_json", most=MAX_JSON_BYTES // 2**20))
    return _as_records(games)


def file_to_problems(
    content: bytes, *, rule: Rule, skip: int, most: int, max_bytes: int
) -> tuple[list[Found], int]:
    with rejecting():
        return problems_in(content, rule=rule, skip=skip, most=most, max_bytes=max_bytes)


def json_to_file(body: bytes, format: Format) -> bytes:
    """A file, from the JSON of one `Record` or of `Records`."""
    with rejecting():
        is_collection = _IS_COLLECTION.match(body)
        games = _RECORDS.validate_json(body)["games"] if is_collection else [_RECORD.validate_json(body)]
        if len(games) > 1 and not FORMATS[format].holds_many:
            raise RecordError("cannot_write", f"{format} holds one game, but there are {len(games):,}.")
        return b"".join(records.write(game, format).encode() for game in games)


def log_to_file(
    events: Sequence[Event], names: tuple[str, str], format: Format | Literal["json"], event: str = ""
) -> bytes:
    """A game played here. `json` gives what `file_to_json` would."""
    record = records.record_of(events, names, event=event)
    with rejecting():
        return _as_records([_as_json(record)]) if format == "json" else records.write(record, format).encode()


def _as_json(record: Record) -> bytes:
    return _RECORD.dump_json(record, exclude_defaults=True)


def _as_records(games: list[bytes]) -> bytes:
    return b'{"games":[%b]}' % b",".join(games)


@contextmanager
def rejecting() -> Iterator[None]:
    try:
        yield
    except RecordError as error:
        raise Rejection(error.code, str(error), phrases=error.phrases) from None
    except ValidationError as invalid:
        raise explain(invalid.errors(include_url=False, include_input=False)) from None
