"""Move lists as people type or paste them, such as `h8i9h10` or `1. h8 i9 2. h10 1-0`."""

from wuzi.records.formats.move_list.reader import read
from wuzi.records.formats.move_list.writer import write

__all__ = ["read", "write"]
