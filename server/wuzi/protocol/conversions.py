"""The bodies of the routes for game files. These run in a worker process, which loads no service."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from wuzi import records
from wuzi.protocol.errors import Rejection, explain
from wuzi.records import Format, Record, RecordError
from wuzi.rules import Event, Rule

MAX_GAMES = 10_000
MAX_JSON_BYTES = 64 * 2**20

_RECORD = TypeAdapter(Record)


def file_to_json(
    content: bytes, *, size: int | None, rule: Rule | None, rows_from_top: bool, max_bytes: int
) -> bytes:
    """A file's games, as the JSON of `Records`. Only one game at a time is held as a tree."""
    games, length = list[bytes](), 0
    with _rejecting():
        for game in records.read(
            content, size=size, rule=rule, rows_from_top=rows_from_top, max_bytes=max_bytes
        ):
            games.append(_as_json(game))
            length += len(games[-1])
            if len(games) > MAX_GAMES:
                raise _too_large(f"have {MAX_GAMES:,} games")
            if length > MAX_JSON_BYTES:
                raise _too_large(f"come to {MAX_JSON_BYTES // 2**20} MB of JSON")
    return _as_records(games)


def json_to_file(record: bytes, format: Format) -> bytes:
    """A file, from the JSON of a `Record`."""
    with _rejecting():
        return records.write(_RECORD.validate_json(record), format).encode()


def log_to_file(
    events: Sequence[Event], names: tuple[str, str], format: Format | Literal["json"], event: str = ""
) -> bytes:
    """A game played here. `json` gives what `file_to_json` would."""
    record = records.record_of(events, names, event=event)
    with _rejecting():
        return _as_records([_as_json(record)]) if format == "json" else records.write(record, format).encode()


def _as_json(record: Record) -> bytes:
    return _RECORD.dump_json(record, exclude_defaults=True)


def _as_records(games: list[bytes]) -> bytes:
    return b'{"games":[%b]}' % b",".join(games)


def _too_large(limit: str) -> Rejection:
    return Rejection("record_too_large", f"A file may {limit} here. Use wuzi convert.")


@contextmanager
def _rejecting() -> Iterator[None]:
    try:
        yield
    except RecordError as error:
        raise Rejection(error.code, str(error), phrases=error.phrases) from None
    except ValidationError as invalid:
        raise explain(invalid.errors(include_url=False, include_input=False)) from None
