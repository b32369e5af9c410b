"""The formats that Wuzi writes."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from wuzi.records.checking import check
from wuzi.records.errors import RecordError
from wuzi.records.formats import c5, move_list, piskvork, sgf, svg
from wuzi.records.progress import Progress, unwatched
from wuzi.records.record import CompactNodes, Record

Format = Literal["sgf", "psq", "c5", "moves", "svg"]


class FileType(NamedTuple):
    """`holds_many` says that outputs can be joined into one file."""

    suffix: str
    media_type: str
    holds_many: bool


FORMATS: dict[Format, FileType] = {
    "sgf": FileType(".sgf", "application/x-go-sgf", holds_many=True),
    "psq": FileType(".psq", "text/plain", holds_many=False),
    "c5": FileType(".txt", "text/plain", holds_many=True),
    "moves": FileType(".txt", "text/plain", holds_many=True),
    "svg": FileType(".svg", "image/svg+xml", holds_many=False),
}
_WRITERS: dict[Format, Callable[[Record], str]] = {
    "sgf": sgf.write,
    "psq": piskvork.write,
    "c5": c5.write,
    "moves": move_list.write,
    "svg": svg.write,
}


def write(record: Record, format: Format) -> str:
    """The text of a file, to be saved as UTF-8. Only SGF keeps more than the main line.

    Raises RecordError if the record is not sound, or if the format cannot hold its main line.
    """
    return "".join(write_in_parts(record, format))


def write_in_parts(record: Record, format: Format, progress: Progress = unwatched) -> Iterable[str]:
    """As `write`, but a large tree's text is made as it is taken."""
    if format not in _WRITERS:
        raise RecordError("cannot_write", f"The formats that can be written are {', '.join(FORMATS)}.")
    check(record)
    if format != "sgf" or not isinstance(record.nodes, CompactNodes):
        return [_WRITERS[format](record)]
    # Imported here, so that no program loads NumPy until it meets a large tree.
    from wuzi.records.formats.sgf.large_writer import write_large

    return write_large(record, progress)
