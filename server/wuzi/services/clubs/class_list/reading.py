"""From a list's bytes to its pupils, with everything that is wrong with it."""

from collections.abc import Iterator, Sequence

from wuzi.protocol.clubs import MAX_PUPILS, MAX_REAL_NAME, ListOptions, ListPreview, ListRow
from wuzi.records import Phrase
from wuzi.services.accounts.names import MAX_LENGTH, MIN_LENGTH
from wuzi.services.accounts.user_text import tidy
from wuzi.services.clubs.class_list.cells import clean_real_name, is_name, name_fault, typed_name
from wuzi.services.clubs.class_list.columns import Layout, Row, by_header, without_header, without_numbering
from wuzi.services.clubs.class_list.decoding import decode
from wuzi.services.clubs.class_list.problems import Unreadable, problem
from wuzi.services.clubs.class_list.table import Table, read_table
from wuzi.store.users import name_key


def read_class_list(data: bytes, options: ListOptions) -> ListPreview:
    """Where it could be read two ways, the rows are the likelier reading, and a problem says so."""
    read = ListPreview(encoding=None, separator=None, header=None, items=[], problems=[])
    try:
        decoded = decode(data, options.encoding)
        read.encoding = decoded.encoding
        table = read_table(decoded.text, options.separator)
        header = table.header
        read.separator, read.header = table.separator, header.number if header else None
        rows = _below(header, table) if header else without_numbering(table.rows, options.columns)
        if not rows:
            raise Unreadable("empty")
        if len(rows) > MAX_PUPILS:
            raise Unreadable("too_many_rows", most=MAX_PUPILS)
        layout = by_header(header, options.columns) if header else without_header(rows, options.columns)
    except Unreadable as unreadable:
        read.problems = [unreadable.problem]
        return read
    doubts = {"encoding": decoded.is_doubtful, "separator": table.is_doubtful, "columns": layout.is_doubtful}
    read.items = [_pupil(row, layout) for row in rows]
    read.problems = [problem(f"which_{option}") for option, is_doubtful in doubts.items() if is_doubtful]
    read.problems += _faults(rows, read.items, layout)
    return read


def _below(header: Row, table: Table) -> list[Row]:
    """What is above a header is a title. A header that comes again, as in two lists joined, is no pupil."""
    titles = [row for row in table.rows if row.number < header.number]
    if any(len(row.cells) == len(header.cells) and is_name(row.cells[0]) for row in titles):
        raise Unreadable("rows_above_header", row=header.number)
    return [row for row in table.rows if row.number > header.number and row.cells != header.cells]


def _pupil(row: Row, layout: Layout) -> ListRow:
    name = "" if layout.name is None else typed_name(row.cell(layout.name))
    return ListRow(
        row=row.number, name=tidy(name), real_name=clean_real_name(" ".join(map(row.cell, layout.real)))
    )


def _faults(rows: Sequence[Row], pupils: Sequence[ListRow], layout: Layout) -> Iterator[Phrase]:
    """The first of each row's."""
    first_rows: dict[str, int] = {}
    for row, pupil in zip(rows, pupils, strict=True):
        first = first_rows.setdefault(name_key(pupil.name), row.number)
        if layout.name is None:
            fault = None if pupil.real_name else "no_name"
        else:
            fault = name_fault(row.cell(layout.name))
        if len(row.cells) > layout.width:
            yield problem("extra_cells", row=row.number)
        # A spreadsheet writes ? for each letter that its code page lacks.
        elif "\ufffd" in pupil.name + pupil.real_name or "?" in pupil.real_name:
            yield problem("garbled", row=row.number)
        elif fault == "name_length":
            yield problem(fault, row=row.number, least=MIN_LENGTH, most=MAX_LENGTH)
        elif fault:
            yield problem(fault, row=row.number)
        elif pupil.name and first != row.number:
            yield problem("name_repeated", row=row.number, first=first)
        elif len(pupil.real_name) > MAX_REAL_NAME:
            yield problem("real_name_length", row=row.number, most=MAX_REAL_NAME)
