"""Which column holds what: by the header, or without one by what the cells could be."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from wuzi.protocol.clubs import ListColumns
from wuzi.services.clubs.class_list.cells import is_name
from wuzi.services.clubs.class_list.problems import Unreadable

# Headings, without case, spaces or punctuation. What `either` stands for depends on the other columns.
_HEADINGS = {
    "name": "username usernames login loginname account accountname nickname"
    " 用户名 用户名称 账号 帐号 账户 账户名 登录名 昵称 用戶名 帳號 暱稱",
    "real": "realname realnames fullname 真实姓名 真实名字 真名 实名 真實姓名",
    "either": "name names studentname pupilname 姓名 名字 名称 学生姓名 學生姓名",
    "given": "firstname givenname forename",
    "family": "lastname familyname surname",
}
_MEANINGS = {heading: meaning for meaning, headings in _HEADINGS.items() for heading in headings.split()}
_NUMBERED = re.compile(r"(?P<number>[0-9]+)(?:(?:[.)、）．]\s*$|\.(?=[^!-~])|[)、）．\s])\s*(?P<rest>.*))?")
# Unlike "Ada Lovelace", a real name in Chinese would also do as a public one.
_CHINESE_NAME = re.compile("[\u4e00-\u9fff]{2,4}")


class Row(NamedTuple):
    """`cells` are trimmed, and the last is not empty."""

    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Layout(NamedTuple):
    """Without a `name` column, names are made up. Several `real` columns are the parts of one name."""

    name: int | None
    real: tuple[int, ...]
    width: int
    is_doubtful: bool = False


def is_header(row: Row) -> bool:
    return any(_heading(cell) in _MEANINGS for cell in row.cells)


def by_header(header: Row, wanted: ListColumns | None) -> Layout:
    width, found = len(header.cells), dict[str, int]()
    for column, cell in enumerate(header.cells):
        if (meaning := _MEANINGS.get(_heading(cell))) and found.setdefault(meaning, column) != column:
            raise Unreadable("repeated_column", row=header.number)
    if wanted and "," in wanted:
        return _as_told(wanted)._replace(width=width)
    if "family" in found and "either" in found and not found.keys() & {"given", "real"}:
        found["given"] = found.pop("either")  # as in "name, surname"
    name, either = found.get("name"), found.get("either")
    parts = ["real"] if "real" in found else ["given", "family"]
    real = tuple(found[part] for part in parts if part in found)
    if wanted == "real_name":
        return Layout(None, real or (either if either is not None else name or 0,), width)
    if name is not None:
        return Layout(name, real or (() if either is None else (either,)), width)
    if either is None:
        raise Unreadable("no_name_column")
    # Alone, a heading like 姓名 mostly stands over real names, which must not become public by mistake.
    is_doubtful = not (real or wanted or _heading(header.cells[either]) in ("name", "names"))
    return Layout(either, real, width, is_doubtful)


def without_numbering(rows: list[Row], wanted: ListColumns | None) -> list[Row]:
    """Rows may be numbered from 1, in a column of its own or like "1. Ada". No name looks like either."""
    plain = []
    for count, row in enumerate(rows, 1):
        first, *others = row.cells
        match = _NUMBERED.fullmatch(first)
        if match is None or match["number"] != str(count):
            return rows
        plain.append(Row(row.number, [match["rest"], *others] if match["rest"] else others))
    # Whoever gives two columns for a list that has two means the numbers as one of them.
    is_column_lost = "," in (wanted or "") and not any(row.cells[1:] for row in plain)
    return rows if is_column_lost else plain


def without_header(rows: Sequence[Row], wanted: ListColumns | None) -> Layout:
    """The names come first, unless the second column could be them, or the only one could be real names."""
    if wanted:
        return _as_told(wanted)
    if second := [cell for row in rows if (cell := row.cell(1))]:
        return Layout(0, (1,), 2, is_doubtful=all(map(is_name, second)))
    return Layout(0, (1,), 2, is_doubtful=any(_CHINESE_NAME.fullmatch(row.cell(0)) for row in rows))


def _as_told(wanted: ListColumns) -> Layout:
    columns = wanted.split(",")
    name = columns.index("name") if "name" in columns else None
    return Layout(name, (columns.index("real_name"),) if "real_name" in columns else (), len(columns))


def _heading(cell: str) -> str:
    """A remark in brackets, such as (optional), is no part of it."""
    plain = unicodedata.normalize("NFKC", cell[:60]).casefold().partition("(")[0]
    return "".join(filter(str.isalnum, plain))
