"""RenLib's .lib: a tree of moves on a 15x15 board, depth first, with two bytes to a node."""

from wuzi.records.errors import RecordError
from wuzi.records.read_options import ReadOptions
from wuzi.records.record import Record

SIGNATURE = b"\xffRenLib\xff"

_HEADER_BYTES = 20
_CENTER = b"\x78"


def read(data: bytes, options: ReadOptions, start: int = _HEADER_BYTES) -> Record:
    # Imported here, so that no program loads NumPy until it meets a library.
    from wuzi.records.formats.renlib.reader import read_library

    return read_library(data, start, options)


def read_without_header(data: bytes, options: ReadOptions) -> Record | None:
    """The oldest libraries have no header, and begin with the center. Only a flawless tree counts as one."""
    if not data.startswith(_CENTER) or 0 not in data:
        return None
    try:
        record = read(data, options, start=0)
    except RecordError:
        return None
    return None if any(note.code == "variation_cut" for note in record.notes) else record
