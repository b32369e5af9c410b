"""A file's bytes in chunks: decompressed, and never more than a limit."""

import gzip
import io
import zlib
from collections.abc import Iterator
from typing import BinaryIO

from wuzi.records.errors import damaged, too_large
from wuzi.records.phrases import phrase

CHUNK_BYTES = 1 << 18
_GZIP = b"\x1f\x8b\x08"


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def read(self, size: int = -1) -> bytes:
        return self._head.read(size) or self._rest.read(size)


def chunks(source: bytes | BinaryIO, max_bytes: int) -> Iterator[bytes]:
    """Every chunk but the last is `CHUNK_BYTES` bytes long."""
    raw = io.BytesIO(source) if isinstance(source, bytes | bytearray | memoryview) else source
    head = _fill(raw, 32)
    rewound = _Rewound(head, raw)
    # A .pos file of 31 moves can begin like gzip. Unlike a gzip header, it never repeats a byte.
    is_gzip = head.startswith(_GZIP) and len(set(head[1:])) < 31
    stream = gzip.GzipFile(fileobj=rewound, mode="rb") if is_gzip else rewound
    total = 0
    try:
        while chunk := _fill(stream, CHUNK_BYTES):
            total += len(chunk)
            if total > max_bytes:
                raise too_large(phrase("limit_file", bytes=max_bytes))
            yield chunk
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise damaged(phrase("bad_gzip")) from error


def _fill(stream: BinaryIO | gzip.GzipFile | _Rewound, size: int) -> bytes:
    data = bytearray()
    while len(data) < size and (more := stream.read(size - len(data))):
        data += more
    return bytes(data)
