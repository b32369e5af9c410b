"""Add keepers of games, and the tables through which an operator acts."""

from datetime import datetime

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    for table, flag in (
        ("users", "banned"),
        ("users", "muted"),
        ("games", "voided"),
        ("heartbeats", "stopped"),
    ):
        op.add_column(table, sa.Column(flag, sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("games", sa.Column("keeper", sa.Text()))
    op.execute("UPDATE games SET keeper = 'main' WHERE ended_at IS NULL AND clock_initial IS NOT NULL")
    for columns in ["seat0_user_id", "seat1_user_id", "ended_at"], ["rule", "ended_at", "id"]:
        op.create_index(f"games_{'_'.join(columns)}_idx", "games", columns)

    op.create_table(
        "commands",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("command", sa.Text(), nullable=False),
        sa.Column("target", sa.Text(), nullable=False),
        sa.Column("argument", sa.Text()),
        created_at(),
        sa.Column("outcome", sa.Text()),
        sa.CheckConstraint(
            "command = 'abort' OR (command = 'rename' AND argument IS NOT NULL)",
            name=op.f("commands_abort_or_rename_to"),
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("commands_pkey")),
    )
    op.create_table(
        "announcements",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        created_at(),
        sa.CheckConstraint(
            "length(text) BETWEEN 1 AND 500", name=op.f("announcements_at_most_500_characters")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("announcements_pkey")),
    )
    op.create_table(
        "user_changes",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("user_id", SERIAL, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("user_changes_pkey")),
        sqlite_autoincrement=True,
    )
    op.create_table("maintenance", sa.Column("reason", sa.Text(), nullable=False))

    for table, column, where in (
        ("games", "keeper", sa.text("keeper IS NOT NULL")),
        ("games", "started_at", sa.text("ended_at IS NULL")),
        ("commands", "id", sa.text("outcome IS NULL")),
    ):
        op.create_index(f"{table}_{column}_idx", table, [column], postgresql_where=where, sqlite_where=where)


def created_at() -> sa.Column[datetime]:
    return sa.Column(
        "created_at", sa.DateTime(timezone=True), server_default=sa.func.current_timestamp(), nullable=False
    )
