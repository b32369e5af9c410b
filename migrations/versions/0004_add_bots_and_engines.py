"""Add bots and engines."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("users", sa.Column("engine", sa.Text()))
    op.add_column("users", sa.Column("bot", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("users", sa.Column("owner_id", SERIAL))
    op.create_index("users_owner_id_idx", "users", ["owner_id"])
    op.add_column("tokens", sa.Column("created_at", sa.DateTime(timezone=True)))
    op.add_column("ratings", sa.Column("bot", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.drop_index("ratings_rule_rating_user_id_idx", "ratings")
    op.create_index("ratings_rule_bot_rating_user_id_idx", "ratings", ["rule", "bot", "rating", "user_id"])
    op.add_column("seeks", sa.Column("bots", sa.Boolean(), server_default=sa.false(), nullable=False))
