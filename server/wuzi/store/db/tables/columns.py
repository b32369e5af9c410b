"""What the tables share: their metadata, types and groups of columns."""

from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Index,
    Integer,
    MetaData,
    Text,
    TypeDecorator,
    text,
)
from sqlalchemy.dialects.postgresql import JSONB

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Instant(TypeDecorator[int]):
    """Epoch milliseconds in Python, and a timestamp that an operator can read in the database."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else _EPOCH + timedelta(milliseconds=value)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> int | None:
        if value is None:
            return None
        return (value.replace(tzinfo=value.tzinfo or UTC) - _EPOCH) // timedelta(milliseconds=1)


# SQLite numbers rows by itself only for a column that is spelled INTEGER.
Serial = BigInteger().with_variant(Integer(), "sqlite")

# Byte order on both databases, so that Python can merge pages that SQL has sorted.
Id = Text().with_variant(Text(collation="C"), "postgresql")

Json = JSON(none_as_null=True).with_variant(JSONB(none_as_null=True), "postgresql")

# Marks a column that holds a user's id: deleting that user's account deletes the row.
PERSONAL = {"personal": True}

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_pkey",
        "fk": "%(table_name)s_%(column_0_name)s_fkey",
        "uq": "%(table_name)s_%(column_0_name)s_key",
        "ix": "%(table_name)s_%(column_0_N_name)s_idx",
        "ck": "%(table_name)s_%(constraint_name)s",
    }
)


def settings_columns() -> list[Column[Any]]:
    return [
        Column("rule", Text, nullable=False),
        Column("size", Integer, nullable=False),
        Column("opening", Text, nullable=False),
        Column("fouls", Text, nullable=False),
        Column("clock_initial", Integer),
        Column("clock_increment", Integer),
        Column("clock_days", Integer),
        Column("rated", Boolean, nullable=False),
        Column("setup", Json),
    ]


def partial_index(column: str, where: str) -> Index:
    return Index(None, column, postgresql_where=text(where), sqlite_where=text(where))
