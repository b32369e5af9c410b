"""Add chat, blocks and results."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "blocks",
        sa.Column("user_id", SERIAL, nullable=False),
        sa.Column("blocked_id", SERIAL, nullable=False),
        sa.ForeignKeyConstraint(
            ["blocked_id"], ["users.id"], name=op.f("blocks_blocked_id_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name=op.f("blocks_user_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("user_id", "blocked_id", name=op.f("blocks_pkey")),
    )
    op.create_index("blocks_blocked_id_idx", "blocks", ["blocked_id"])

    op.create_table(
        "results",
        sa.Column("user_id", SERIAL, nullable=False),
        sa.Column("rule", sa.Text(), nullable=False),
        sa.Column("color", sa.Text(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("draws", sa.Integer(), nullable=False),
        sa.Column("losses", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("results_user_id_fkey")),
        sa.PrimaryKeyConstraint("user_id", "rule", "color", name=op.f("results_pkey")),
    )
    op.create_table(
        "chat_lines",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("game_id", ID, nullable=False),
        sa.Column("room", sa.Text(), nullable=False),
        sa.Column("user_id", SERIAL, nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("chat_lines_game_id_fkey")),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name=op.f("chat_lines_user_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("chat_lines_pkey")),
    )
    op.create_index("chat_lines_game_id_room_id_idx", "chat_lines", ["game_id", "room", "id"])
    op.create_index("chat_lines_user_id_idx", "chat_lines", ["user_id"])

    op.add_column("users", sa.Column("deleted", sa.Boolean(), server_default=sa.false(), nullable=False))
