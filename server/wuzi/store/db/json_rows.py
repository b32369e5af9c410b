"""Many rows as one JSON parameter, which costs a fraction of what a parameter for each value would."""

from collections.abc import Iterable, Sequence

from pydantic_core import to_json
from sqlalchemy import BigInteger, ColumnElement, Subquery, any_, column, func, select, text


def whole_number_rows(dialect: str, names: Sequence[str]) -> Subquery:
    """A table with these columns, whose rows are the parameter that `as_rows` makes."""
    if dialect == "sqlite":
        value, source = "json_extract(value, '$[{}]')", "json_each(:rows)"
    else:
        value, source = "CAST(value -> {} AS bigint)", "jsonb_array_elements(CAST(:rows AS jsonb))"
    values = ", ".join(f'{value.format(place)} AS "{name}"' for place, name in enumerate(names))
    columns = (column(name, BigInteger) for name in names)
    return text(f"SELECT {values} FROM {source}").columns(*columns).subquery("given")


def as_rows(rows: Sequence[Sequence[int]]) -> dict[str, str]:
    return {"rows": to_json(rows).decode()}


def is_among_numbers(dialect: str, value: ColumnElement[int]) -> ColumnElement[bool]:
    """The numbers are the parameter that `as_numbers` makes."""
    numbers = select(whole_number_rows(dialect, ["number"]))
    if dialect == "sqlite":
        return value.in_(numbers)
    # With IN, PostgreSQL would rather read the whole of a middling table than use its index.
    return value == any_(func.array(numbers.scalar_subquery()))


def as_numbers(numbers: Iterable[int]) -> dict[str, str]:
    return as_rows([(number,) for number in numbers])
