"""Messages as a WebSocket carries them. A server masks nothing, so the same bytes serve every socket."""

from typing import NewType

# Any number of whole text frames.
Framed = NewType("Framed", bytes)


def framed(*messages: bytes) -> Framed:
    return Framed(b"".join([_head(len(message)) + message for message in messages]))


def _head(size: int) -> bytes:
    """RFC 6455, section 5.2."""
    if size < 126:
        return b"\x81" + size.to_bytes(1)
    return b"\x81\x7e" + size.to_bytes(2) if size < 1 << 16 else b"\x81\x7f" + size.to_bytes(8)
