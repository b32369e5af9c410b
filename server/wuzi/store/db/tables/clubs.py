"""Clubs and classes."""

from sqlalchemy import (
    Boolean,
    CheckConstraint,
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Table,
    Text,
    false,
    func,
    true,
)

from wuzi.store.db.tables.columns import PERSONAL, Id, Instant, Serial, metadata

# A club that is closed keeps its row, for its tournaments, and has no members.
clubs = Table(
    "clubs",
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", Text, nullable=False),
    Column("description", Text, nullable=False, server_default=""),
    Column("entry", Text, nullable=False, server_default="code"),
    Column("code", Text, nullable=False, unique=True),
    Column("pupils_chat", Boolean, nullable=False, server_default=true()),
    Column("pupils_kept", Boolean, nullable=False, server_default=false()),
    Column("created_at", Instant, nullable=False, server_default=func.current_timestamp()),
    Column("closed_at", Instant),
    CheckConstraint("entry IN ('open', 'code')", name="open_or_code"),
)

club_members = Table(
    "club_members",
    metadata,
    Column("club_id", ForeignKey("clubs.id"), primary_key=True),
    Column(
        "user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True, info=PERSONAL
    ),
    Column("role", Text, nullable=False, server_default="member"),
    Column("joined_at", Instant, nullable=False, server_default=func.current_timestamp()),
    CheckConstraint("role IN ('leader', 'member')", name="leader_or_member"),
)

# Those whom a leader has removed, and who cannot join again.
club_removals = Table(
    "club_removals",
    metadata,
    Column("club_id", ForeignKey("clubs.id"), primary_key=True),
    Column(
        "user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True, info=PERSONAL
    ),
)

club_chat_lines = Table(
    "club_chat_lines",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("club_id", ForeignKey("clubs.id"), nullable=False),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True, info=PERSONAL),
    Column("text", Text, nullable=False),
    Column("at", Instant, nullable=False),
    Index(None, "club_id", "id"),
    sqlite_autoincrement=True,
)

# The accounts that a club's leaders look after. A trigger deletes the row of one that becomes a moderator.
pupils = Table(
    "pupils",
    metadata,
    Column("user_id", Serial, primary_key=True, autoincrement=False, info=PERSONAL),
    Column("club_id", Id, nullable=False, index=True),
    Column("real_name", Text, nullable=False, server_default=""),
    Column("chat", Boolean, nullable=False, server_default=true()),
    Column("last_visit", Instant),
    ForeignKeyConstraint(
        ["club_id", "user_id"], ["club_members.club_id", "club_members.user_id"], ondelete="CASCADE"
    ),
)
