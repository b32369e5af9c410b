"""Counting the memory that half-sent requests and unread answers hold, for each address and in all."""

from collections import Counter

from wuzi.protocol.errors import Rejection

# Seconds. Room comes when a transfer ends, so this is only a fair time to look again.
_RETRY = 5


class Buffers:
    def __init__(self, *, per_address: int, in_all: int) -> None:
        self._per_address, self._in_all = per_address, in_all
        self._by_address = Counter[str]()
        self.total = 0

    def check(self, address: str, own: int = 0) -> None:
        """Refuses if there is no room left. A transfer's `own` bytes never count against it."""
        if self._by_address[address] - own >= self._per_address:
            raise Rejection("rate_limited", "This address has too many large transfers under way.", _RETRY)
        if self.total - own >= self._in_all:
            raise Rejection("server_busy", "The server has too many large transfers under way.", _RETRY)

    def add(self, address: str, size: int) -> None:
        self.total += size
        self._by_address[address] += size
        if not self._by_address[address]:
            del self._by_address[address]


class Buffer:
    """What one transfer holds. Its size must be set to 0 in the end."""

    __slots__ = ("_address", "_buffers", "size")

    def __init__(self, buffers: Buffers, address: str) -> None:
        self._buffers, self._address = buffers, address
        self.size = 0

    def resize(self, size: int) -> None:
        """Refuses to grow when there is no room."""
        if size > self.size:
            self._buffers.check(self._address, self.size)
        if size != self.size:
            self._buffers.add(self._address, size - self.size)
            self.size = size
