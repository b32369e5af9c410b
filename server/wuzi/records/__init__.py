"""Game records, in and out of files. docs/records.md describes the formats.

>>> (record,) = read(b"(;GM[4]SZ[15];B[hh];W[ig])")
>>> record.moves
['h8', 'i9']

The names exported here are public. The modules that they come from are internal.
"""

from wuzi.records.checking import check
from wuzi.records.errors import RecordError, RecordErrorCode
from wuzi.records.game_log import record_of
from wuzi.records.phrases import Phrase
from wuzi.records.reading import read
from wuzi.records.record import Choice, Label, Node, Note, NoteCode, Property, Record, Winner
from wuzi.records.size_limits import MAX_BYTES
from wuzi.records.writing import FORMATS, FileType, Format, write

__all__ = [
    "FORMATS",
    "MAX_BYTES",
    "Choice",
    "FileType",
    "Format",
    "Label",
    "Node",
    "Note",
    "NoteCode",
    "Phrase",
    "Property",
    "Record",
    "RecordError",
    "RecordErrorCode",
    "Winner",
    "check",
    "read",
    "record_of",
    "write",
]
