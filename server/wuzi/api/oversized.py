"""A socket message that is too large is refused unparsed. Only its two ends are kept, to find its id."""

import json
import re

from wuzi.protocol.requests import RequestId

_END = 1024
_ID = re.compile(r'"id"\s*:\s*(-?[1-9][0-9]{0,18}|0|"[^"\\\x00-\x1f]{0,100}")\s*[,}]')


def shortened(message: bytes, max_bytes: int) -> bytes:
    """Still longer than `max_bytes`, and valid UTF-8."""
    return (message[:max_bytes] + message[-_END:]).decode(errors="replace").encode()


def oversized_id(text: str) -> RequestId | None:
    found = _ID.search(text)
    id: RequestId | None = json.loads(found[1]) if found else None
    return id
