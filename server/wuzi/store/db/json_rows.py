"""Many rows as one JSON parameter, which costs a fraction of what a parameter for each value would."""

from collections.abc import Sequence

from pydantic_core import to_json
from sqlalchemy import BigInteger, Subquery, column, text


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
