"""Reports, sanctions and the audit."""

from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    ForeignKey,
    Index,
    Table,
    Text,
)

from wuzi.store.db.tables.columns import PERSONAL, Instant, Json, Serial, metadata, partial_index


def _place_columns() -> list[Column[str]]:
    return [Column(name, Text) for name in ("place", "place_id", "place_name")]


def _particulars() -> list[Column[Any]]:
    """What the audit and the notice to the person both say of an act."""
    return [
        *_place_columns(),
        Column("detail", Text),
        Column("reason", Text, nullable=False, server_default=""),
        Column("until", Instant),
    ]


# Names are copied and ids are no keys, since an entry outlives the accounts that it speaks of.
audit = Table(
    "audit",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("at", Instant, nullable=False),
    Column("via", Text, nullable=False),
    Column("actor_id", Serial),
    Column("actor", Text),
    Column("act", Text, nullable=False),
    Column("user_id", Serial),
    Column("user_name", Text),
    *_particulars(),
    Column("report_id", Serial),
    *(Index(None, column, "id") for column in ("user_id", "actor_id", "act")),
)

# Empty, except inside a transaction that writes its own entry in the audit, so that triggers write none.
self_audited = Table("self_audited", metadata, Column("yes", Boolean, nullable=False))

user_notices = Table(
    "user_notices",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, info=PERSONAL),
    Column("kind", Text, nullable=False),
    Column("at", Instant, nullable=False),
    *_particulars(),
    Index(None, "user_id", "id"),
    sqlite_autoincrement=True,  # acknowledging a notice twice must not remove a later one
)

reports = Table(
    "reports",
    metadata,
    Column("id", Serial, primary_key=True),
    # Equal for all reports of one thing, which therefore share a row.
    Column("subject", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("user_id", ForeignKey("users.id"), index=True),
    Column("user_name", Text),
    *_place_columns(),
    Column("line_id", Serial),
    Column("line_text", Text),
    Column("lines", Json, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("updated_at", Instant, nullable=False),
    Column("outcome_id", ForeignKey("audit.id")),
    partial_index("id", "outcome_id IS NULL"),
    partial_index("outcome_id", "outcome_id IS NOT NULL"),
    sqlite_autoincrement=True,
)

complaints = Table(
    "complaints",
    metadata,
    Column("report_id", ForeignKey("reports.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("reason", Text, nullable=False),
    Column("note", Text, nullable=False),
    Column("at", Instant, nullable=False),
)

silences = Table(
    "silences",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("place", Text, nullable=False),
    Column("place_id", Text, nullable=False),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True, info=PERSONAL),
    Column("until", Instant, nullable=False),
    Index(None, "place", "place_id", "user_id", unique=True),
)

# Triggers on `users` add the name that a sanctioned user gives up, and refuse it to everybody else.
held_names = Table(
    "held_names",
    metadata,
    Column("name_key", Text, primary_key=True),
    Column("user_id", Serial, nullable=False),
    Column("since", Instant, nullable=False),
)

# Games that a player aborted or left.
walkouts = Table(
    "walkouts",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, info=PERSONAL),
    Column("game_id", Text, nullable=False),
    Column("at", Instant, nullable=False),
    Index(None, "user_id", "at"),
)
