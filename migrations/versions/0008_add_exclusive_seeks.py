"""Add the mark of a seek that is withdrawn when its user starts another live game."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("seeks", sa.Column("exclusive", sa.Boolean(), nullable=False, server_default=sa.false()))
