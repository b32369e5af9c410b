"""What nodes and the operator write to each other."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Integer,
    Table,
    Text,
    false,
    func,
)

from wuzi.store.db.tables.columns import Instant, Serial, metadata, partial_index

heartbeats = Table(
    "heartbeats",
    metadata,
    Column("node", Text, primary_key=True),
    Column("at", Instant, nullable=False),
    Column("stopped", Boolean, nullable=False, server_default=false()),
)

# Each time that no node was running. `total` is the milliseconds of this outage and all before it.
outages = Table(
    "outages",
    metadata,
    Column("began_at", Instant, primary_key=True),
    Column("ended_at", Instant, nullable=False, index=True),
    Column("total", BigInteger, nullable=False),
)

commands = Table(
    "commands",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("command", Text, nullable=False),
    Column("target", Text, nullable=False),
    Column("argument", Text),
    Column("created_at", Instant, nullable=False, server_default=func.current_timestamp()),
    Column("outcome", Text),
    Column("reason", Text),
    Column("minutes", Integer),
    Column("report_id", Serial),
    # On PostgreSQL its default is the role that is signed in.
    Column("actor", Text),
    CheckConstraint(
        "command IN ('abort', 'void', 'warn', 'mute', 'unmute', 'ban', 'unban', 'dismiss', 'remove_line',"
        " 'delete_pupil')"
        " OR (command IN ('rename', 'reset_password', 'silence', 'unsilence', 'enter_club')"
        " AND argument IS NOT NULL)",
        name="known_and_complete",
    ),
    partial_index("id", "outcome IS NULL"),
)

announcements = Table(
    "announcements",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("text", Text, nullable=False),
    Column("created_at", Instant, nullable=False, server_default=func.current_timestamp()),
    CheckConstraint("length(text) BETWEEN 1 AND 500", name="at_most_500_characters"),
)

# Empty, except inside a transaction that has lifted the guards on games and ratings.
maintenance = Table("maintenance", metadata, Column("reason", Text, nullable=False))
