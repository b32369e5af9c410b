"""A list's text as rows of cells."""

import csv
import io
import re
from typing import NamedTuple

from wuzi.protocol.clubs import MAX_PUPILS, ListSeparator
from wuzi.services.clubs.class_list.cells import is_name
from wuzi.services.clubs.class_list.columns import Row, is_header
from wuzi.services.clubs.class_list.problems import Unreadable

_SEPARATORS: dict[ListSeparator, str] = {"tab": "\t", "comma": ",", "semicolon": ";"}
_DECLARED = re.compile(r'"?sep=([,;\t])"?[,;\t ]*(\r\n?|\n)', re.IGNORECASE)
_SPACE_AFTER_QUOTE = re.compile(r'" +(?=[,;\t\r\n]|$)')
# What a Chinese input method types.
_FULL_WIDTH = str.maketrans("，；", ",;")
# What pads a file, or is copied along from a web page without being seen.
_UNSEEN = dict.fromkeys(map(ord, "\x00\x1a\u200b\u200e\u200f\u2060\ufeff"))
# Titles, and the header.
_ABOVE_THE_PUPILS = 10
# Longer than any name, so that a cell which is cut is refused all the same.
_LONGEST_CELL, _MOST_COLUMNS = 300, 100


class Table(NamedTuple):
    """`rows` are those that are not blank. `separator` is None if nothing needs one."""

    rows: list[Row]
    separator: ListSeparator | None
    is_doubtful: bool = False

    @property
    def header(self) -> Row | None:
        """The widest, since a title may have one of the same words."""
        headers = filter(is_header, self.rows[:_ABOVE_THE_PUPILS])
        return max(headers, key=lambda row: len(row.cells), default=None)


def read_table(text: str, separator: ListSeparator | None) -> Table:
    text = text.translate(_UNSEEN)
    if declared := _DECLARED.match(text):
        text = text[declared.end() :]
        separator = separator or next(name for name, mark in _SEPARATORS.items() if mark == declared[1])
    if not any(mark in text for mark in _SEPARATORS.values()):
        text = text.translate(_FULL_WIDTH)
    text = _SPACE_AFTER_QUOTE.sub('"', text)
    tried = [separator] if separator else [name for name, mark in _SEPARATORS.items() if mark in text]
    if not tried:
        return Table(_rows(text, "\t"), None)
    tables, failures = [], []
    for name in tried:
        try:
            tables.append(Table(_rows(text, _SEPARATORS[name]), name))
        except Unreadable as failure:
            failures.append(failure)
    # The right separator gets furthest. A wrong one stumbles over the first quoted cell.
    if failures and not any(_fit(table) > (False, 0) for table in tables):
        raise max(failures, key=lambda failure: failure.problem.values.get("row", 0))
    best, *others = sorted(tables, key=_fit, reverse=True)
    rivals = [other for other in others if _fit(other) == _fit(best) and other.rows != best.rows]
    return best._replace(is_doubtful=bool(rivals))


def _fit(table: Table) -> tuple[bool, int]:
    """Whether it has a header of several cells, and how many of its rows have a cell that is a name."""
    header = table.header
    return bool(header and header.cells[1:]), sum(any(map(is_name, row.cells[:3])) for row in table.rows)


def _rows(text: str, mark: str) -> list[Row]:
    rows, number = list[Row](), 0
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=mark, skipinitialspace=True, strict=True)
    try:
        for number, raw in enumerate(reader, 1):
            cells = [cell.strip()[:_LONGEST_CELL] for cell in raw[:_MOST_COLUMNS]]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(Row(number, cells))
            if len(rows) > MAX_PUPILS + _ABOVE_THE_PUPILS:
                raise Unreadable("too_many_rows", most=MAX_PUPILS)
    except csv.Error:
        raise Unreadable("bad_quotes", row=number + 1) from None
    # A table need not begin in the sheet's first column.
    margin = min((next(at for at, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    return [Row(row.number, row.cells[margin:]) for row in rows]
