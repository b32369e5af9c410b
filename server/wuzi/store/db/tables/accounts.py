"""Users, their tokens, and whom they block."""

from sqlalchemy import (
    Boolean,
    CheckConstraint,
    Column,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    false,
    text,
)

from wuzi.store.db.tables.columns import PERSONAL, Instant, Serial, metadata, partial_index

users = Table(
    "users",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False, unique=True),
    Column("password_hash", Text),
    Column("guest", Boolean, nullable=False),
    Column("computer_level", Integer, unique=True),
    Column("engine", Text),
    Column("bot", Boolean, nullable=False, server_default=false()),
    Column("owner_id", Serial, index=True),
    Column("banned", Boolean, nullable=False, server_default=false()),
    Column("muted", Boolean, nullable=False, server_default=false()),
    Column("deleted", Boolean, nullable=False, server_default=false()),
    Column("created_at", Instant, nullable=False),
    Column("role", Text, nullable=False, server_default="user"),
    # When `muted` ends by itself.
    Column("muted_until", Instant),
    CheckConstraint("role IN ('user', 'moderator')", name="user_or_moderator"),
    partial_index("muted_until", "muted_until IS NOT NULL"),
    # For finding players by the start of their names, past any number of guests.
    Index(
        None,
        "name_key",
        postgresql_ops={"name_key": 'COLLATE "C"'},
        postgresql_where=text("NOT guest"),
        sqlite_where=text("guest = 0"),
    ),
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True, info=PERSONAL),
    Column("created_at", Instant),
    Column("expires_at", Instant, nullable=False),
)

blocks = Table(
    "blocks",
    metadata,
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, info=PERSONAL),
    Column(
        "blocked_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True, info=PERSONAL
    ),
)

# Users whom every node should read again. A trigger adds a row when an operator sets a flag.
user_changes = Table(
    "user_changes",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("user_id", Serial, nullable=False),
    sqlite_autoincrement=True,
)
