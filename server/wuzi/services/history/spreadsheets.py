"""Tables as CSV that a spreadsheet opens as it was meant."""

import codecs
import csv
import io
import re
from collections.abc import Iterable

_MONTH_AND_NUMBER = re.compile(
    r"((jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*|.{1,2}月)[-. ]?\d[-.\d]*$", re.I
)


def csv_file(rows: Iterable[Iterable[object]]) -> bytes:
    """With a byte order mark, without which Excel reads UTF-8 as the system's code page."""
    return codecs.BOM_UTF8 + csv_rows(rows)


def csv_rows(rows: Iterable[Iterable[object]]) -> bytes:
    """More rows for the end of a `csv_file`."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def as_text(name: str) -> str:
    """Without an apostrophe, a spreadsheet reads 007 as 7, Mar-1 as a date and TRUE as a truth value."""
    is_plain = (
        name[:1].isalpha() and name.upper() not in ("TRUE", "FALSE") and not _MONTH_AND_NUMBER.match(name)
    )
    return name if is_plain or not name else f"'{name}"
